"""Games between two players, each opening with both colours."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

from oneply.engines.arena.player import RESIGN, Player
from oneply.engines.arena.workers import run_jobs
from oneply.engines.errors import PlayerError
from oneply.engines.game import Outcome, Position
from oneply.engines.records.record import Record

OpenPlayer = Callable[[], Player]
_GAMES_A_JOB = 20


class Played(NamedTuple):
    number: int
    """Games 2n and 2n + 1 share an opening. The first player is side 0 in the even one."""
    score: float | None
    """For the first player. None is a void game: a player failed, so nobody won."""
    reason: str


class Match(NamedTuple):
    players: tuple[OpenPlayer, OpenPlayer]
    openings: Sequence[Record]
    games: int
    max_plies: int
    seed: int


def play_game(position: Position, sides: Sequence[Player], max_plies: int) -> Outcome:
    while not (outcome := position.outcome):
        if position.ply >= max_plies:
            return Outcome(None, "move limit")
        move = sides[position.turn].think(position).move
        if move == RESIGN:
            return Outcome(1 - position.turn, "resignation")
        position = position.play(move)
    return outcome


def _play_games(job: tuple[Match, range]) -> list[Played]:
    match, numbers = job
    players: list[Player] = []
    results = []
    try:
        for number in numbers:
            for open_player in match.players[len(players) :]:
                players.append(open_player())
            opening = match.openings[number // 2 % len(match.openings)].last_position()
            try:
                for index, player in enumerate(players):
                    player.new_game((match.seed * match.games + number) * 2 + index)
                outcome = play_game(opening, players[:: -1 if number % 2 else 1], match.max_plies)
                results.append(Played(number, outcome.chances(number % 2).expected, outcome.reason))
            except PlayerError as error:
                results.append(Played(number, None, str(error)))
                while players:
                    players.pop().close()
    finally:
        for player in players:
            player.close()
    return results


def play_match(match: Match, executor: Executor | None) -> Iterator[Played]:
    numbers = range(match.games)
    jobs = ((match, numbers[start : start + _GAMES_A_JOB]) for start in numbers[::_GAMES_A_JOB])
    for results in run_jobs(_play_games, jobs, executor):
        yield from results


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_interval(results: Sequence[Played]) -> tuple[float, float] | None:
    """The 95% interval of the first player's score, from the pairs that are whole."""
    scores = {game.number: game.score for game in results if game.score is not None}
    pairs = [(scores[n] + scores[n + 1]) / 2 for n in scores if n % 2 == 0 and n + 1 in scores]
    if len(pairs) < 2:
        return None
    mean, margin = statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    if margin == 0:
        # All pairs alike: by the rule of three, up to 3 in n could still have gone another way.
        share = min(1.0, 3 / len(pairs))
        return mean * (1 - share), mean + (1 - mean) * share
    return max(0.0, mean - margin), min(1.0, mean + margin)
