"""What each game's shipped net's chances are worth by a deep engine's standards.

`oneply calibrate` measures these numbers, and docs/calibration.md says how well they hold.
"""

import math
from typing import NamedTuple

from oneply.engines.game import Game


class Calibration(NamedTuple):
    spread: float
    """The score that multiplies the odds of a win rate by e. It is a convention, never fitted."""
    slope: float = 1.0
    """A deep engine's score for each unit of the net's, in a level game."""
    bend: float = 1e9
    """Past about this much of the net's score, more of it means less and less."""
    threshold: float = 0.15
    """The least loss of win rate, all along the net's lines, that it calls a mistake."""
    expert: float = 0.0
    """Players who see more than the net surprise its policy by less than this, in nats a move."""

    def corrected(self, score: float) -> int:
        """From the net's own score."""
        return round(self.slope * self.bend * math.asinh(score / self.bend))

    def win_rate(self, score: float) -> float:
        """The expected result, in which a draw is half a win, from a deep engine's score."""
        return (1 + math.tanh(score / self.spread / 2)) / 2


# Chess has the spread of Lichess's graphs, and shogi that of ShogiHome's.
_CALIBRATIONS = {
    "chess": Calibration(272, 1.6, 272, 0.088),
    "shogi": Calibration(600, 1.35, 4800, 0.109, 2.6),
    "othello": Calibration(1000, 1.05, 8000, 0.139),
    "gomoku": Calibration(250, 1.15, 750, 0.139),
}


def calibration_of(game: Game) -> Calibration:
    return _CALIBRATIONS.get(game.name) or Calibration(game.scale.spread)
