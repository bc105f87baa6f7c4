"""An Othello board as a row of tokens and numbers, which no turn or mirror changes.

It is all drawn on the one board: a move is known by what it would flip, and is not made.
"""

from oneply.nets.encoders.compiled.othello_board import CORNERS, RIM, X_SQUARES, Discs
from oneply.nets.encoders.compiled.othello_patterns import patterns

# Where each family of tokens starts.
_STAGE = 1
_REGION = _STAGE + 61
_ACCESS = _REGION + 8 * 3 * 3 * 2 * 2
_FLIPS = _ACCESS + 10 * 4 * 4 * 4 * 2
_CHOICE = _FLIPS + 2 * 11 * 5 * 3 * 2 * 3 * 2
_PATTERNS, VOCABULARY = patterns(_CHOICE + 2 * 5 * 4 * 4 * 4)
_SLOTS, _NUMBERS = 112, 40
SLOTS, NUMBERS = _SLOTS, _NUMBERS


def _kind_of(square: int) -> int:
    """One of ten, from a corner to the centre."""
    near, far = sorted(min(x, 7 - x) for x in divmod(square, 8))
    return far * (far + 1) // 2 + near


class Portrait(Discs):
    def __init__(self) -> None:
        super().__init__()
        self.kind = [_kind_of(square) for square in range(64)]
        # A line for each pattern: its family, base, the sizes of its parts, and their squares.
        lines = [
            [x.family, x.base, len(x.middle), len(x.wing), *x.middle, *x.wing, *x.other_wing]
            for x in _PATTERNS
        ]
        self.pattern_count = len(lines)
        self.patterns = [[*line, *[0] * 16][:16] for line in lines + [[]] * (64 - len(lines))]
        self.contents = [[0] * 64, [0] * 64]
        self.noise = [[0] * 64, [0] * 64]
        self.odd = self.small = self.perilous = 0

    def paint(self) -> None:
        """Fill `row` from `discs`."""
        self.survey()
        self._begin(_SLOTS)
        self.perilous = self.beside(self.empty & CORNERS) & ~CORNERS
        self._describe_patterns()
        self._describe_regions()
        for side in range(2):
            self._describe_moves(side)
            self._describe_discs(side)
        self._describe_access()
        empties = self.count(self.empty)
        lead = self.count(self.discs[0]) - self.count(self.discs[1])
        self.token = min(empties, 60)
        self._emit(_STAGE)
        self._number(empties / 20.0 - 1.5)
        self._number(empties & 1)
        self._number(8.0 / (empties + 4.0))
        self._number(lead / (empties + 4.0))
        self._number((self.count(self.stable[0]) - self.count(self.stable[1])) / 12.0)

    def _read(self, pattern: int, start: int, squares: int) -> int:
        base, number = self.patterns[pattern][1], 0
        for place in range(start, start + squares):
            number = number * base + self.contents[base == 6][self.patterns[pattern][place]]
        return number

    def _describe_patterns(self) -> None:
        for square in range(64):
            disc = (self.discs[0] >> square & 1) + 2 * (self.discs[1] >> square & 1)
            access = (self.playable[0] >> square & 1) + 2 * (self.playable[1] >> square & 1)
            self.contents[0][square] = disc
            self.contents[1][square] = disc + access + 2 * (access != 0)
        for pattern in range(self.pattern_count):
            middle, wing = self.patterns[pattern][2], self.patterns[pattern][3]
            one = self._read(pattern, 4 + middle, wing)
            other = self._read(pattern, 4 + middle + wing, wing)
            wings = 1
            for _ in range(wing):
                wings *= self.patterns[pattern][1]
            self.token = self._read(pattern, 4, middle) * (wings * (wings + 1) >> 1)
            self.token += (max(one, other) * (max(one, other) + 1) >> 1) + min(one, other)
            self._emit(self.patterns[pattern][0])

    def _describe_regions(self) -> None:
        self.odd = self.small = odd_regions = 0
        rest = self.empty
        while rest:
            region = self.region(self.lowest(rest))
            rest &= ~region
            size = self.count(region)
            if size & 1:
                self.odd |= region
                odd_regions += 1
            if size <= 6:
                self.small |= region
            self.token = size - 1 if size <= 6 else 7 - (size & 1)
            for side in range(2):
                entries = region & self.playable[side]
                self._grade(entries != 0, entries & ~self.perilous != 0)
            self._digit(region & CORNERS != 0, 2)
            self._digit(region & RIM != 0, 2)
            self._emit(_REGION)
        self._damped(odd_regions)

    def _describe_moves(self, side: int) -> None:
        """A move's noise is the number of empty squares beside the discs that it flips."""
        quiet = calm = harvest = 0
        rest = playable = self.playable[side]
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            bit, flipped = self.bit[square], self.flips(side, square)
            noise = self.count(self.beside(flipped) & self.empty & ~bit)
            is_perilous = bit & self.perilous != 0
            opens_corner = flipped & self.perilous & X_SQUARES != 0
            self.noise[side][square] = 9 if opens_corner else noise
            self.token = side
            self._digit(10 if is_perilous and bit & X_SQUARES else self.kind[square], 11)
            self._digit(noise if noise < 3 else (noise + 3) >> 1, 5)
            self._digit(self.turned_lines - 1, 3)
            self._digit(opens_corner, 2)
            self._digit(self.count(flipped) >> 1, 3)
            self._digit(flipped & RIM != 0, 2)
            self._emit(_FLIPS)
            harvest = max(harvest, self.count(flipped))
            if not opens_corner and not is_perilous:
                quiet += noise <= 1
                calm += noise <= 3
        safe = playable & ~self.perilous
        reserved = safe & ~self.playable[1 - side]
        self.token = side
        self._digit(self.count(safe), 5)
        self._digit(quiet, 4)
        self._digit(self.count(reserved), 4)
        self._digit(self.count(self.empty) >> 3, 4)
        self._emit(_CHOICE)
        self._number(not playable)
        self._number(self.count(playable) / 6.0)
        self._number(harvest / 6.0)
        self._damped(self.count(playable))
        self._damped(self.count(safe))
        self._damped(self.count(reserved))
        self._damped(self.count(playable & CORNERS))
        self._damped(self.count(playable & self.odd & self.small))
        self._damped(quiet)
        self._damped(calm)

    def _describe_discs(self, side: int) -> None:
        own = self.discs[side]
        self._number(self.count(own) / 16.0 - 1.0)
        self._number(self.count(own & self.beside(self.empty)) / 8.0 - 1.0)
        self._number(self.count(self.empty & self.beside(own)) / 8.0 - 1.0)
        self._number(self.count(self.empty & ~self.beside(self.discs[1 - side])) / 16.0)
        self._number(self.count(own & RIM) / 8.0)
        self._number(self.count(own & CORNERS) / 2.0)
        self._damped(self.count(self.stable[side]))

    def _describe_access(self) -> None:
        """Each square that somebody can play: how quietly each side can, and its region."""
        rest = self.playable[0] | self.playable[1]
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            bit = self.bit[square]
            self.token = self.kind[square]
            for side in range(2):
                noise = self.noise[side][square]
                self._digit(1 + (noise >> 1) if self.playable[side] & bit else 0, 4)
            self._digit(bit & self.small != 0, 2)
            self._digit(bit & self.odd != 0, 2)
            self._digit(bit & self.perilous != 0, 2)
            self._emit(_ACCESS)
