"""The tokens of a chess board's kings: their shelter, their flights and the checks against them."""

from oneply.nets.encoders.compiled.chess_board import BISHOP, KING, KNIGHT, QUEEN, ROOK
from oneply.nets.encoders.compiled.chess_families import CHECKS, EVASIONS, MATE, RING, SHELTER
from oneply.nets.encoders.compiled.chess_pawns import Pawns


class Kings(Pawns):
    def __init__(self) -> None:
        super().__init__()
        self.castling = 0
        # By side: whether its king can be given a check that seems to have no answer.
        self.cornered = [0, 0]

    def _blockers(self, side: int) -> int:
        """The squares that something other than the side's king can step to."""
        squares = self.pushes[side]
        for kind in range(KNIGHT, KING):
            squares |= self.by_kind[side][kind]
        return squares

    def _describe_evasions(self) -> None:
        safe = 0
        for kind in range(KING):
            safe |= self.safe_reach[0][kind]
        takes, blocks = self.answers & self.checkers, self.answers & ~self.checkers
        self.token = min(2, self.count(self.havens[self.king[0]]))
        self._grade(takes & self.by_army[0] != 0, takes & safe != 0)
        self._grade(blocks & self._blockers(0) != 0, blocks & safe != 0)
        self._emit(EVASIONS)

    def _describe_king(self, side: int) -> None:
        other, king = 1 - side, self.king[side]
        ring, flights = self.around[king], self.havens[king]
        rest = ring
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            bit, across = self.bit[square], (square & 7) - (king & 7)
            self.token = side
            self._digit(((square >> 3) - (king >> 3)) * (1 - 2 * side) + 1, 3)
            self._digit((across if king & 4 else -across) + 1, 3)
            self._grade(bit & self.occupied != 0, bit & self.own[other] != 0)
            self._grade(bit & self.guarded[other] != 0, bit & self.twice[other] != 0)
            self._digit(bit & self.by_kind[other][QUEEN] != 0, 2)
            self._digit(bit & self.by_army[side] != 0, 2)
            self._emit(RING)

        # The squares that this king can be checked from, and those where nothing can step between.
        straight, diagonal, close = self.checking[other][ROOK], self.checking[other][BISHOP], 0
        stops = self.occupied | self._blockers(side)
        for direction in range(8):
            close |= self.ray(direction, king, stops)
        by_queen = self.safe_reach[other][QUEEN] & (straight | diagonal)
        by_rook = self.safe_reach[other][ROOK] & straight
        by_bishop = self.safe_reach[other][BISHOP] & diagonal
        by_knight = self.safe_reach[other][KNIGHT] & self.jumps[king]
        along, aslant = by_rook | by_queen & straight, by_bishop | by_queen & diagonal
        rank, file = (
            self.rays[0][king] | self.rays[4][king],
            self.rays[2][king] | self.rays[6][king],
        )
        is_lined = (along & rank != 0 and not flights & ~rank) or (
            along & file != 0 and not flights & ~file
        )
        self.token = side
        self._digit(self.count(flights), 4)
        self._digit(is_lined, 2)
        self._digit(by_queen & ring != 0, 2)
        self._grade(along != 0, along & close != 0)
        self._grade(aslant != 0, aslant & close != 0)
        self._digit(by_knight != 0, 2)
        self._emit(CHECKS)
        self._describe_tightest_check(side, close)
        self._describe_shelter(side)

        sliders = self.by_kind[other][QUEEN] | self.by_kind[other][ROOK]
        risky = sliders & straight & ~self.own[other] & ~along
        self._damped(self.count(flights))
        self._damped(self.count(by_queen))
        self._damped(self.count(by_rook))
        self._damped(self.count(by_bishop | by_knight))
        self._damped(self.count(risky))
        self._damped(self.count(ring & self.by_army[other]))
        self._damped(self.count(ring & self.twice[other]))
        self._damped(self.count(ring & self.by_army[other] & ~self.by_army[side]))
        self._number(not flights & ~rank and risky & rank != 0)
        self._number(self.count(self.castling & self.own[side]) / 2.0)

    def _describe_tightest_check(self, side: int, close: int) -> None:
        """Of those that only the king could take, the one that covers most of its flights."""
        other, flights = 1 - side, self.havens[self.king[side]]
        through_king, fewest, checker = self.occupied ^ self.pieces[side][KING], 6, KNIGHT
        for kind in range(KNIGHT, KING):
            rest = self.safe_reach[other][kind] & self.checking[other][kind] & ~self.by_army[side]
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                covered = self.reach(other, kind, square, through_king) | self.bit[square]
                can_block = kind != KNIGHT and not close & self.bit[square]
                answers = 2 * min(2, self.count(flights & ~covered)) + can_block
                if answers < fewest:
                    fewest, checker = answers, kind
        self.cornered[side] = fewest == 0
        self._number(fewest == 0)
        self._number(1.0 - fewest / 6.0)
        if fewest < 6:
            self.token = 4 * side + checker - KNIGHT
            self._digit(fewest, 6)
            self._digit(self.count(self.around[self.king[side]] & self.by_army[other]), 4)
            self._emit(MATE)

    def _describe_shelter(self, side: int) -> None:
        king = self.king[side]
        if not self.pieces[1 - side][QUEEN] | self.pieces[1 - side][ROOK]:
            return
        for file in range(max(0, (king & 7) - 1), min(8, (king & 7) + 2)):
            square, across = (king & 56) + file, file - (king & 7)
            self.token = 4 * side + min(king & 7, 7 - (king & 7))
            self._digit((across if king & 4 else -across) + 1, 3)
            self._digit(self._first_pawn(side, side, square), 4)
            self._digit(self._first_pawn(1 - side, side, square), 5)
            self._emit(SHELTER)
