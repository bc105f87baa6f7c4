"""A chess board as a row of tokens and numbers."""

from oneply.nets.encoders.compiled.chess_board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from oneply.nets.encoders.compiled.chess_threats import Threats

# Where each family of tokens starts.
_PLACE = 1
_TO_THEIR_KING = _PLACE + 2 * 6 * 2 * 64
_TO_OWN_KING = _TO_THEIR_KING + 2 * 6 * 15 * 8
_MOBILITY = _TO_OWN_KING + 2 * 7 * 4
_STRUCTURE = _MOBILITY + 2 * 5 * 12 * 3 * 2
_PASSER = _STRUCTURE + 2 * 6 * 3 * 3 * 3 * 2
_DANGER = _PASSER + 2 * 6 * 6 * 4 * 2
_CHANCE = _DANGER + 2 * 6 * 5 * 2 * 3 * 3
_RING = _CHANCE + 2 * 6 * 6 * 4 * 3 * 2
_CHECKS = _RING + 2 * 9 * 3 * 3 * 2 * 2
_ARMY = _CHECKS + 2 * 4 * 2 * 2 * 3 * 3 * 2
_STANDOFF = _ARMY + 2 * 3 * 3 * 3 * 3 * 2
_EVASIONS = _STANDOFF + 5 * 5 * 3 * 2 * 2
_END = _EVASIONS + 3 * 3 * 3
_SLOTS, _NUMBERS = 160, 72
VOCABULARY, SLOTS, NUMBERS = _END, _SLOTS, _NUMBERS
_LIGHT_SQUARES = 0x55AA55AA55AA55AA


