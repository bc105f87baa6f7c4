"""One Othello board's moves, flips, stable discs and empty regions. Side 0 is to move."""

from oneply.nets.encoders.compiled.bits import ALL, Squares

CORNERS, RIM = 0x8100000000000081, 0xFF818181818181FF
X_SQUARES = 0x0042000000004200
_NOT_FIRST_FILE, _NOT_LAST_FILE = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F


class Discs(Squares):
    def __init__(self) -> None:
        super().__init__()
        self.discs, self.playable, self.stable = [0, 0], [0, 0], [0, 0]
        self.empty = 0
        # Where a step in each direction can land without having wrapped round.
        self.landings = [_NOT_FIRST_FILE, _NOT_LAST_FILE, ALL, _NOT_FIRST_FILE]
        # The squares from which a side flips something, by the direction that leads there.
        self.ends = [[0] * 8, [0] * 8]
        # For each line, the squares that it cannot flip whoever their neighbours are.
        self.anchored = [0] * 4
        self.turned_lines = 0

    def up(self, line: int, squares: int) -> int:
        return squares << self.shifts[line] & self.landings[line]

    def down(self, line: int, squares: int) -> int:
        return (squares & self.landings[line]) >> self.shifts[line]

    def beside(self, squares: int) -> int:
        """These squares and their neighbours."""
        squares |= squares << 1 & _NOT_FIRST_FILE | squares >> 1 & _NOT_LAST_FILE
        return (squares | squares << 8 | squares >> 8) & ALL

    def _run_up(self, line: int, starts: int, through: int) -> int:
        """`starts`, and the unbroken runs of `through` that follow them."""
        shift = self.shifts[line]
        through &= self.landings[line]
        starts |= through & starts << shift
        through &= through << shift
        starts |= through & starts << 2 * shift
        through &= through << 2 * shift
        return starts | through & starts << 4 * shift

    def _run_down(self, line: int, starts: int, through: int) -> int:
        shift = self.shifts[line]
        through &= self.landings[line] >> shift
        starts |= through & starts >> shift
        through &= through >> shift
        starts |= through & starts >> 2 * shift
        through &= through >> 2 * shift
        return starts | through & starts >> 4 * shift

    def survey(self) -> None:
        """From `discs`."""
        self.empty = empty = ALL & ~(self.discs[0] | self.discs[1])
        for line in range(4):
            unfilled = self._run_up(line, empty, ALL) | self._run_down(line, empty, ALL)
            self.anchored[line] = ALL & ~(unfilled & self.up(line, ALL) & self.down(line, ALL))
        for side in range(2):
            own, other = self.discs[side], self.discs[1 - side]
            self.playable[side] = 0
            for line in range(4):
                above = self.up(line, self._run_up(line, own, other) & other) & empty
                below = self.down(line, self._run_down(line, own, other) & other) & empty
                self.ends[side][line], self.ends[side][line + 4] = above, below
                self.playable[side] |= above | below
            self._find_stable(side)

    def _find_stable(self, side: int) -> None:
        """Discs that on all four lines touch a wall or a stable friend, or whose line is full."""
        self.stable[side] = 0
        while True:
            known, grown = self.stable[side], self.discs[side]
            for line in range(4):
                grown &= self.anchored[line] | self.up(line, known) | self.down(line, known)
            if grown == known:
                return
            self.stable[side] = grown

    def flips(self, side: int, square: int) -> int:
        """Also counts `turned_lines`."""
        other, flipped = self.discs[1 - side], 0
        self.turned_lines = 0
        for direction in range(8):
            if self.ends[side][direction] & self.bit[square]:
                flipped |= self.ray(direction ^ 4, square, ALL & ~other)
                self.turned_lines += 1
        return flipped & other

    def region(self, square: int) -> int:
        """The empty squares that are joined to this one."""
        known, grown = 0, self.bit[square]
        while grown != known:
            known, grown = grown, self.beside(grown) & self.empty
        return known
