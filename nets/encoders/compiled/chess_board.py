"""One chess board's attack maps, pins and exchanges. Side 0 is to move, up the board.

Squares are bits, a1 first. The even directions are straight.
"""

from oneply.nets.encoders.compiled.bits import ALL, Squares, reached

_JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)


class Board(Squares):
    def __init__(self) -> None:
        super().__init__()
        self.jumps = reached(_JUMPS)
        self.pawn_attacks = [reached([(-1, up), (1, up)]) for up in (1, -1)]
        self.empty_reach = [
            [[self.reach(side, kind, square, 0) for square in range(64)] for kind in range(6)]
            for side in range(2)
        ]
        self.value = [1, 3, 3, 5, 9, 100]

        self.pieces = [[0] * 6, [0] * 6]
        self.own, self.king, self.occupied = [0, 0], [0, 0], 0
        self.kind = [0] * 64
        # Where the piece on a square may go without baring its king, and what pins it.
        self.pin_line, self.pinner = [0] * 64, [0] * 64
        self.attacks = [0] * 64
        self.by_kind = [[0] * 6, [0] * 6]
        self.attacked, self.twice, self.by_army = [0, 0], [0, 0], [0, 0]
        # A pinned piece attacks little, but a king may still not step in its way.
        self.guarded = [0, 0]
        self.checkers = 0
        # Where a piece other than the king has to go to meet a check.
        self.answers = 0

    def slides(self, first: int, square: int, occupied: int) -> int:
        """A rook's attacks if `first` is 0, and a bishop's if it is 1."""
        return (
            self.ray(first, square, occupied)
            | self.ray(first + 2, square, occupied)
            | self.ray(first + 4, square, occupied)
            | self.ray(first + 6, square, occupied)
        )

    def sliders(self, side: int, direction: int) -> int:
        return self.pieces[side][QUEEN] | self.pieces[side][BISHOP if direction & 1 else ROOK]

    def reach(self, side: int, kind: int, square: int, occupied: int) -> int:
        """What such a piece would attack from the square."""
        if kind == PAWN:
            return self.pawn_attacks[side][square]
        if kind == KNIGHT:
            return self.jumps[square]
        if kind == KING:
            return self.around[square]
        if kind == QUEEN:
            return self.slides(0, square, occupied) | self.slides(1, square, occupied)
        return self.slides(ROOK - kind, square, occupied)

    def forward(self, side: int, squares: int) -> int:
        return squares >> 8 if side else squares << 8 & ALL

    def survey(self) -> None:
        """Fill in everything from `pieces`."""
        for side in range(2):
            self.own[side] = 0
            for kind in range(6):
                rest = self.pieces[side][kind]
                self.own[side] |= rest
                while rest:
                    square = self.lowest(rest)
                    rest &= rest - 1
                    self.kind[square], self.pin_line[square], self.pinner[square] = kind, ALL, 0
            self.king[side] = self.lowest(self.pieces[side][KING])
        self.occupied = self.own[0] | self.own[1]
        king = self.king[0]
        self.checkers = self.jumps[king] & self.pieces[1][KNIGHT]
        self.checkers |= self.pawn_attacks[0][king] & self.pieces[1][PAWN]
        self.answers = self.checkers
        for side in range(2):
            self._find_pins(side)
        if not self.checkers:
            self.answers = ALL
        elif self.checkers & (self.checkers - 1):
            self.answers = 0
        for side in range(2):
            self._map_attacks(side)

    def _find_pins(self, side: int) -> None:
        king = self.king[side]
        for direction in range(8):
            sliders = self.sliders(1 - side, direction) & self.rays[direction][king]
            if not sliders:
                continue
            line = self.ray(direction, king, self.own[1 - side])
            screens = line & self.own[side]
            if not line & sliders or screens & (screens - 1):
                continue
            if screens:
                square = self.lowest(screens)
                self.pin_line[square], self.pinner[square] = line, line & sliders
            elif side == 0:
                self.checkers |= line & sliders
                self.answers |= line

    def _map_attacks(self, side: int) -> None:
        # Through the other king, which cannot hide behind itself.
        occupied = self.occupied & ~self.pieces[1 - side][KING]
        self.attacked[side] = self.twice[side] = self.guarded[side] = 0
        for kind in range(6):
            self.by_army[side] = self.attacked[side]
            self.by_kind[side][kind] = 0
            rest = self.pieces[side][kind]
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                attacks = self._attacks_from(side, kind, square, occupied)
                self.guarded[side] |= attacks
                attacks &= self.pin_line[square]
                self.attacks[square] = attacks
                self.by_kind[side][kind] |= attacks
                self.twice[side] |= self.attacked[side] & attacks
                self.attacked[side] |= attacks

    def _attacks_from(self, side: int, kind: int, square: int, occupied: int) -> int:
        if not BISHOP <= kind <= QUEEN:
            return self.reach(side, kind, square, occupied)
        attacks = 0
        for first in range(1 if kind == BISHOP else 0, 1 if kind == ROOK else 2):
            direct = self.slides(first, square, occupied)
            attacks |= direct
            if partners := direct & self.sliders(side, first):
                self.twice[side] |= self.slides(first, square, occupied ^ partners) & ~direct
        return attacks

    def exchange(self, source: int, target: int, side: int) -> int:
        """The exchange count, in pawns, of the side's piece on `source` taking on `target`."""
        won = self.value[self.kind[target]] if self.occupied & self.bit[target] else 0
        stake = self.value[self.kind[source]]
        if self.kind[source] == PAWN and (target < 8 or target >= 56):
            won, stake = won + 8, 9
        return won - self._retaken(1 - side, target, stake, self.occupied ^ self.bit[source])

    def _retaken(self, side: int, target: int, stake: int, occupied: int) -> int:
        for kind in range(6):
            rest = self.pieces[side][kind] & occupied & self.empty_reach[1 - side][kind][target]
            if rest and BISHOP <= kind <= QUEEN:
                rest &= self.reach(side, kind, target, occupied)
            while rest:
                source = self.lowest(rest)
                rest &= rest - 1
                if self.pin_line[source] & self.bit[target] or not self.pinner[source] & occupied:
                    left = occupied ^ self.bit[source]
                    return max(0, stake - self._retaken(1 - side, target, self.value[kind], left))
        return 0
