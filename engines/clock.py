"""When there is too little time for a picker that asks the net about many positions."""

from typing import NamedTuple

CHEAPEST_PICKER = "policy"
_MOVES_TO_PLAN_FOR = 20
# Several times what the slowest game takes, since a tournament's machine is busy.
_SECONDS_NEEDED = {"blend": 0.05}
_SECONDS_OTHERS_NEED = 0.25


class Clock(NamedTuple):
    """In seconds."""

    left: float = 0.0
    increment: float = 0.0
    each_move: float = 0.0
    """Byoyomi, or a fixed time a move."""

    @property
    def allowance(self) -> float:
        """For this move."""
        left = max(self.left, 0)
        return min(left / _MOVES_TO_PLAN_FOR + self.increment, left / 2) + self.each_move

    def affords(self, picker: str) -> bool:
        return self.allowance >= _SECONDS_NEEDED.get(picker, _SECONDS_OTHERS_NEED)
