"""The tokens of a chess board's pawns."""

from oneply.nets.encoders.compiled.chess_board import KING, PAWN
from oneply.nets.encoders.compiled.chess_families import FILE_PAWNS, PASSAGE, PASSER, STRUCTURE
from oneply.nets.encoders.compiled.chess_tactics import Tactics


class Pawns(Tactics):
    def _distance(self, one: int, other: int) -> int:
        return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))

    def _beside_and_ahead(self, side: int, square: int) -> int:
        """The neighbouring files, from the next rank on."""
        squares = 0
        if square & 7:
            squares |= self.rays[2 + 4 * side][square - 1]
        if square & 7 != 7:
            squares |= self.rays[2 + 4 * side][square + 1]
        return squares

    def _first_pawn(self, owner: int, side: int, square: int) -> int:
        """How far the owner's first pawn is from the square, the side's way; 0 for none."""
        pawns = self.pieces[owner][PAWN]
        pawn = self.ray(2 + 4 * side, square, pawns) & pawns
        return abs((self.lowest(pawn) >> 3) - (square >> 3)) if pawn else 0

    def _describe_files(self) -> None:
        for file in range(8):
            ours, theirs = self._first_pawn(0, 0, file), self._first_pawn(1, 1, 56 + file)
            self.token = file if self.king[0] & 4 else 7 - file
            self._digit((self.king[0] ^ self.king[1]) & 4, 2)
            self._digit(ours, 6)
            self._digit(theirs, 6)
            self._emit(FILE_PAWNS)

    def _describe_pawn(self, side: int, square: int) -> int:
        """Give its rank if it is passed, or else 0."""
        other, rank = 1 - side, square >> 3 ^ 7 * side
        ours, theirs = self.pieces[side][PAWN], self.pieces[other][PAWN]
        ahead, stop = self.rays[2 + 4 * side][square], self.forward(side, self.bit[square])
        beside = self._beside_and_ahead(side, square)
        is_passed = not (ahead | beside) & theirs
        behind = self._beside_and_ahead(other, square + 8 - 16 * side)
        self.token = 6 * side + rank - 1
        self._grade(not ahead & theirs, is_passed)
        self._digit(2 if stop & self.occupied else not stop & self.havens[square], 3)
        self._grade(behind & ours != 0, behind & ours & self.around[square] != 0)
        self._digit(ahead & ours != 0, 2)
        self._emit(STRUCTURE)
        if not is_passed:
            return 0
        queening = (square & 7) + 56 * other
        officers = self.own[other] & ~(theirs | self.pieces[other][KING])
        self.token = 6 * side + rank - 1
        self._digit(self._distance(self.king[other], queening) - min(5, 7 - rank) - side + 4, 6)
        self._digit(self._distance(self.king[side], square + 8 - 16 * side) - 1, 4)
        self._digit(officers != 0, 2)
        self._emit(PASSER)
        self.token = 4 * side + max(0, rank - 3)
        self._grade(
            ahead & (self.attacked[other] | self.occupied) != 0, ahead & self.own[other] != 0
        )
        self._digit(stop & self.attacked[side] != 0, 2)
        self._digit(self.bit[square] & self.attacked[side] != 0, 2)
        self._emit(PASSAGE)
        return rank
