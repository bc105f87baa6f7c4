"""What a position is worth. Every value is seen from one side, which its holder names."""

import math
from typing import NamedTuple

MATE = 30_000
"""A forced win in n plies scores MATE - n, and a forced loss the negative of that."""
LONGEST_MATE = 1_000
HIGHEST_ESTIMATE = MATE - LONGEST_MATE - 1


class Wdl(NamedTuple):
    """The chances of a win, a draw and a loss."""

    win: float
    draw: float
    loss: float

    @property
    def expected(self) -> float:
        return self.win + self.draw / 2

    def flipped(self) -> "Wdl":
        """The same chances as the other side sees them."""
        return Wdl(self.loss, self.draw, self.win)


WIN, DRAW, LOSS = Wdl(1.0, 0.0, 0.0), Wdl(0.0, 1.0, 0.0), Wdl(0.0, 0.0, 1.0)


def mate_score(plies: int, winning: bool) -> int:
    score = MATE - min(abs(plies), LONGEST_MATE)
    return score if winning else -score


def estimate_score(score: float) -> int:
    """A teacher's estimate, kept out of the range that means a forced result."""
    return round(max(-HIGHEST_ESTIMATE, min(HIGHEST_ESTIMATE, score)))


class ScoreScale(NamedTuple):
    """Converts between chances and a game's usual score (centipawns, hundredths of a disc)."""

    spread: float
    """The score that multiplies the odds of a win by e."""
    draw_margin: float
    """The score at which a win is as likely as not."""

    def chances(self, score: float) -> Wdl:
        win = (1 + math.tanh((score - self.draw_margin) / self.spread / 2)) / 2
        loss = (1 + math.tanh((-score - self.draw_margin) / self.spread / 2)) / 2
        return Wdl(win, max(0.0, 1 - win - loss), loss)

    def score_for(self, expected: float) -> int:
        """The score whose `chances` have this expected result."""
        expected = min(max(expected, 1e-4), 1 - 1e-4)
        tilt = math.cosh(self.draw_margin / self.spread) * (2 * expected - 1)
        odds = (tilt + math.sqrt(tilt**2 + 4 * expected * (1 - expected))) / (2 - 2 * expected)
        return round(self.spread * math.log(odds))

    def score(self, chances: Wdl) -> int:
        def log_odds(chance: float) -> float:
            return math.log((chance + 1e-6) / (1 - chance + 1e-6))

        return round(self.spread * (log_odds(chances.win) - log_odds(chances.loss)) / 2)