class Portrait(Threats):
    def __init__(self) -> None:
        super().__init__()
        self.castling = 0
        self.worth_class = [0, 1, 2, 3, 3, 3, 4, 4, 4, 4]
        # By side: its best exchange and whose it is, and its two worst losses.
        self.best, self.taker = [0, 0], [0, 0]
        self.worst, self.victim, self.second_worst = [0, 0], [0, 0], [0, 0]

    def _class_of(self, pawns: int) -> int:
        return self.worth_class[max(0, min(pawns, 9))]

    def _distance(self, one: int, other: int) -> int:
        return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))

    def paint(self) -> None:
        """Fill `row` from `pieces` and `castling`."""
        self.find_threats()
        self._begin(_SLOTS)
        for side in range(2):
            self._sum_up_exchanges(side)
        self._describe_whole()
        for side in range(2):
            self._describe_king(side)
            self._describe_army(side)

    def _sum_up_exchanges(self, side: int) -> None:
        self.best[side] = self.worst[side] = self.second_worst[side] = 0
        self.taker[side] = self.victim[side] = self.king[side]
        rest = self.own[side]
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            if self.gain[square] > self.best[side]:
                self.best[side], self.taker[side] = self.gain[square], square
            loss = self.loss[square]
            self.second_worst[side] = max(self.second_worst[side], min(loss, self.worst[side]))
            if loss > self.worst[side]:
                self.worst[side], self.victim[side] = loss, square

    def _describe_whole(self) -> None:
        lead = officers = 0
        for kind in range(KING):
            ours, theirs = self.count(self.pieces[0][kind]), self.count(self.pieces[1][kind])
            lead += self.value[kind] * (ours - theirs)
            officers += self.value[kind] * (ours + theirs) * (kind != PAWN)
        # Whether the best capture also meets the worst threat, or gains time with a check.
        meets = checks = False
        if self.best[0]:
            taker, victim = self.taker[0], self.victim[0]
            prey, kind = self.prey[taker], self.kind[taker]
            meets = taker == victim or self.hunters[victim] == self.bit[prey]
            attacks = self._attacks_from(0, kind, prey, self.occupied ^ self.bit[taker])
            checks = attacks & self.pieces[1][KING] != 0
            checks = checks or self.discovering_check & self.bit[taker] != 0
        self.token = self._class_of(self.best[0])
        self._digit(self._class_of(self.worst[0]), 5)
        self._digit(self._class_of(self.second_worst[0]), 3)
        self._digit(meets or checks, 2)
        self._digit(self.checkers != 0, 2)
        self._emit(_STANDOFF)

        left = self.second_worst[0]
        if self.checkers or (self.best[0] and not meets and not checks):
            left = self.worst[0]
        settled = lead + max(self.best[0] - left, -self.second_worst[0])
        if self.checkers:
            settled = lead + self.best[0] - (0 if self.best[0] else left)
            self._describe_evasions()
        self._number(lead / 4.0)
        self._number((lead + self.best[0]) / 4.0)
        self._number(settled / 4.0)
        self._number(2.0 * lead / (abs(lead) + 2.0))
        self._number(2.0 * (lead + self.best[0]) / (abs(lead + self.best[0]) + 2.0))
        self._number(2.0 * settled / (abs(settled) + 2.0))
        self._number(officers / 30.0 - 1.0)
        self._number(self.checkers != 0)
        self._number(meets)
        self._number(checks)
        self._number(self._distance(self.king[0], self.king[1]) / 3.0 - 1.5)
        bishops = self.pieces[0][BISHOP] | self.pieces[1][BISHOP]
        self._number(
            self.count(bishops & _LIGHT_SQUARES) == 1
            and self.count(bishops) == 2
            and self.count(self.pieces[0][BISHOP]) == 1
        )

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
        self._emit(_EVASIONS)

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
            self._emit(_RING)

        # The squares that this king can be checked from, and those where nothing can step between.
        straight = diagonal = close = 0
        stops = self.occupied | self._blockers(side)
        for direction in range(8):
            line = self.ray(direction, king, self.occupied)
            close |= self.ray(direction, king, stops)
            if direction & 1:
                diagonal |= line
            else:
                straight |= line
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
        self._emit(_CHECKS)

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

    def _describe_army(self, side: int) -> None:
        other = 1 - side
        self.token = side
        for kind in range(KING):
            self._digit(self.count(self.pieces[side][kind]), 2 if kind == QUEEN else 3)
            self._number(self.count(self.pieces[side][kind]) / (4.0 if kind == PAWN else 1.5))
        self._emit(_ARMY)
        zone = self.around[self.king[other]]
        zone |= self.forward(other, zone)
        mobility = attackers = fork = tempi = stuck = overloaded = furthest = 0
        rest = self.own[side]
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            kind = self.kind[square]
            self._describe_place(side, square)
            if kind == PAWN:
                furthest = max(furthest, self._describe_pawn(side, square))
            else:
                self._describe_mobility(side, square)
                mobility += self.count(self.havens[square])
            if PAWN < kind < KING and self.attacks[square] & zone:
                attackers += 1 + (kind == QUEEN)
            if not self.havens[square]:
                stuck = max(stuck, self.loss[square])
            size = self.fork_size(side, square)
            fork = max(fork, size)
            tempi += self.havens[square] & self.on_one[side][kind][1] != 0
            overloaded += self._describe_tactics(side, square, size) >= 2
        own = self.own[side]
        loose = own & ~(self.attacked[side] | self.pieces[side][PAWN] | self.pieces[side][KING])
        self._damped(self.best[side])
        self._damped(self.worst[side])
        self._damped(self.second_worst[side])
        self._damped(stuck)
        self._damped(attackers)
        self._damped(tempi)
        self._damped(overloaded)
        self._damped(self.count(loose))
        self._damped(self.count(own & self.shields))
        self._damped(self.count(own & self.discoverers))
        self._number(own & self.discovering_check != 0)
        self._number(fork / 2.0)
        self._number(mobility / 15.0)
        self._number(furthest * furthest / 25.0)
        self._number(self.count(self.attacked[side] & ~self.attacked[other]) / 16.0)

    def _describe_place(self, side: int, square: int) -> None:
        """Seen from its own side, mirrored so that its king is on the right."""
        kind, ours, theirs = self.kind[square], self.king[side], self.king[1 - side]
        self.token = 6 * side + kind
        self._digit((ours ^ theirs) & 4, 2)
        self._digit(square ^ 56 * side ^ (0 if ours & 4 else 7), 64)
        self._emit(_PLACE)
        self.token = 6 * side + kind
        self._digit(((theirs >> 3) - (square >> 3)) * (1 - 2 * side) + 7, 15)
        self._digit(abs((theirs & 7) - (square & 7)), 8)
        self._emit(_TO_THEIR_KING)
        if kind == PAWN and self._distance(square, ours) <= 3:
            self.token = side
            self._digit(((square >> 3) - (ours >> 3)) * (1 - 2 * side) + 3, 7)
            self._digit(abs((ours & 7) - (square & 7)), 4)
            self._emit(_TO_OWN_KING)

    def _beside_and_ahead(self, side: int, square: int) -> int:
        """The neighbouring files, from the next rank on."""
        squares = 0
        if square & 7:
            squares |= self.rays[2 + 4 * side][square - 1]
        if square & 7 != 7:
            squares |= self.rays[2 + 4 * side][square + 1]
        return squares

    def _describe_mobility(self, side: int, square: int) -> None:
        kind, bit = self.kind[square], self.bit[square]
        if kind == KNIGHT:
            is_placed = not self._beside_and_ahead(side, square) & self.pieces[1 - side][PAWN]
        elif kind == BISHOP:
            colour = _LIGHT_SQUARES if bit & _LIGHT_SQUARES else ~_LIGHT_SQUARES
            pawns = self.pieces[side][PAWN]
            is_placed = self.count(pawns & colour) <= self.count(pawns & ~colour)
        else:
            is_placed = not self.rays[2 + 4 * side][square] & self.pieces[side][PAWN]
        self.token = 5 * side + kind - 1
        self._digit(self.count(self.havens[square]) >> (kind == QUEEN), 12)
        self._grade(bit & self.attacked[side] != 0, bit & self.by_kind[side][PAWN] != 0)
        self._digit(is_placed, 2)
        self._emit(_MOBILITY)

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
        self._emit(_STRUCTURE)
        if not is_passed:
            return 0
        queening = (square & 7) + 56 * other
        officers = self.own[other] & ~(theirs | self.pieces[other][KING])
        self.token = 6 * side + rank - 1
        self._digit(self._distance(self.king[other], queening) - min(5, 7 - rank) - side + 4, 6)
        self._digit(self._distance(self.king[side], square + 8 - 16 * side) - 1, 4)
        self._digit(officers != 0, 2)
        self._emit(_PASSER)
        return rank

    def _describe_tactics(self, side: int, square: int, fork: int) -> int:
        """Give the number of attacked friends that this piece alone defends."""
        other, kind, bit = 1 - side, self.kind[square], self.bit[square]
        charges = self.own[side] & ~self.pieces[side][KING] & ~self.twice[side]
        duties = self.count(self.attacks[square] & charges & self.attacked[other])
        if duties or bit & (self.attacked[other] | self.shields):
            self.token = 6 * side + kind
            self._digit(self._class_of(self.loss[square]), 5)
            self._digit(self.havens[square] != 0, 2)
            self._digit(2 if self.pinner[square] else bit & self.shields != 0, 3)
            self._digit(duties, 3)
            self._emit(_DANGER)
        gain = self.gain[square]
        if gain >= 0 or fork or bit & self.discoverers:
            self.token = 6 * side + kind
            self._digit(0 if gain < 0 else 1 + self._class_of(gain), 6)
            self._digit(fork, 4)
            self._grade(bit & self.discoverers != 0, bit & self.discovering_check != 0)
            self._digit(self.loss[square] > 0, 2)
            self._emit(_CHANCE)
        return duties
