"""A chess board as a row of tokens and numbers."""

from oneply.nets.encoders.compiled.chess_board import BISHOP, KING, KNIGHT, PAWN, QUEEN
from oneply.nets.encoders.compiled.chess_families import (
    ARMY,
    INITIATIVE,
    MOBILITY,
    PLACE,
    STANDOFF,
    TO_OWN_KING,
    TO_THEIR_KING,
)
from oneply.nets.encoders.compiled.chess_kings import Kings

_SLOTS = 160
SLOTS, NUMBERS = _SLOTS, 88
_LIGHT_SQUARES = 0x55AA55AA55AA55AA


class Portrait(Kings):
    def __init__(self) -> None:
        super().__init__()
        # By side: the size of its best fork.
        self.fork = [0, 0]

    def paint(self) -> None:
        """Fill `row` from `pieces` and `castling`."""
        self.find_tactics()
        self._begin(_SLOTS)
        for side in range(2):
            self._describe_king(side)
            self._describe_captures(side)
        for side in range(2):
            self._describe_army(side)
        self._describe_whole()
        self._describe_initiative()
        # Last, since these matter least if the slots run out.
        self._describe_files()

    def _menace(self, side: int) -> int:
        """The class of the most that the side stands to win by anything but a plain capture."""
        won = max(self.combination[side], self.discovery[side], self.trap[side])
        return 3 if self.cornered[1 - side] else max(self._class_of(won), self.fork[side])

    def _describe_initiative(self) -> None:
        self.token = min(3, self._class_of(self.balance[0]))
        self._digit(self._class_of(self.worst[0]), 4)
        self._digit(0 if self.checkers else self._menace(0), 4)
        self._digit(self._menace(1), 4)
        self._emit(INITIATIVE)
        for side in range(2):
            self._damped(self.combination[side])
            self._damped(self.discovery[side])
            self._damped(self.trap[side])
            self._number(self.royal_fork[side] / 2.0)
            self._damped(max(0, self.balance[side]))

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
            checks = self.checking[0][kind] & self.bit[prey] != 0
            checks = checks or self.discovering_check & self.bit[taker] != 0
        self.token = self._class_of(self.best[0])
        self._digit(self._class_of(self.worst[0]), 5)
        self._digit(self._class_of(self.second_worst[0]), 3)
        self._digit(meets or checks, 2)
        self._digit(self.checkers != 0, 2)
        self._emit(STANDOFF)

        left = self.second_worst[0]
        if self.checkers or (self.best[0] and not meets and not checks):
            left = self.worst[0]
        settled = lead + max(self.best[0] - left, -self.second_worst[0])
        if self.checkers:
            settled = lead + self.best[0] - (0 if self.best[0] else left)
            self._describe_evasions()
        netted = lead + max(
            self.balance[0], -(self.worst[0] if self.checkers else self.second_worst[0])
        )
        self._number(netted / 4.0)
        self._number(2.0 * netted / (abs(netted) + 2.0))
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

    def _describe_army(self, side: int) -> None:
        other = 1 - side
        self.token = side
        for kind in range(KING):
            self._digit(self.count(self.pieces[side][kind]), 2 if kind == QUEEN else 3)
            self._number(self.count(self.pieces[side][kind]) / (4.0 if kind == PAWN else 1.5))
        self._emit(ARMY)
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
            overloaded += self.second_burden[square] > 0
            self._describe_tactics(side, square, size)
        self.fork[side] = fork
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
        self._emit(PLACE)
        if kind != PAWN or self._distance(square, theirs) <= 3:
            self.token = 6 * side + kind
            self._digit(((theirs >> 3) - (square >> 3)) * (1 - 2 * side) + 3, 11)
            self._digit(abs((theirs & 7) - (square & 7)), 7)
            self._emit(TO_THEIR_KING)
        if kind != KING and self._distance(square, ours) <= (3 if kind == PAWN else 2):
            self.token = 5 * side + kind
            self._digit(((square >> 3) - (ours >> 3)) * (1 - 2 * side) + 3, 7)
            self._digit(abs((ours & 7) - (square & 7)), 4)
            self._emit(TO_OWN_KING)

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
        self._emit(MOBILITY)
