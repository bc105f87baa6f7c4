"""A net's games against itself, with what its search found at every move."""

import random
import time
from typing import NamedTuple

from oneply.engines.arena.openings import random_opening
from oneply.engines.arena.workers import Parcel
from oneply.engines.game import Game
from oneply.engines.records.record import Label, Record, record_line
from oneply.nets.runtime import load_evaluator
from oneply.nets.training.search import Asking, answer_together, search

_LEAST_SHARE = 1e-4


class Style(NamedTuple):
    simulations: int
    candidates: int
    noise: float
    temperature: float
    """In the opening, a move is drawn by its visits to the power of 1 / temperature."""
    opening_plies: int
    """Each game starts with up to this many random moves."""
    max_plies: int


class Sitting(NamedTuple):
    """Games that are played side by side. They follow from these fields alone."""

    game: Game
    net: Parcel
    style: Style
    games: int
    seed: tuple[int, ...]


def _play(game: Game, style: Style, chance: random.Random) -> Asking[Record]:
    position = random_opening(game.position(), chance.randint(0, style.opening_plies), chance)
    labels = []
    while not position.outcome and position.ply < style.max_plies:
        found = yield from search(
            position, style.simulations, style.candidates, style.noise, chance
        )
        moves = position.legal_moves
        shares = zip(moves, found.policy, strict=True)
        policy = {move: round(share, 4) for move, share in shares if share >= _LEAST_SHARE}
        move = moves[found.best]
        labels.append(Label(position.ply, move, {}, game.scale.score_for(found.expected), policy))
        if style.temperature and position.ply < game.phase_starts[0]:
            most = max(found.visits)
            weights = [(visits / most) ** (1 / style.temperature) for visits in found.visits]
            move = chance.choices(moves, weights)[0]
        position = position.play(move)
    return record_line(position, None if position.outcome else 0.5, tuple(labels))


def play_sitting(sitting: Sitting) -> tuple[Sitting, list[Record], float]:
    """Also the processor time that it took."""
    started = time.thread_time()
    evaluator = load_evaluator(sitting.game.name, str(sitting.net.path()))
    chances = (random.Random(repr((sitting.seed, number))) for number in range(sitting.games))
    records = answer_together([_play(sitting.game, sitting.style, x) for x in chances], evaluator)
    return sitting, records, time.thread_time() - started
