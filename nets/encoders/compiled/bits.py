"""Sets of an 8x8 board's squares, as the bits of a number."""

from oneply.nets.encoders.compiled.token_row import TokenRow

ALL = (1 << 64) - 1
# Not `1 << square`, which would be a 32-bit shift in C.
BITS = [int("1" + "0" * square, 2) for square in range(64)]
STEPS = [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, -1), (0, -1), (-1, -1)]
_DE_BRUIJN = 0x03F79D71B4CB0A89
_PAIRS, _NIBBLES = ALL // 3, ALL // 5
_OCTETS, _ONES = ALL // 17, ALL // 255


def reached(steps: list[tuple[int, int]], farthest: int = 1) -> list[int]:
    """For each square, those that these steps lead to on an empty board."""
    boards = [0] * 64
    for square in range(64):
        for across, up in steps:
            for distance in range(1, farthest + 1):
                file, rank = square % 8 + across * distance, square // 8 + up * distance
                if 0 <= file < 8 and 0 <= rank < 8:
                    boards[square] |= BITS[8 * rank + file]
    return boards


class Squares(TokenRow):
    """Directions 0 to 3 step up by 1, 7, 8 and 9, and 4 to 7 are their opposites."""

    def __init__(self) -> None:
        super().__init__()
        self.bit = BITS
        self.rays = [reached([step], 7) for step in STEPS]
        self.around = reached(STEPS)
        self.shifts = [1, 7, 8, 9]
        hashes = [(_DE_BRUIJN * bit & ALL) >> 58 for bit in BITS]
        self.unhashed = [hashes.index(number) for number in range(64)]

    def lowest(self, squares: int) -> int:
        return self.unhashed[((squares & ~(squares - 1)) * _DE_BRUIJN & ALL) >> 58]

    def count(self, squares: int) -> int:
        squares -= squares >> 1 & _PAIRS
        squares = (squares & _NIBBLES) + (squares >> 2 & _NIBBLES)
        return ((squares + (squares >> 4) & _OCTETS) * _ONES & ALL) >> 56

    def ray(self, direction: int, square: int, occupied: int) -> int:
        """Up to the first stop, which is included."""
        line = self.rays[direction][square]
        stops = line & occupied
        if direction < 4:
            return line & (stops ^ (stops - 1))
        shift = self.shifts[direction - 4]
        stops |= stops >> shift
        stops |= stops >> 2 * shift
        stops |= stops >> 4 * shift
        return line & ~(stops >> shift)
