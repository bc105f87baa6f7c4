"""The dense layers of a net of tokens, a board at a time, as in training/networks/tokens*.py.

`weights` holds the layers in the order of their use: each one's biases, then a row for each input.
"""

import math

from oneply.nets.architecture import LARGEST
from oneply.nets.encoders.encoder import Array

# Where each vector starts in `units`. Each has room for the widest layer that a card may name.
_WIDEST = max(LARGEST.values())
UNITS = 7 * _WIDEST
_INPUT, _BOARD, _SIGNAL, _GATE, _RESULT, _MOVE, _CONTEXT = range(0, UNITS, _WIDEST)


class TokenLayers:
    def __init__(self) -> None:
        self.is_gated = self.blocks = self.inner = self.first_number = self.first_own = 0
        self.softness = self.tilt = 0.0
        self.at = 0
        self.active = [0] * _WIDEST

    def _dense(
        self, weights: Array, units: Array, source: int, size: int, to: int, width: int
    ) -> None:
        """Add the next layer's output to the units at `to`."""
        start, count = self.at + width, 0
        for unit in range(width):
            units[to + unit] += weights[self.at + unit]
        self.at = start + size * width
        for unit in range(size):
            self.active[count] = unit
            count += units[source + unit] != 0
        # Four inputs at a time, since storing the sums costs as much as making them.
        for place in range(0, count - 3, 4):
            i, j = self.active[place], self.active[place + 1]
            k, m = self.active[place + 2], self.active[place + 3]
            a, b, c, d = units[source + i], units[source + j], units[source + k], units[source + m]
            i, j, k, m = start + i * width, start + j * width, start + k * width, start + m * width
            for unit in range(width):
                pair = a * weights[i + unit] + b * weights[j + unit]
                units[to + unit] += pair + (c * weights[k + unit] + d * weights[m + unit])
        for place in range(count - count % 4, count):
            a, i = units[source + self.active[place]], start + self.active[place] * width
            for unit in range(width):
                units[to + unit] += a * weights[i + unit]

    def _clear(self, units: Array, start: int, width: int) -> None:
        for unit in range(start, start + width):
            units[unit] = 0

    def _rectify(self, units: Array, start: int, width: int) -> None:
        for unit in range(start, start + width):
            units[unit] = 0 if units[unit] < 0 else units[unit]

    def _load(self, units: Array, to: int, rows: Array, row: int, first: int) -> None:
        for column in range(first, rows.shape[1]):
            units[to + column - first] = rows[row, column]

    def _judge(self, weights: Array, units: Array, rows: Array, sums: Array, row: int) -> None:
        """Leave what the net makes of a board in _BOARD, and its lead and draw in _RESULT."""
        inner, width, numbers = self.inner, sums.shape[1], rows.shape[1] - self.first_number
        self.at = 0
        self._load(units, _INPUT, rows, row, self.first_number)
        self._load(units, _SIGNAL, sums, row, 0)
        self._clear(units, _BOARD, inner)
        self._clear(units, _RESULT, 2)
        if self.is_gated:
            width //= 2
            self._dense(weights, units, _INPUT, numbers, _BOARD, inner)
            self._rectify(units, _SIGNAL, width)
            for unit in range(_SIGNAL, _SIGNAL + width):
                units[unit] *= units[unit + width]
        else:
            self._dense(weights, units, _INPUT, numbers, _SIGNAL, width)
            self._rectify(units, _SIGNAL, width)
        self._dense(weights, units, _SIGNAL, width, _BOARD, inner)
        self._rectify(units, _BOARD, inner)
        for _ in range(self.blocks):
            self._clear(units, _SIGNAL, inner)
            self._dense(weights, units, _BOARD, inner, _SIGNAL, inner)
            self._rectify(units, _SIGNAL, inner)
            if self.is_gated:
                self._clear(units, _GATE, inner)
                self._dense(weights, units, _BOARD, inner, _GATE, inner)
                for unit in range(inner):
                    units[_SIGNAL + unit] *= units[_GATE + unit]
            for unit in range(inner):
                units[_BOARD + unit] += units[_SIGNAL + unit]
        self._dense(weights, units, _BOARD, inner, _RESULT, 2)
        self._dense(weights, units, _INPUT, numbers, _RESULT, 2)

    def _worth(self, lead: float, draw: float) -> float:
        """Of a move, from the opponent's view of where it leads."""
        peak = max(abs(lead) / 2, draw)
        win, level, loss = (
            math.exp(-lead / 2 - peak),
            math.exp(draw - peak),
            math.exp(lead / 2 - peak),
        )
        return (win + level / 2) / (win + level + loss) - self.tilt * math.asinh(lead)

    def run(
        self,
        weights: Array,
        units: Array,
        rows: Array,
        sums: Array,
        moves: Array,
        move_sums: Array,
        owners: Array,
        logits: Array,
        results: Array,
    ) -> None:
        """`rows` and `sums` have the positions, and then the boards that their moves lead to."""
        size, half, move = results.shape[0], self.inner // 2, 0
        for board in range(size):
            self._judge(weights, units, rows, sums, board)
            results[board, 0], results[board, 2] = units[_RESULT] / 2, -units[_RESULT] / 2
            results[board, 1] = units[_RESULT + 1]
            self._clear(units, _CONTEXT, half)
            self._dense(weights, units, _BOARD, self.inner, _CONTEXT, half)
            after_context = self.at
            while move < moves.shape[0] and owners[move] == board:
                self._judge(weights, units, rows, sums, size + move)
                worth = self._worth(units[_RESULT], units[_RESULT + 1])
                self.at, units[_RESULT] = after_context, 0
                for unit in range(half):
                    units[_MOVE + unit] = units[_CONTEXT + unit] + move_sums[move, unit]
                self._load(units, _INPUT, moves, move, self.first_own)
                self._dense(weights, units, _INPUT, moves.shape[1] - self.first_own, _MOVE, half)
                self._dense(weights, units, _BOARD, self.inner, _MOVE, half)
                self._rectify(units, _MOVE, half)
                self._dense(weights, units, _MOVE, half, _RESULT, 1)
                logits[move] = worth / self.softness + units[_RESULT]
                move += 1
