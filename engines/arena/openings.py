"""Openings made at random, for games that have no book."""

import random
from collections.abc import Iterator

from oneply.engines.arena.player import Player
from oneply.engines.errors import PlayerError
from oneply.engines.game import Game, Position

_MISSES_IN_A_ROW = 5000


def random_opening(position: Position, plies: int, chance: random.Random) -> Position:
    """`plies` plausible moves on from `position`, or fewer if one of them would end the game."""
    for _ in range(plies):
        if (
            position.outcome
            or (after := position.play(chance.choice(position.plausible_moves()))).outcome
        ):
            break
        position = after
    return position


def level_openings(
    game: Game, judge: Player, plies: int, margin: int, chance: random.Random
) -> Iterator[Position]:
    """Distinct random openings that `judge` scores within `margin` of level."""
    seen: set[str] = set()
    misses = 0
    while misses < _MISSES_IN_A_ROW:
        position = random_opening(game.position(), plies, chance)
        misses += 1
        if position.text in seen:
            continue
        seen.add(position.text)
        judge.new_game(0)
        advice = judge.think(position)
        if advice.move in advice.scores and abs(advice.scores[advice.move]) <= margin:
            misses = 0
            yield position
    raise PlayerError(f"{judge.name} scored no new opening within {margin} in {misses} tries")
