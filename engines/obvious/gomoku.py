"""In gomoku the obvious is an open four: four in a row that either end would make five."""

from functools import lru_cache

from oneply.engines.games.gomoku import GomokuPosition
from oneply.engines.obvious.sight import Sight

_open_fours = lru_cache(4)(GomokuPosition.open_fours)


def _gain(position: GomokuPosition, move: str) -> int:
    # It counts double, because it comes before any open four of the opponent's.
    return 2 * (move in _open_fours(position))


SIGHT = Sight("an open four", 1, _gain, lambda position: bool(_open_fours(position)))
