"""What a game says of the obvious. It is all read from a position or one of its children."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Sight(NamedTuple):
    """Each function takes a position of its own game."""

    prize: str
    """What there is to take, in words."""
    margin: int
    """The least that counts as a prize."""
    gain: Callable[[Any, str], int]
    """What a move takes."""
    threat: Callable[[Any], int]
    """What the side to move stands to win at once."""

    def balance(self, position: Any, move: str) -> int:
        return self.gain(position, move) - self.threat(position.play(move))

    def prizes(self, position: Any, moves: Sequence[str]) -> list[str]:
        """Those that take something, where there is a prize to be had."""
        if self.threat(position) < self.margin:
            return []
        return [move for move in moves if self.gain(position, move) >= self.margin]

    def without_oversights(self, position: Any, moves: Sequence[str]) -> list[str]:
        """An oversight is a move that leaves the mover a prize worse off than another would."""
        balances = {move: self.balance(position, move) for move in moves}
        floor = max(balances.values()) - self.margin
        return [move for move in moves if balances[move] > floor]

    def is_oversight(self, position: Any, move: str) -> bool:
        """Among all the legal moves."""
        better = self.balance(position, move) + self.margin
        rivals = (x for x in position.legal_moves if self.gain(position, x) >= better)
        return any(self.balance(position, x) >= better for x in rivals)
