"""The portraits of a batch of packed shogi boards, and of the boards that their moves lead to."""

from oneply.nets.encoders.compiled.shogi_board import GOLD, KING, OFF_BOARD, PAWN
from oneply.nets.encoders.compiled.shogi_portrait import NUMBERS, SLOTS, Portrait
from oneply.nets.encoders.encoder import Array

_WIDTH = SLOTS + NUMBERS
# Where each family of a move's own tokens starts.
_LANDING = 1
_LEAVING = _LANDING + 22 * 81
_STRIDE = _LEAVING + 11 * 81
_COVER = _STRIDE + 11 * 5 * 3 * 2 * 3
_BEARING = _COVER + 22 * 3 * 3 * 2 * 2
_PARTING = _BEARING + 22 * 2 * 7 * 4
_BESIDE = _PARTING + 11 * 2 * 7 * 4
_MOVE_SLOTS = 20
MOVE_SLOTS, MOVE_VOCABULARY = _MOVE_SLOTS, _BESIDE + 11 * 7 * 23
MOVE_NUMBERS = MOVE_SLOTS + 32


class Gallery(Portrait):
    def __init__(self) -> None:
        super().__init__()
        # As nets/encoders/shogi.py packs them: the squares, then each hand with its golds fifth.
        self.packed = [0] * 95
        self.hand_place = [0, 0, 1, 2, 3, 5, 6, 4]
        self.losses = [0] * 81

    def _set_up(self, turn: int) -> None:
        """From `packed`. If `turn` is 1, as the other side sees it."""
        for square in range(81):
            cell = self.packed[80 - square if turn else square]
            self.cells[square] = cell ^ 16 * turn * (cell != 0)
        for side in range(2):
            for kind in range(PAWN, KING):
                self.hands[side ^ turn][kind] = self.packed[81 + 7 * side + self.hand_place[kind]]

    def _paint_move(self, source: int, target: int, code: int) -> None:
        dropped, promotes = code & 7, code >> 3 & 1
        mover, taken = dropped or self.packed[source] & 15, 0
        self._set_up(1)
        # The declaration of a win moves nothing.
        if dropped or source != target:
            taken = self.packed[target] & 7
            self.cells[80 - source] = 0
            self.cells[80 - target] = 16 + mover + 8 * promotes
            self.hands[1][dropped] -= dropped != 0
            self.hands[1][taken] += taken != 0
        self.paint()
        self._name_move(80 - source, 80 - target, mover, promotes)
        for sort in range(11):
            self._number(self.sort[mover] == sort)
        for kind in range(PAWN, KING):
            self._number(taken == kind)
        self._number(dropped != 0)
        self._number(promotes)
        self._number(not dropped and mover < GOLD and min(source % 9, target % 9) < 3)
        self._number((source % 9 - target % 9) / 2.0)
        self._number((4 - target % 9) / 3.0)
        self._damped(0 if dropped else self.losses[source])
        source, target = 80 - source, 80 - target
        self._damped(self.loss[target] if self.cells[target] else 0)
        self._damped(self.attacks[0][target])
        self._damped(self.attacks[1][target])
        self._damped(self.havens[target] if self.cells[target] else 0)
        for side in range(2):
            distance = self.distance(target, self.king[side])
            self._number(2.0 / (distance + 1))
            self._number((self.distance(source, self.king[side]) - distance) / 2.0)

    def _name_move(self, source: int, target: int, mover: int, promotes: int) -> None:
        """Its own tokens, on the board that it leads to. Side 1 has moved."""
        self._reserve(_MOVE_SLOTS)
        sort = self.sort[mover]
        who = 2 * sort + (source == target)
        self.token = 81 * who + target
        self._emit(_LANDING)
        self.token = who
        self._digit(self.attacks[0][target], 3)
        self._digit(self.attacks[1][target], 3)
        self._digit(self.packed[80 - target], 2)
        self._digit(self.pawn_files[0] >> target // 9 & 1, 2)
        self._emit(_COVER)
        for side in range(2):
            self._name_bearing(who, target, side, _BEARING)
        if source != target:
            self.token = 81 * sort + source
            self._emit(_LEAVING)
            self.token = sort
            self._digit(target % 9 - source % 9 + 2, 5)
            self._digit(target // 9 - source // 9 + 1, 3)
            self._digit(promotes, 2)
            self._digit(self.king[1] // 27, 3)
            self._emit(_STRIDE)
            for side in range(2):
                self._name_bearing(sort, source, side, _PARTING)
        # Its neighbours, a knight's targets, and the square two ahead.
        for way in range(11):
            beside = self.step[1][way % 10][target]
            beside = self.step[1][0][beside] if way == 10 else beside
            if cell := self.cells[beside]:
                self.token = 7 * sort + (min(way, 8 - way) if way < 8 else way // 2 + 1)
                self._digit(
                    22 if beside == OFF_BOARD else 11 * (cell >> 4) + self.sort[cell & 15], 23
                )
                self._emit(_BESIDE)

    def _name_bearing(self, who: int, square: int, side: int, family: int) -> None:
        king = self.king[side]
        if self.distance(square, king) <= 3:
            self.token = 2 * who + side
            self._digit(square % 9 - king % 9 + 3, 7)
            self._digit(abs(square // 9 - king // 9), 4)
            self._emit(family)

    def hang(self, cells: Array, moves: Array, owners: Array, boards: Array, after: Array) -> None:
        """As the chess gallery's."""
        move = 0
        for board in range(cells.shape[0]):
            for place in range(95):
                self.packed[place] = int(cells[board, place])
            self._set_up(0)
            self.paint()
            for column in range(_WIDTH):
                boards[board, column] = self.row[column]
            for square in range(81):
                self.losses[square] = self.loss[square] if self.cells[square] else 0
            while move < moves.shape[0] and owners[move] == board:
                self._paint_move(int(moves[move, 0]), int(moves[move, 1]), int(moves[move, 2]))
                for column in range(self.column):
                    after[move, column] = self.row[column]
                move += 1
