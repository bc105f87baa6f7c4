"""The portraits of a batch of packed Othello boards, and of the boards that their moves lead to."""

from oneply.nets.encoders.compiled.othello_portrait import NUMBERS, SLOTS, Portrait
from oneply.nets.encoders.encoder import Array

_WIDTH = SLOTS + NUMBERS
MOVE_NUMBERS = 14


class Gallery(Portrait):
    def __init__(self) -> None:
        super().__init__()
        self.flipped, self.lines = [0] * 64, [0] * 64

    def hang(self, cells: Array, moves: Array, owners: Array, boards: Array, after: Array) -> None:
        """As the chess gallery's."""
        move = 0
        for board in range(cells.shape[0]):
            own = other = 0
            for square in range(64):
                own |= self.bit[square] if cells[board, square] == 1 else 0
                other |= self.bit[square] if cells[board, square] == 2 else 0
            self.discs[0], self.discs[1] = own, other
            self.paint()
            for column in range(_WIDTH):
                boards[board, column] = self.row[column]
            rest = self.playable[0]
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                self.flipped[square], self.lines[square] = self.flips(0, square), self.turned_lines
            while move < moves.shape[0] and owners[move] == board:
                square, is_pass = int(moves[move, 1]), int(moves[move, 2])
                flipped = 0 if is_pass else self.flipped[square]
                self.discs[0] = other ^ flipped
                self.discs[1] = own if is_pass else own | flipped | self.bit[square]
                self.paint()
                for kind in range(10):
                    self._number(self.kind[square] == kind)
                self._damped(self.count(flipped))
                self._damped(self.count(self.beside(flipped) & self.empty))
                self._damped(self.count(self.around[square] & self.empty))
                self._damped(0 if is_pass else self.lines[square])
                for column in range(self.column):
                    after[move, column] = self.row[column]
                move += 1
