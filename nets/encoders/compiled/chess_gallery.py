"""The portraits of a batch of packed chess boards, and of the boards that their moves lead to."""

from oneply.nets.encoders.compiled.chess_board import KING, PAWN, QUEEN, ROOK
from oneply.nets.encoders.compiled.chess_portrait import NUMBERS, SLOTS, Portrait
from oneply.nets.encoders.encoder import Array

_WIDTH = SLOTS + NUMBERS
# As nets/encoders/chess.py packs them.
_OWN_CASTLING_ROOK, _EN_PASSANT, _CASTLES = 13, 15, 6
MOVE_NUMBERS = 16


class Gallery(Portrait):
    def __init__(self) -> None:
        super().__init__()
        self.cells = [0] * 64
        self.losses = [0] * 64

    def _set_up(self, turn: int) -> None:
        """From `cells`. If `turn` is 1, as the other side sees them."""
        self.castling = 0
        for side in range(2):
            for kind in range(6):
                self.pieces[side][kind] = 0
        for square in range(64):
            cell, bit = self.cells[square], self.bit[square ^ 56 * turn]
            if 0 < cell < _OWN_CASTLING_ROOK:
                self.pieces[(cell > 6) ^ turn][(cell - 1) % 6] |= bit
            elif 0 < cell < _EN_PASSANT:
                self.pieces[(cell - _OWN_CASTLING_ROOK) ^ turn][ROOK] |= bit
                self.castling |= bit

    def _play(self, source: int, target: int, code: int) -> None:
        """Change `cells`, and describe the move in `row`."""
        cell, taken = self.cells[source], self.cells[target]
        mover = ROOK if cell == _OWN_CASTLING_ROOK else cell - 1
        if taken == _EN_PASSANT:
            taken = 7 if mover == PAWN else 0
            if taken:
                self.cells[target - 8] = 0
        victim = ROOK if taken > 12 else taken - 7
        self.cells[source] = self.cells[target] = 0
        if mover == KING:
            for square in range(8):
                if self.cells[square] == _OWN_CASTLING_ROOK:
                    self.cells[square] = ROOK + 1
        if code == _CASTLES:
            victim, short = -1, target > source
            self.cells[2 + 4 * short], self.cells[3 + 2 * short] = KING + 1, ROOK + 1
        else:
            self.cells[target] = code or mover + 1
        self.column = 0
        for kind in range(6):
            self._number(mover == kind)
        for kind in range(KING):
            self._number(victim == kind)
        self._number(code == _CASTLES)
        self._number(code == QUEEN + 1)
        self._number(0 < code <= ROOK + 1)
        self._number(((target >> 3) - (source >> 3)) / 3.0)
        self._damped(self.losses[source])

    def hang(self, cells: Array, moves: Array, owners: Array, boards: Array, after: Array) -> None:
        """Fill a row of `boards` for each board. A row of `after` is the portrait of the board
        that a move leads to, and then the move's own numbers. A board's moves are together."""
        move = 0
        for board in range(cells.shape[0]):
            for square in range(64):
                self.cells[square] = int(cells[board, square])
            self._set_up(0)
            self.paint()
            for column in range(_WIDTH):
                boards[board, column] = self.row[column]
            for square in range(64):
                self.losses[square] = self.loss[square]
            while move < moves.shape[0] and owners[move] == board:
                for square in range(64):
                    self.cells[square] = int(cells[board, square])
                self._play(int(moves[move, 0]), int(moves[move, 1]), int(moves[move, 2]))
                for column in range(self.column):
                    after[move, _WIDTH + column] = self.row[column]
                self._set_up(1)
                self.paint()
                for column in range(_WIDTH):
                    after[move, column] = self.row[column]
                move += 1
