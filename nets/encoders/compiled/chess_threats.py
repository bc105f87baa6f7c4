"""What a board's attack maps say of each piece: its safe squares, its prey, forks and checks.

It is all drawn on the one board. No move is made.
"""

from oneply.nets.encoders.compiled.chess_board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board


class Threats(Board):
    def __init__(self) -> None:
        super().__init__()
        # By square: where its piece can go unharmed, and the exchanges that it wins and loses.
        self.havens = [0] * 64
        self.gain, self.prey, self.loss = [0] * 64, [0] * 64, [0] * 64
        self.hunters = [0] * 64
        # By the taker's square and the target's.
        self.exchanges = [[0] * 64 for _ in range(64)]
        # What a discoverer hides from the slider behind it.
        self.veiled = [0] * 64
        # By side and kind: squares that bear on one target or on two, for three sizes of target.
        self.on_one = [[[0] * 3 for _ in range(6)] for _ in range(2)]
        self.on_two = [[[0] * 3 for _ in range(6)] for _ in range(2)]
        self.safe_reach = [[0] * 6, [0] * 6]
        self.pushes = [0, 0]
        # Pieces that screen something valuable from the other side's slider, or from their own.
        self.shields, self.discoverers, self.discovering_check = 0, 0, 0

    def find_threats(self) -> None:
        self.survey()
        rest = self.occupied
        while rest:
            square = self.lowest(rest)
            rest &= rest - 1
            self.loss[square], self.hunters[square], self.veiled[square] = 0, 0, 0
        self.shields = self.discoverers = self.discovering_check = 0
        for side in range(2):
            self._find_moves(side)
            self._find_screens(side)
        for side in range(2):
            self._find_forks(side)

    def _find_moves(self, side: int) -> None:
        other = 1 - side
        contested = self.twice[other] & ~self.by_kind[side][PAWN]
        self.pushes[side] = lesser = 0
        for kind in range(6):
            if kind in (KNIGHT, ROOK, QUEEN):
                lesser |= self.by_kind[other][kind - 1]
            if kind == ROOK:
                lesser |= self.by_kind[other][KNIGHT]
            # A piece attacks the square that it moves to, unless it is a pawn.
            support = self.attacked[side] if kind == PAWN else self.twice[side] & ~contested
            unsafe = self.guarded[other] if kind == KING else self.attacked[other] & ~support
            self.safe_reach[side][kind] = 0
            rest = self.pieces[side][kind]
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                moves = self.attacks[square] & ~self.occupied
                if kind == PAWN:
                    moves = self._pushes_of(side, square)
                    self.pushes[side] |= moves
                havens = moves & ~unsafe if kind == KING else moves & ~(unsafe | lesser)
                self.havens[square] = havens | self._weigh_captures(side, square, moves)
                self.safe_reach[side][kind] |= self.havens[square]

    def _pushes_of(self, side: int, square: int) -> int:
        moves = self.forward(side, self.bit[square]) & ~self.occupied
        if square >> 3 == (6 if side else 1):
            moves |= self.forward(side, moves) & ~self.occupied
        return moves & self.pin_line[square]

    def _weigh_captures(self, side: int, square: int, quiet: int) -> int:
        """Give those that lose nothing. A gain of -1 means that there are none."""
        rest = self.attacks[square] & self.own[1 - side] & ~self.pieces[1 - side][KING]
        if self.kind[square] == PAWN and square >> 3 == (1 if side else 6):
            rest |= quiet
        if self.kind[square] == KING:
            rest &= ~self.guarded[1 - side]
        self.gain[square], self.prey[square] = -1, 0
        sound = 0
        while rest:
            target = self.lowest(rest)
            rest &= rest - 1
            gain = self.exchanges[square][target] = self.exchange(square, target, side)
            if gain < 0:
                continue
            sound |= self.bit[target]
            if gain and self.occupied & self.bit[target]:
                self.loss[target] = max(self.loss[target], gain)
                self.hunters[target] |= self.bit[square]
            is_legal = side or self.kind[square] == KING or self.answers & self.bit[target] != 0
            if is_legal and gain > self.gain[square]:
                self.gain[square], self.prey[square] = gain, target
        return sound

    def _prize(self, side: int, kind: int, target: int) -> int:
        """What the side's piece of this kind would win by taking on `target`."""
        prize = self.value[self.kind[target]]
        return prize - self.value[kind] if self.attacked[1 - side] & self.bit[target] else prize

    def _find_screens(self, side: int) -> None:
        for direction in range(8):
            rest = self.sliders(side, direction)
            while rest:
                square = self.lowest(rest)
                rest &= rest - 1
                screen = self.rays[direction][square] & self.attacks[square] & self.occupied
                if not screen or screen & (screen - 1):
                    continue
                behind = self.ray(direction, self.lowest(screen), self.occupied)
                behind &= self.own[1 - side]
                prize = self._prize(side, self.kind[square], self.lowest(behind)) if behind else 0
                if prize < 2:
                    continue
                if screen & self.own[1 - side]:
                    self.shields |= screen
                else:
                    self.discoverers |= screen
                    self.veiled[self.lowest(screen)] = max(self.veiled[self.lowest(screen)], prize)
                    if behind & self.pieces[1 - side][KING]:
                        self.discovering_check |= screen

    def _mark(self, side: int, kind: int, squares: int, prize: int, doubly: bool) -> None:
        for size in range(3 if prize >= 5 else min(prize, 2)):
            self.on_two[side][kind][size] |= squares & (
                squares if doubly else self.on_one[side][kind][size]
            )
            self.on_one[side][kind][size] |= squares

    def _find_forks(self, side: int) -> None:
        other = 1 - side
        for kind in range(6):
            for size in range(3):
                self.on_one[side][kind][size] = self.on_two[side][kind][size] = 0
        rest = self.own[other] & ~(self.pieces[other][PAWN] & self.attacked[other])
        while rest:
            target = self.lowest(rest)
            rest &= rest - 1
            # A piece with nowhere to go is as good as two targets.
            is_stuck = not self.havens[target] and PAWN < self.kind[target] < KING
            for kind in range(6):
                prize = self._prize(side, kind, target)
                if prize <= 0 or not self.pieces[side][kind]:
                    continue
                squares = self.empty_reach[other][kind][target]
                if BISHOP <= kind <= QUEEN:
                    squares = self._lines_onto(side, kind, target, prize)
                self._mark(side, kind, squares, prize, is_stuck and prize >= 2 and kind != QUEEN)

    def _lines_onto(self, side: int, kind: int, target: int, prize: int) -> int:
        """Where a slider would bear on the target. Skewers and pins are marked on the way."""
        squares = 0
        for direction in range(1 if kind == BISHOP else 0, 8):
            if kind != QUEEN and (direction & 1) != (kind == BISHOP):
                continue
            line = self.ray(direction, target, self.occupied)
            squares |= line
            if behind := line & self.own[1 - side]:
                second = min(prize, self._prize(side, kind, self.lowest(behind)))
                if second > 0:
                    opposite = self.ray(direction ^ 4, target, self.occupied)
                    self._mark(side, kind, opposite, second, True)
        return squares

    def fork_size(self, side: int, square: int) -> int:
        """0 for none; else 1, 2 or 3 as the lesser target is worth 1, 2 or 5 pawns."""
        forks = 0
        for size in range(3):
            forks += self.havens[square] & self.on_two[side][self.kind[square]][size] != 0
        return forks
