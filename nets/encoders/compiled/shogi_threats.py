"""What a shogi board's attack maps say: losses, safe squares, forks, checks and flights.

It is all drawn on the one board. No move is made.
"""

from oneply.nets.encoders import shogi_geometry as geometry
from oneply.nets.encoders.compiled.shogi_board import (
    BISHOP,
    GOLD,
    KING,
    KNIGHT,
    OFF_BOARD,
    PAWN,
    ROOK,
    Board,
)

# An aim is three sets of kinds in one number: those that would attack something worth taking from
# a square, those that would attack something large, and those that would check.
LARGE, CHECK, _THRICE = 8, 16, 0x010101


def _covered(piece: int, way: int) -> int:
    """The king's neighbours, by its own directions, that a piece on one of them attacks."""
    across, up = geometry.DIRECTIONS[way]
    # A knight that stands beside the king does not check it.
    covered = 0 if piece == KNIGHT else int(geometry.COVERS[piece, 8 - across, 8 - up])
    return sum((covered >> place & 1) << (place ^ 4) for place in range(8))


class Threats(Board):
    def __init__(self) -> None:
        super().__init__()
        # The kind that each piece mostly moves like.
        self.like = [0, 2, 4, 8, 16, 32, 64, 128, 0, 128, 128, 128, 128, 32, 64, 0]
        kinds = range(PAWN, KING)
        self.stepping, self.sliding = (
            [sum(1 << x for x in kinds if self.reach[x][way] >= least) for way in range(10)]
            for least in (1, 2)
        )
        self.cheaper = [sum(1 << x for x in kinds if self.worth[x] <= top) for top in range(13)]
        self.covers = [[_covered(piece, way) for way in range(8)] for piece in range(16)]
        self.way_from_king = [[0] * 82, [0] * 82]
        self.on_one, self.on_two = [0] * 82, [0] * 82
        self.flights = [0, 0]
        # By square: what its piece stands to lose, its safe moves, and the aims of those.
        self.loss, self.havens = [0] * 82, [0] * 82
        self.aims, self.forks, self.promotes = [0] * 82, [0] * 82, [0] * 82
        # By side: the same for drops, which are counted whether or not the piece is in hand.
        self.drop_aims, self.drop_forks, self.risky_checks = [0, 0], [0, 0], [0, 0]
        self.held, self.invaders = [0, 0], [0, 0]
        # By side and kind, with 0 for moves on the board: the fewest flights that a close check
        # leaves uncovered, where nothing can take it.
        self.leaks = [[0] * 8, [0] * 8]

    def bits(self, byte: int) -> int:
        byte -= byte >> 1 & 0x55
        byte = (byte & 0x33) + (byte >> 2 & 0x33)
        return byte + (byte >> 4) & 15

    def rank_for(self, side: int, square: int) -> int:
        """0 is the far rank."""
        return 8 - square % 9 if side else square % 9

    def distance(self, one: int, other: int) -> int:
        return max(abs(one // 9 - other // 9), abs(one % 9 - other % 9))

    def find_threats(self) -> None:
        self.survey()
        for side in range(2):
            self._find_flights(side)
        for side in range(2):
            self._find_aims(side)
            self._find_drops(side)
            for man in range(self.men_count[side]):
                self._find_moves(side, self.men[side][man])

    def _find_flights(self, side: int) -> None:
        self.flights[side] = self.held[side] = 0
        for square in range(82):
            self.way_from_king[side][square] = -1
        for way in range(8):
            square = self.step[side][way][self.king[side]]
            self.way_from_king[side][square] = way
            cell = self.cells[square]
            if square != OFF_BOARD and (not cell or cell >> 4 != side):
                self.flights[side] |= (self.attacks[1 - side][square] == 0) << way
            self.leaks[1 - side][way] = 3
            self.held[side] |= (self.hands[side][way] != 0) << way
        self.flights[side] &= ~self.behind_king[side]

    def _find_aims(self, side: int) -> None:
        other = 1 - side
        for square in range(82):
            self.on_one[square] = self.on_two[square] = 0
        for man in range(self.men_count[other]):
            target = self.men[other][man]
            piece = self.cells[target] & 15
            if piece == PAWN:
                continue
            worth = self.worth[piece]
            if piece == KING:
                keen = 254 * _THRICE
            elif self.attacks[other][target]:
                keen = self.cheaper[max(0, worth - 2)] | self.cheaper[max(0, worth - 5)] << LARGE
            else:
                keen = 254 | 254 * (worth >= 5) << LARGE
            for way in range(10 if keen else 0):
                square = self.step[other][way][target]
                aim = keen & self.stepping[way] * _THRICE
                while aim:
                    self.on_two[square] |= self.on_one[square] & aim
                    self.on_one[square] |= aim
                    if self.cells[square]:
                        break
                    square = self.step[other][way][square]
                    aim &= self.sliding[way] * _THRICE

    def _safe_kinds(self, side: int, square: int, supporters: int) -> int:
        hunters = self.attacks[1 - side][square]
        if not hunters:
            return 254
        if supporters <= 0:
            return 0
        worth = self.caste_worth[self.least(self.force[1 - side][square])]
        return self.cheaper[min(worth, 12) if supporters >= hunters else 1]

    def _note_check(self, side: int, source: int, piece: int, square: int) -> None:
        way = self.way_from_king[1 - side][square]
        if self.attacks[1 - side][square] <= (way >= 0) and (way >= 0 or piece == KNIGHT):
            covered = self.covers[piece][way] if way >= 0 else 0
            left = self.flights[1 - side] & ~covered & ~(1 << way if way >= 0 else 0)
            self.leaks[side][source] = min(self.leaks[side][source], self.bits(left))

    def _find_drops(self, side: int) -> None:
        aims = forks = risky = invaders = 0
        for square in range(81):
            if self.cells[square]:
                continue
            if not self.attacks[1 - side][square] and self.rank_for(side, square) < 3:
                invaders += 1
            aim = self.on_one[square]
            if not aim:
                continue
            if self.pawn_files[side] >> square // 9 & 1:
                aim &= ~(2 * _THRICE)
            risky |= aim >> CHECK
            aim &= self._safe_kinds(side, square, self.attacks[side][square]) * _THRICE
            aims |= aim
            forks |= aim & self.on_two[square]
            for kind in range(PAWN + 1, KING if aim >> CHECK else 0):
                if aim >> CHECK + kind & 1:
                    self._note_check(side, kind, kind, square)
        self.drop_aims[side], self.drop_forks[side] = aims, forks
        self.risky_checks[side], self.invaders[side] = risky, invaders

    def _find_moves(self, side: int, square: int) -> None:
        piece = self.cells[square] & 15
        self.loss[square] = self.havens[square] = 0
        self.aims[square] = self.forks[square] = self.promotes[square] = 0
        if piece == KING:
            return
        if self.attacks[1 - side][square]:
            takers, defenders = self.force[1 - side][square], self.force[side][square]
            self.loss[square] = self.exchange(self.worth[piece], takers, defenders)
        for place in range(9):
            way = self.ways[piece][place]
            if way < 0:
                return
            target = self.step[side][way][square]
            while target != OFF_BOARD:
                cell = self.cells[target]
                if not cell or cell >> 4 != side:
                    self._weigh_move(side, square, target)
                if cell or self.reach[piece][way] == 1:
                    break
                target = self.step[side][way][target]

    def _weigh_move(self, side: int, square: int, target: int) -> None:
        piece = self.cells[square] & 15
        like = self.like[piece]
        is_safe = self._safe_kinds(side, target, self.attacks[side][target] - 1) & like != 0
        if not is_safe and self.worth[self.cells[target] & 15] < self.worth[piece]:
            return
        self.havens[square] += 1
        if piece < GOLD and min(self.rank_for(side, square), self.rank_for(side, target)) < 3:
            self.promotes[square] = 1
            like |= 0 if piece in (BISHOP, ROOK) else 1 << GOLD
            piece += 8
        aim = self.on_one[target] & like * _THRICE
        self.aims[square] |= aim
        self.forks[square] |= aim & self.on_two[target]
        if is_safe and aim >> CHECK:
            self._note_check(side, 0, piece, target)

    def harriers(self, side: int, target: int) -> int:
        """The kinds that could safely be dropped beside the side's piece to win something, with
        bit 0 for a pawn's push. None if the piece is a pawn, or has room to spare."""
        other, piece = 1 - side, self.cells[target] & 15
        if piece == PAWN or self.havens[target] > 2:
            return 0
        keen = self.cheaper[max(0, self.worth[piece] - 2)] if self.attacks[side][target] else 254
        found = 0
        for way in range(10):
            square = self.step[side][way][target]
            kinds = keen & self.stepping[way] & (self.held[other] | 1 << PAWN)
            if self.cells[square] or not kinds:
                continue
            supporters = self.attacks[other][square]
            if way == 0 and self.cells[self.step[side][0][square]] == 16 * other + PAWN:
                found |= self._safe_kinds(other, square, supporters - 1) >> PAWN & 1
            if self.pawn_files[other] >> square // 9 & 1:
                kinds &= ~(1 << PAWN)
            found |= kinds & self.held[other] & self._safe_kinds(other, square, supporters)
        return found
