"""Weaker play for people: the net's own second thoughts, less those that overlook the obvious."""

import random
from bisect import bisect_right
from functools import partial
from typing import NamedTuple

from oneply.engines.obvious import SIGHTS
from oneply.engines.pickers import PICKERS
from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Opinion, Picker
from oneply.engines.tuning import tuning_of


class Level(NamedTuple):
    temperature: float
    breadth: int
    """How many of the best moves it chooses among."""
    sacrifices: bool
    """Whether it may play the net's best move when that looks like an oversight."""


_BREADTHS = (14, 12, 10, 9, 8, 7, 6, 5, 4)
FULL_STRENGTH = len(_BREADTHS) + 1
# A weaker level would not follow a sacrifice up, which makes it a plain blunder.
_FIRST_TO_SACRIFICE = 7
# The blend weighs only good moves, so no temperature makes it weak.
_WEAKER_PICKER = {"blend": "policy"}


def _narrowed(picker: Picker, level: Level, view: Lookahead) -> Opinion:
    merits, outlook = picker(view)
    ranked = sorted(merits, key=lambda move: (move not in view.urgent, -merits[move]))
    best, position = ranked[: level.breadth], view.position
    if (game := position.game.name) in SIGHTS and not view.urgent:
        # A net may leave a prize for later, and rank it below the breadth.
        prizes = SIGHTS[game].prizes(position, ranked[level.breadth :])
        best = best[: level.sacrifices] + SIGHTS[game].without_oversights(position, best + prizes)
    return Opinion({move: merits[move] for move in best}, outlook)


def levels_of(game: str) -> tuple[Level, ...]:
    pairs = enumerate(zip(tuning_of(game).level_temperatures, _BREADTHS, strict=True), 1)
    return tuple(Level(*pair, level >= _FIRST_TO_SACRIFICE) for level, pair in pairs)


def level_for_rating(game: str, rating: int, rng: random.Random) -> int:
    """Between two levels' ratings, each move is played at one or the other."""
    ratings = tuning_of(game).level_ratings
    level = bisect_right(ratings, rating, 1, len(ratings) - 1)
    low, high = ratings[level - 1 : level + 1]
    return level + (rng.random() < (rating - low) / (high - low))


def handicapped(game: str, level: int, picker: str, temperature: float) -> tuple[Picker, float]:
    """The picker and the temperature to play with."""
    if level == FULL_STRENGTH:
        return PICKERS[picker], temperature
    handicap = levels_of(game)[level - 1]
    weaker = PICKERS[_WEAKER_PICKER.get(picker, picker)]
    return partial(_narrowed, weaker, handicap), max(handicap.temperature, temperature)
