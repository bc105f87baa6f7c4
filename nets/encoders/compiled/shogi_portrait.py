"""A shogi board as a row of tokens and numbers. Each piece is described from its own side."""

from oneply.nets.encoders.compiled.shogi_board import BISHOP, GOLD, KING, OFF_BOARD, PAWN, ROOK
from oneply.nets.encoders.compiled.shogi_threats import CHECK, LARGE, Threats

# Where each family of tokens starts.
_PLACE = 1
_TO_THEIR_KING = _PLACE + 2 * 11 * 81 * 3
_TO_OWN_KING = _TO_THEIR_KING + 2 * 11 * 13 * 7
_PAIR = _TO_OWN_KING + 2 * 11 * 7 * 5 * 2
_DANGER = _PAIR + 2 * 11 * 22 * 3
_TRAP = _DANGER + 2 * 11 * 4 * 5 * 2 * 2
_BREACH = _TRAP + 2 * 11 * 3 * 3 * 2
_MOBILITY = _BREACH + 2 * 4 * 4 * 3 * 3 * 2
_CHANCE = _MOBILITY + 2 * 11 * 10 * 2 * 3
_RING = _CHANCE + 2 * 11 * 3 * 3 * 2 * 2 * 2
_OUTER_RING = _RING + 2 * 5 * 3 * 4 * 3 * 2
_HAND = _OUTER_RING + 2 * 5 * 3 * 3 * 3
_DROP = _HAND + 2 * 7 * 5 * 4
_DROP_CHECK = _DROP + 2 * 7 * 3 * 3 * 2
_FILE = _DROP_CHECK + 2 * 7 * 3 * 4 * 2
_SIEGE = _FILE + 2 * 9 * 3 * 2 * 3
_STANDOFF = _SIEGE + 2 * 4 * 4 * 4 * 4 * 2
_CHECKER = _STANDOFF + 5 * 5 * 3 * 2 * 2 * 2
_END = _CHECKER + 5 * 4 * 3 * 4
_SLOTS, _NUMBERS = 192, 66
VOCABULARY, SLOTS, NUMBERS = _END, _SLOTS, _NUMBERS


