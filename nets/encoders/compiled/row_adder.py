"""Sums of a table's rows for each board's tokens, and their gradient.

Neighbours in a batch are mostly one position's children, so only their differences are added.
"""

from oneply.nets.encoders.encoder import Array


class RowAdder:
    def __init__(self) -> None:
        self.changed = [0] * 640

    def _compare(self, tokens: Array, board: int, surplus: Array) -> int:
        """List the tokens that this board has more or fewer of than the one before, and count them.
        `surplus` starts as zeros, and is left with the differences."""
        listed = 0
        for slot in range(tokens.shape[1]):
            ours, theirs = tokens[board, slot], tokens[board - 1, slot] if board else 0
            self.changed[listed], self.changed[listed + 1] = ours, theirs
            listed += 2 * (ours != theirs)
        for place in range(listed):
            surplus[self.changed[place]] += 1 - 2 * (place & 1)
        surplus[0] = kept = 0
        for place in range(listed):
            self.changed[kept] = self.changed[place]
            kept += surplus[self.changed[place]] != 0
        return kept

    def total(self, tokens: Array, table: Array, sums: Array, surplus: Array) -> None:
        width = table.shape[1]
        for board in range(tokens.shape[0]):
            for column in range(width):
                sums[board, column] = sums[board - 1, column] if board else 0
            for place in range(self._compare(tokens, board, surplus)):
                token = self.changed[place]
                times, surplus[token] = surplus[token], 0
                for column in range(width if times else 0):
                    sums[board, column] += times * table[token, column]

    def spread(self, tokens: Array, gradients: Array, table: Array, surplus: Array) -> None:
        """Add each board's gradient to the rows of its tokens. `gradients` is used up."""
        width = table.shape[1]
        for board in range(tokens.shape[0] - 1, -1, -1):
            for place in range(self._compare(tokens, board, surplus)):
                token = self.changed[place]
                times, surplus[token] = surplus[token], 0
                for column in range(width if times else 0):
                    table[token, column] += times * gradients[board, column]
            for column in range(width if board else 0):
                gradients[board - 1, column] += gradients[board, column]
