"""One shogi board's attack maps, pins and exchanges. Side 0 is to move, towards rank 0.

Squares, pieces and the first ten directions are those of shogi_geometry, but each side has its own
directions, so that 0 is always forward. A set of kinds has a bit for each, from pawn to gold.
"""

from oneply.nets.encoders import shogi_geometry as geometry
from oneply.nets.encoders.compiled.token_row import TokenRow

PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING = range(1, 9)
HORSE, DRAGON, WALL, OFF_BOARD = 13, 14, 15, 81


class Board(TokenRow):
    def __init__(self) -> None:
        super().__init__()
        steps = geometry.squares_away(1)
        self.step = [steps[:10].tolist(), steps[geometry.OPPOSITE[:10]].tolist()]
        # By piece and direction: 0 if it does not go that way, 1 for a step, 2 for a slide.
        self.reach = geometry.REACH[:10, :, :16].sum(axis=1).T.tolist()
        self.ways = [
            [*(way for way in range(10) if ways[way]), *[-1] * 10][:10] for ways in self.reach
        ]
        # What changes hands when a piece is taken, and its class in an exchange.
        self.worth = [0, 1, 3, 4, 5, 8, 10, 6, 99, 4, 5, 5, 6, 10, 12, 0]
        self.caste = [0, 0, 1, 1, 2, 3, 3, 2, 4, 1, 2, 2, 2, 3, 3, 0]
        self.caste_worth = [1, 4, 6, 10, 99]

        self.cells = [0] * 81 + [WALL]
        self.hands = [[0] * 8, [0] * 8]
        self.king, self.pawn_files = [0, 0], [0, 0]
        self.men, self.men_count = [[0] * 81, [0] * 81], [0, 0]
        self.attacks = [[0] * 82, [0] * 82]
        # Four bits for each class of piece that could join an exchange on the square.
        self.force = [[0] * 82, [0] * 82]
        # 1 screens a rook or a bishop from the other side's slider, and 2 the king.
        self.pinned = [0] * 82
        self.behind_king = [0, 0]

    def survey(self) -> None:
        """From `cells`."""
        for side in range(2):
            self.king[side] = OFF_BOARD
            self.men_count[side] = self.pawn_files[side] = self.behind_king[side] = 0
            for square in range(82):
                self.attacks[side][square] = self.force[side][square] = self.pinned[square] = 0
        for square in range(81):
            side = self.cells[square] >> 4
            self.men[side][self.men_count[side]] = square
            self.men_count[side] += self.cells[square] != 0
        for side in range(2):
            for man in range(self.men_count[side]):
                self._map_attacks(side, self.men[side][man])

    def _map_attacks(self, side: int, square: int) -> None:
        piece = self.cells[square] & 15
        unit = 1 << 4 * self.caste[piece]
        if piece == KING:
            self.king[side] = square
        if piece == PAWN:
            self.pawn_files[side] |= 1 << square // 9
        for place in range(9):
            way = self.ways[piece][place]
            if way < 0:
                return
            target = self.step[side][way][square]
            if self.reach[piece][way] == 2:
                while not self.cells[target]:
                    self.attacks[side][target] += 1
                    self.force[side][target] += unit
                    target = self.step[side][way][target]
                if target != OFF_BOARD:
                    self._look_through(side, way, target, unit)
            self.attacks[side][target] += 1
            self.force[side][target] += unit if target != OFF_BOARD else 0

    def _look_through(self, side: int, way: int, screen: int, unit: int) -> None:
        cell, behind = self.cells[screen], self.step[side][way][screen]
        is_theirs = cell >> 4 != side
        if behind != OFF_BOARD and self.reach[cell & 15][way ^ 4 * is_theirs]:
            self.force[side][behind] += unit
        if not is_theirs:
            return
        if cell & 15 == KING:
            self.behind_king[1 - side] |= 1 << (way ^ 4)
        while not self.cells[behind]:
            behind = self.step[side][way][behind]
        cell = self.cells[behind]
        if cell >> 4 != side and self.caste[cell & 15] >= 3:
            self.pinned[screen] = max(self.pinned[screen], self.caste[cell & 15] - 2)

    def least(self, force: int) -> int:
        """The class of the cheapest piece in a force; 4 is the king, or nothing."""
        caste = 0
        while caste < 4 and not force >> 4 * caste & 15:
            caste += 1
        return caste

    def exchange(self, stake: int, takers: int, defenders: int) -> int:
        """What the takers win on a square whose piece is worth `stake`, if they want it."""
        if not takers:
            return 0
        caste = self.least(takers)
        if caste == 4:
            return 0 if defenders else stake
        takers -= 1 << 4 * caste
        return max(0, stake - self.exchange(self.caste_worth[caste], defenders, takers))
