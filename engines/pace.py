"""How long a person would think about a move. The move is already chosen: this is only a wait."""

import math

from oneply.engines.clock import Clock
from oneply.engines.game import Position
from oneply.engines.options import Option
from oneply.engines.pickers.choice import Choice

PACE = Option(
    "Pace", "integer", 0, "seconds for an ordinary move, as a person plays; 0 is at once", 0, 600
)

# Efforts are multiples of the time for an ordinary move.
_LEAST_EFFORT, _MOST_EFFORT = 0.15, 2.5
_EFFORT_PER_NAT = 0.8
_OPENING_PLIES = 12
# Where the policy was not asked, a move that scores this much less is e times less tempting.
_SCORE_PER_NAT = 0.03
# In seconds: what is never spent of a clock, and what a move is allowed for reaching the referee.
_RESERVE, _LAG = 10.0, 0.5


def _doubt(choice: Choice) -> float:
    """The entropy of the choice in nats: 0 for one obvious move, log n for n equal ones."""
    weights = [line.policy for line in choice.ranked if line.policy] or [
        math.exp(line.chances.expected / _SCORE_PER_NAT) for line in choice.ranked if line.chances
    ]
    total = sum(weights)
    return -sum(weight / total * math.log(weight / total) for weight in weights)


def _effort(position: Position, choice: Choice) -> float:
    ending = choice.top(1)[0].ending
    if (ending and ending.winner == position.turn) or position.urgent_moves():
        return _LEAST_EFFORT
    # People play the opening from memory, and relax once the game is decided.
    novelty = min(1, (position.plies_played + 2) / _OPENING_PLIES)
    tension = 1 - abs(choice.chances.expected - 0.5)
    return min(_LEAST_EFFORT + _EFFORT_PER_NAT * _doubt(choice) * novelty * tension, _MOST_EFFORT)


def thinking_time(position: Position, choice: Choice, clock: Clock | None, pace: float) -> float:
    """Seconds from being asked to answering, where an ordinary move takes `pace` seconds.

    A short clock quickens the pace. The result is always within `clock.allowance`.
    """
    if clock:
        allowance = clock._replace(left=clock.left - _RESERVE).allowance - clock.lag
        pace = min(pace, min(0.8 * allowance, allowance - _LAG) / _MOST_EFFORT)
    return pace * _effort(position, choice) if pace > 0 else 0.0
