"""A row of tokens, which a net looks up, and then of plain numbers.

A token is a mixed-radix number, built digit by digit, within the range of its family. Token 0
fills the unused slots.
"""


class TokenRow:
    def __init__(self) -> None:
        self.row = [0.0 for _ in range(320)]
        self.slots = self.slot = self.column = self.token = 0

    def _begin(self, slots: int) -> None:
        self.column = 0
        self._reserve(slots)

    def _reserve(self, slots: int) -> None:
        """The next columns, for tokens."""
        self.slot = self.column
        self.slots = self.column = self.column + slots
        for slot in range(self.slot, self.slots):
            self.row[slot] = 0

    def _digit(self, digit: int, base: int) -> None:
        self.token = self.token * base + max(0, min(digit, base - 1))

    def _grade(self, somewhat: bool, fully: bool) -> None:
        self._digit((1 if somewhat else 0) + fully, 3)

    def _emit(self, family: int) -> None:
        # Only a board with far more going on than any game has can run out of slots.
        if self.slot < self.slots:
            self.row[self.slot] = family + self.token
            self.slot += 1

    def _number(self, number: float) -> None:
        self.row[self.column] = number
        self.column += 1

    def _damped(self, count: int) -> None:
        self._number(3.0 * count / (count + 3.0))
