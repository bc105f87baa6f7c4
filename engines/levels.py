"""Weaker play for people: the net's own second thoughts, never a move at random."""

from functools import partial
from typing import NamedTuple

from oneply.engines.game import Game
from oneply.engines.pickers import PICKERS
from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Opinion, Picker


class Level(NamedTuple):
    temperature: float
    breadth: int
    """How many of the best moves it chooses among."""


LEVELS = (
    Level(3.5, 14),
    Level(2.4, 12),
    Level(1.8, 10),
    Level(1.45, 9),
    Level(1.2, 8),
    Level(1.0, 7),
    Level(0.8, 6),
    Level(0.6, 5),
    Level(0.35, 4),
)
FULL_STRENGTH = len(LEVELS) + 1
# The blend weighs only good moves, so no temperature makes it weak.
_WEAKER_PICKER = {"blend": "policy"}


def _narrowed(picker: Picker, breadth: int, view: Lookahead) -> Opinion:
    merits, outlook = picker(view)
    best = sorted(merits, key=lambda move: (move not in view.parries, -merits[move]))[:breadth]
    return Opinion({move: merits[move] for move in best}, outlook)


def levels_of(game: Game) -> tuple[Level, ...]:
    temperatures = game.level_temperatures or [level.temperature for level in LEVELS]
    return tuple(Level(x, usual.breadth) for x, usual in zip(temperatures, LEVELS, strict=True))


def handicapped(
    level: int, picker: str, temperature: float, game: Game | None = None
) -> tuple[Picker, float]:
    """The picker and the temperature to play with."""
    if level == FULL_STRENGTH:
        return PICKERS[picker], temperature
    least, breadth = (levels_of(game) if game else LEVELS)[level - 1]
    weaker = PICKERS[_WEAKER_PICKER.get(picker, picker)]
    return partial(_narrowed, weaker, breadth), max(least, temperature)
