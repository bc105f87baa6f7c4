"""The gradient of a table whose rows were summed for each board's tokens."""

from oneply.nets.encoders.encoder import Array


class RowAdder:
    def __init__(self) -> None:
        self.blank = 0

    def add(self, tokens: Array, gradients: Array, table: Array) -> None:
        """Add each board's gradient to the rows of its tokens."""
        width = table.shape[1]
        for board in range(tokens.shape[0]):
            for slot in range(tokens.shape[1]):
                token = tokens[board, slot]
                if token != self.blank:
                    for column in range(width):
                        table[token, column] += gradients[board, column]