class Portrait(Threats):
    def __init__(self) -> None:
        super().__init__()
        # The small promoted pieces are one sort.
        self.sort = [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 9, 10, 0]
        self.material = [0, 1, 3, 4, 5, 8, 10, 6, 0, 7, 6, 6, 6, 11, 13, 0]
        self.loss_class = [0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4]
        # By side: its two worst losses, its material, and the weight of the attack on its king.
        self.worst, self.second_worst = [0, 0], [0, 0]
        self.wealth, self.pressure = [0, 0], [0, 0]
        # By side: the worth of its best piece that can be attacked and has nowhere to go.
        self.trapped = [0, 0]

    def paint(self) -> None:
        """Fill `row` from `cells` and `hands`."""
        self.find_threats()
        self._begin(_SLOTS)
        for side in range(2):
            self._describe_king(side)
        for side in range(2):
            self._describe_hand(side)
            self._describe_army(side)
        self._describe_whole()
        # Last, since these matter least if the slots run out.
        for side in range(2):
            for man in range(self.men_count[side]):
                self._describe_neighbours(side, self.men[side][man])

    def _is_in_check(self, side: int) -> bool:
        return self.king[side] != OFF_BOARD and self.attacks[1 - side][self.king[side]] != 0

    def _fewest_leaks(self, side: int) -> int:
        fewest = self.leaks[side][0]
        for kind in range(PAWN, KING):
            fewest = min(fewest, self.leaks[side][kind] if self.hands[side][kind] else 3)
        return fewest

    def _describe_whole(self) -> None:
        lead, gain = self.wealth[0] - self.wealth[1], self.worst[1]
        is_in_check = self._is_in_check(0)
        self.token = self.loss_class[gain]
        self._digit(self.loss_class[self.worst[0]], 5)
        self._digit(self.loss_class[self.second_worst[0]], 3)
        self._digit(is_in_check, 2)
        self._digit(self._fewest_leaks(0) == 0, 2)
        self._digit(self._fewest_leaks(1) == 0, 2)
        self._emit(_STANDOFF)
        if is_in_check:
            self.token = self.least(self.force[1][self.king[0]])
            self._digit(self.bits(self.flights[0]), 4)
            self._grade(self.behind_king[0] != 0, self.behind_king[0] != 0 and self.held[0] != 0)
            self._digit(self.bits(self.held[1] & ~2), 4)
            self._emit(_CHECKER)
        left = self.worst[0] if gain or is_in_check else self.second_worst[0]
        settled = lead + 2 * max(gain - left, -self.second_worst[0])
        self._number(lead / 16.0)
        self._number((lead + 2 * gain) / 16.0)
        self._number(settled / 16.0)
        self._number(2.0 * (lead + 2 * gain) / (abs(lead + 2 * gain) + 12.0))
        self._number(2.0 * settled / (abs(settled) + 12.0))
        self._number(is_in_check)

    def _content(self, side: int, square: int) -> int:
        return 1 + (self.cells[square] >> 4 != side) if self.cells[square] else 0

    def _describe_king(self, side: int) -> None:
        other, king = 1 - side, self.king[side]
        pressure = holes = 0
        for way in range(8):
            square = self.step[side][way][king]
            if square == OFF_BOARD:
                continue
            attack, defence = self.attacks[other][square], self.attacks[side][square] - 1
            pressure += attack
            holes += attack > defence
            self.token = 5 * side + min(way, 8 - way)
            self._digit(self._content(side, square), 3)
            self._digit(attack, 4)
            self._digit(defence, 3)
            self._digit(self.held[other] & ~2 != 0, 2)
            self._emit(_RING)
            square = self.step[side][way][square]
            if square != OFF_BOARD and self.attacks[other][square]:
                self.token = 5 * side + min(way, 8 - way)
                self._digit(self._content(side, square), 3)
                self._digit(self.attacks[other][square] - 1, 3)
                self._digit(self.attacks[side][square], 3)
                self._emit(_OUTER_RING)
        self.pressure[side] = pressure + holes
        officers = 0
        for kind in range(PAWN + 1, KING):
            officers += self.hands[other][kind]
        flights, leaks = self.bits(self.flights[side]), self._fewest_leaks(other)
        self.token = 4 * side + leaks
        self._digit(flights, 4)
        self._digit(holes, 4)
        self._digit((officers + 1) >> 1, 4)
        self._digit(self.hands[other][GOLD], 2)
        self._emit(_SIEGE)
        self._damped(flights)
        self._damped(pressure)
        self._damped(holes)
        self._damped(officers)
        self._damped(holes * officers)
        self._number(leaks == 0)
        self._number(1.0 - leaks / 3.0)
        self._number((8 - self.rank_for(side, king)) / 3.0)

    def _size(self, aim: int) -> int:
        return 2 if aim >> LARGE & 255 else aim & 255 != 0

    def _describe_hand(self, side: int) -> None:
        self.wealth[side] = 0
        for kind in range(PAWN, KING):
            count, mask = self.hands[side][kind], 0x010101 << kind
            self.wealth[side] += count * self.material[kind]
            self._damped(count)
            aim, fork = self.drop_aims[side] & mask, self.drop_forks[side] & mask
            if count:
                self.token = 7 * side + kind - 1
                self._digit(count - 1, 5)
                self._digit((self.pressure[1 - side] + 2) // 3, 4)
                self._emit(_HAND)
            if count or fork:
                self.token = 7 * side + kind - 1
                self._digit(self._size(fork), 3)
                self._digit(self._size(aim), 3)
                self._digit(count, 2)
                self._emit(_DROP)
            can_check = self.risky_checks[side] >> kind & 1 != 0
            if (count and can_check) or not self.leaks[side][kind]:
                self.token = 7 * side + kind - 1
                self._grade(aim >> CHECK != 0, aim >> CHECK != 0 and fork != 0)
                self._digit(self.leaks[side][kind], 4)
                self._digit(count, 2)
                self._emit(_DROP_CHECK)
        held = self.held[side] * 0x010101
        self._number(self._size(self.drop_forks[side] & held) / 2.0)
        self._damped(self.bits((self.drop_aims[side] & held) >> CHECK))
        self._damped(self.invaders[side] * (self.hands[side][BISHOP] + self.hands[side][ROOK] > 0))
        for file in range(9):
            if not self.pawn_files[side] >> file & 1:
                self.token = 9 * side + (8 - file if side else file)
                self._digit(self.hands[side][PAWN], 3)
                self._digit(self.pawn_files[1 - side] >> file & 1, 2)
                self._digit(abs(self.king[1 - side] // 9 - file), 3)
                self._emit(_FILE)

    def _describe_army(self, side: int) -> None:
        worst = second_worst = mobility = forks = checks = promotions = loose = stuck = 0
        self.trapped[side] = 0
        for man in range(self.men_count[side]):
            square = self.men[side][man]
            piece, loss = self.cells[square] & 15, self.loss[square]
            self.wealth[side] += self.material[piece]
            self._describe_place(side, square)
            if piece == KING:
                continue
            self._describe_tactics(side, square)
            second_worst, worst = max(second_worst, min(loss, worst)), max(worst, loss)
            mobility += self.havens[square] * (self.caste[piece] == 3)
            forks |= self.forks[square]
            checks += self.aims[square] >> CHECK != 0
            promotions += self.promotes[square]
            loose += piece > PAWN and not self.attacks[side][square]
            stuck = max(stuck, 0 if self.havens[square] else loss)
        self.worst[side], self.second_worst[side] = worst, second_worst
        self._number(worst / 5.0)
        self._damped(worst)
        self._damped(second_worst)
        self._damped(stuck)
        self._damped(self.trapped[side])
        self._damped(checks)
        self._damped(promotions)
        self._damped(loose)
        self._number(mobility / 12.0)
        self._number(self._size(forks) / 2.0)
        self._number(self.men_count[side] / 6.0 - 3.0)
        self._number(self.invaders[side] / 8.0)

    def _describe_place(self, side: int, square: int) -> None:
        piece, turned = self.cells[square] & 15, 1 - 2 * side
        who, ours, theirs = 11 * side + self.sort[piece], self.king[side], self.king[1 - side]
        self.token = who
        self._digit(80 - square if side else square, 81)
        self._digit((8 - ours // 9 if side else ours // 9) // 3, 3)
        self._emit(_PLACE)
        across, up = abs(square // 9 - theirs // 9), (square % 9 - theirs % 9) * turned
        if max(across, up) <= 4 or self.caste[piece] >= 3:
            self.token = who
            self._digit(up + 4, 13)
            self._digit(across, 7)
            self._emit(_TO_THEIR_KING)
        across, up = abs(square // 9 - ours // 9), (square % 9 - ours % 9) * turned
        if piece != KING and abs(up) <= 3 and across <= (1 if piece == PAWN else 4):
            self.token = who
            self._digit(up + 3, 7)
            self._digit(across, 5)
            self._digit(self.pressure[side] > 1, 2)
            self._emit(_TO_OWN_KING)

    def _describe_tactics(self, side: int, square: int) -> None:
        piece = self.cells[square] & 15
        who, defenders = 11 * side + self.sort[piece], self.attacks[side][square]
        if self.attacks[1 - side][square]:
            self.token = who
            self._digit(self.loss_class[self.loss[square]] - (self.loss[square] > 4), 4)
            self._digit(self.least(self.force[1 - side][square]), 5)
            self._digit(defenders, 2)
            self._digit(self.havens[square], 2)
            self._emit(_DANGER)
            if (distance := self.distance(square, self.king[side])) <= 2:
                self.token = 4 * side + self.caste[piece]
                self._digit(self.least(self.force[1 - side][square]), 4)
                self._digit(self.attacks[1 - side][square] - 1, 3)
                self._digit(defenders - 1, 3)
                self._digit(distance - 1, 2)
                self._emit(_BREACH)
        if hunters := self.harriers(side, square):
            self.token = who
            self._grade(hunters & 1 << PAWN != 0, hunters & 1 != 0)
            self._digit(self.havens[square], 3)
            self._digit(defenders, 2)
            self._emit(_TRAP)
            if not self.havens[square]:
                self.trapped[side] = max(self.trapped[side], self.worth[piece])
        if self.caste[piece] >= 2 or not defenders or self.pinned[square]:
            self.token = who
            self._digit(self.havens[square], 10)
            self._digit(defenders, 2)
            self._digit(self.pinned[square], 3)
            self._emit(_MOBILITY)
        if self.aims[square] or self.promotes[square]:
            self.token = who
            self._digit(self._size(self.aims[square]), 3)
            self._digit(self._size(self.forks[square]), 3)
            self._digit(self.aims[square] >> CHECK, 2)
            self._digit(self.promotes[square], 2)
            self._digit(self.loss[square], 2)
            self._emit(_CHANCE)

    def _describe_neighbours(self, side: int, square: int) -> None:
        """Those ahead of it, aslant on either side, and to one side."""
        piece = self.cells[square] & 15
        for place in range(4):
            way = (place + 7) & 7
            beside = self.step[side][way][square]
            cell = self.cells[beside]
            is_pawn_chain = piece == PAWN and cell == self.cells[square]
            if cell and beside != OFF_BOARD and not is_pawn_chain:
                self.token = 11 * side + self.sort[piece]
                self._digit(11 * (cell >> 4 != side) + self.sort[cell & 15], 22)
                self._digit(min(way, 8 - way), 3)
                self._emit(_PAIR)
