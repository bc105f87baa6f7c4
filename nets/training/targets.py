"""What a teacher's scores ask of a net."""

import math
from functools import lru_cache

from oneply.engines.scores import HIGHEST_ESTIMATE, MATE, ScoreScale

SOFTNESS = 0.04
"""The policy's target is the softmax of each move's preference divided by this."""
TILT = 0.1


@lru_cache(4096)
def preference(score: int, scale: ScoreScale) -> float:
    """The expected result, tilted so that it still rises where the result is no longer in doubt.

    Without the tilt every move of a won ending looks alike, and the net never finishes the game.
    """
    lead = score / scale.spread
    worth = (1 + math.tanh(lead / 2)) / 2 + TILT * math.asinh(lead)
    if abs(score) > HIGHEST_ESTIMATE:
        haste = max(0, 15 - (MATE - abs(score)))
        worth += math.copysign(0.025 * haste, score)
    return worth
