"""The tokens of a chess board's tactics: captures, burdened defenders, discoveries and traps.

They are sums over the one board's attack maps and exchange counts. No move is made.
"""

from oneply.nets.encoders.compiled.chess_board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from oneply.nets.encoders.compiled.chess_families import BEST_CAPTURE, CAPTURE, CHANCE, DANGER, TRAP
from oneply.nets.encoders.compiled.chess_threats import Threats


class Tactics(Threats):
    def __init__(self) -> None:
        super().__init__()
        self.worth_class = [0, 1, 2, 3, 3, 3, 4, 4, 4, 4]
        # By side: its best exchange and whose it is, and its two worst losses.
        self.best, self.taker = [0, 0], [0, 0]
        self.worst, self.victim, self.second_worst = [0, 0], [0, 0], [0, 0]
        # By square: the most that would hang without its piece, where, and the most elsewhere.
        self.burden, self.charge, self.second_burden = [0] * 64, [0] * 64, [0] * 64
        # By side and kind: the squares that it would check from.
        self.checking = [[0] * 6, [0] * 6]
        # By side: the best capture, net of what hangs, and what each kind of tactic stands to win.
        self.balance, self.combination = [0, 0], [0, 0]
        self.discovery, self.trap, self.royal_fork = [0, 0], [0, 0], [0, 0]

    def _class_of(self, pawns: int) -> int:
        return self.worth_class[max(0, min(pawns, 9))]

    def find_tactics(self) -> None:
        self.find_threats()
        for side in range(2):
            self._sum_up_exchanges(side)
            self._find_burdens(side)
            self.discovery[side] = self.trap[side] = self.royal_fork[side] = 0
            for kind in range(QUEEN):
                king = self.king[1 - side]
                self.checking[side][kind] = self.reach(1 - side, kind, king, self.occupied)
            self.checking[side][QUEEN] = self.checking[side][BISHOP] | self.checking[side][ROOK]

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

    def _attackers(self, side: int, target: int) -> int:
        rest = self.own[side] & (self.empty_reach[0][QUEEN][target] | self.jumps[target])
        found = 0
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            found |= (self.attacks[square] >> target & 1) * self.bit[square]
        return found

    def _find_burdens(self, side: int) -> None:
        rest = self.own[side]
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            self.burden[square] = self.charge[square] = self.second_burden[square] = 0
        rest = self.own[side] & self.attacked[0] & self.attacked[1] & ~self.pieces[side][KING]
        while rest:
            target = self.lowest(rest)
            rest &= rest - 1
            guards = self._attackers(side, target)
            while guards:
                guard = self.lowest(guards)
                guards &= guards - 1
                stake, without = self.value[self.kind[target]], self.occupied ^ self.bit[guard]
                burden = self._retaken(1 - side, target, stake, without)
                if burden <= self.loss[target]:
                    continue
                lesser = min(burden, self.burden[guard])
                self.second_burden[guard] = max(self.second_burden[guard], lesser)
                if burden > self.burden[guard]:
                    self.burden[guard], self.charge[guard] = burden, target

    def _abandoned(self, side: int, guard: int, traded: int) -> int:
        """What the side's guard leaves hanging once the pieces on `traded` are gone."""
        if not self.burden[guard]:
            return 0
        charge = self.charge[guard]
        if self.bit[charge] & traded or not self._attackers(1 - side, charge) & ~traded:
            return self.second_burden[guard]
        return self.burden[guard]

    def _follow_up(self, side: int, taker: int, prey: int) -> int:
        """What a trade wins elsewhere, by removing a guard or by drawing one away."""
        traded, guards = self.bit[taker] | self.bit[prey], self._attackers(1 - side, prey)
        removed = self._abandoned(1 - side, prey, traded)
        if not guards or guards & (guards - 1):
            return removed
        return max(removed, self._abandoned(1 - side, self.lowest(guards), traded))

    def _left_hanging(self, side: int, taker: int, prey: int) -> int:
        victim = self.victim[side]
        is_met = taker == victim or self.hunters[victim] == self.bit[prey]
        left = self.second_worst[side] if is_met else self.worst[side]
        return max(left, self._abandoned(side, taker, self.bit[taker] | self.bit[prey]))

    def _describe_captures(self, side: int) -> None:
        other, best_token = 1 - side, -1
        self.balance[side], self.combination[side] = -9, 0
        takers = self.own[side]
        while takers:
            taker = self.lowest(takers)
            takers &= takers - 1
            kind = self.kind[taker]
            rest = self.attacks[taker] & self.own[other] & ~self.pieces[other][KING]
            if kind == KING:
                rest &= ~self.guarded[other]
            elif side == 0:
                rest &= self.answers
            while rest:
                prey = self.lowest(rest)
                rest &= rest - 1
                gain, prize = self.exchanges[taker][prey], self.value[self.kind[prey]]
                follow_up = self._follow_up(side, taker, prey) if gain < prize else 0
                by_discovery = self.discovering_check & self.bit[taker] != 0
                checks = by_discovery or self.checking[side][kind] & self.bit[prey] != 0
                if gain + follow_up < -2 and not checks:
                    continue
                self.token = 6 * side + kind
                self._digit(self.kind[prey], 5)
                self._digit(gain + 1, 4)
                self._digit(follow_up, 2)
                self._digit(checks, 2)
                self._emit(CAPTURE)
                if follow_up:
                    self.combination[side] = max(self.combination[side], gain + follow_up)
                left = self._left_hanging(side, taker, prey)
                balance = min(gain + follow_up, prize - (0 if checks else left))
                if balance > self.balance[side]:
                    self.balance[side], self.token = balance, side
                    self._digit(3 + self._class_of(balance) - self._class_of(-balance), 7)
                    self._digit(self._class_of(left), 4)
                    self._digit(gain < prize, 2)
                    self._digit(checks, 2)
                    best_token = self.token
        if best_token >= 0:
            self.token = best_token
            self._emit(BEST_CAPTURE)

    def _discovered(self, side: int, square: int) -> int:
        """What the piece stands to win by stepping out of its slider's way with a threat."""
        kind, prize, havens = self.kind[square], self.veiled[square], self.havens[square]
        moves = havens if kind in (PAWN, KING) else self.attacks[square] & ~self.own[side]
        if self.discovering_check & self.bit[square]:
            won = 3 if moves & self.on_one[side][kind][1] else 1
            for prey in range(KING):
                if self.attacks[square] & self.pieces[1 - side][prey]:
                    won = max(won, self.value[prey])
            return won
        if havens & self.checking[side][kind]:
            return prize
        won = prize - self.value[kind] if moves & self.checking[side][kind] else 0
        if havens & self.on_one[side][kind][1]:
            won = max(won, min(prize, 3))
        if self.gain[square] >= 0 and self.occupied & self.bit[self.prey[square]]:
            won = max(won, min(prize, self.value[self.kind[self.prey[square]]]))
        return max(won, 0)

    def _describe_trap(self, side: int, target: int) -> None:
        """The fewest squares left to the side's officer if it were safely attacked."""
        other, havens, fewest, hunter = 1 - side, self.havens[target], 4, PAWN
        for kind in range(QUEEN):
            rest = self.safe_reach[other][kind] & self.empty_reach[side][kind][target]
            if not rest or self._prize(other, kind, target) < 2:
                continue
            rest &= self.reach(side, kind, target, self.occupied)
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                covered = self.reach(other, kind, square, self.occupied ^ self.bit[target])
                left = min(3, self.count(havens & ~covered & ~self.bit[square]))
                if left < fewest:
                    fewest, hunter = left, kind
        if fewest == 4:
            return
        if not fewest:
            self.trap[other] = max(self.trap[other], self._prize(other, hunter, target))
        self.token = 4 * side + self.kind[target] - KNIGHT
        self._digit(hunter, 4)
        self._digit(fewest, 4)
        self._digit(target >> 3 ^ 7 * side >= 3, 2)
        self._emit(TRAP)

    def _describe_tactics(self, side: int, square: int, fork: int) -> None:
        other, kind, bit = 1 - side, self.kind[square], self.bit[square]
        if self.burden[square] or bit & (self.attacked[other] | self.shields):
            self.token = 6 * side + kind
            self._digit(self._class_of(self.loss[square]), 5)
            self._digit(self.havens[square] != 0, 2)
            self._digit(2 if self.pinner[square] else bit & self.shields != 0, 3)
            self._digit(self.burden[square], 3)
            self._emit(DANGER)
        discovered = self._discovered(side, square) if bit & self.discoverers else -1
        self.discovery[side] = max(self.discovery[side], discovered)
        checks = self.havens[square] & self.checking[side][kind]
        royal = fork > 0 and checks & self.on_two[side][kind][fork - 1] != 0
        self.royal_fork[side] = max(self.royal_fork[side], fork if royal else 0)
        if fork or discovered >= 0 or self.havens[square] & self.on_one[side][kind][1]:
            self.token = 6 * side + kind
            self._grade(discovered >= 0, discovered >= 2)
            self._digit(fork, 4)
            self._grade(checks != 0, royal)
            self._digit(self.loss[square] > 0, 2)
            self._emit(CHANCE)
        if PAWN < kind < KING:
            self._describe_trap(side, square)
