"""Gomoku of any size from the mover's side, with the line patterns of every empty point."""

import numpy as np

from oneply.engines.game import Position
from oneply.engines.games.gomoku import BLACK, GomokuPosition
from oneply.engines.games.gomoku_lines import STRIDE
from oneply.nets.encoders.encoder import Array, Batch, Encoder, Features, Packed
from oneply.nets.encoders.gomoku_patterns import BLOCKED, FIVE, OWN, REACH, TWO, pattern_table

# Cells: 0 is empty, 1 the mover's stone, 2 the opponent's, and then:
_FORBIDDEN_TO_BLACK = 3
# Extras: whether the mover, and the opponent, need exactly five; the same for being Black in renju.
_EXACT, _RESTRICTED = slice(0, 2), slice(2, 4)
_DIGITS = np.array([[0, OWN, BLOCKED, 0], [0, BLOCKED, OWN, 0]], np.uint16)
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_DISTANCES = [distance for distance in range(-REACH, REACH + 1) if distance]
_KINDS = np.arange(TWO, FIVE + 1, dtype=np.uint8)[:, None, None]


def _grid(points: int, size: int) -> Array:
    octets = np.frombuffer(points.to_bytes(STRIDE * STRIDE // 8 + 1, "little"), np.uint8)
    bits = np.unpackbits(octets, count=size * STRIDE, bitorder="little")
    return bits.reshape(size, STRIDE)[:, :size]


def _patterns(batch: Batch) -> Array:
    """(2 sides, 4 directions, side, side, N). The batch comes last to keep numpy's loops long."""
    size, side = len(batch.cells), batch.side
    cells = batch.cells.T.reshape(side, side, size)
    padded = np.full((2, side + 2 * REACH, side + 2 * REACH, size), BLOCKED, np.uint16)
    padded[:, REACH:-REACH, REACH:-REACH] = _DIGITS[:, cells]
    lines = np.zeros((2, 4, side, side, size), np.uint16)
    for direction, (down, across) in enumerate(_DIRECTIONS):
        line = lines[:, direction]
        for distance in reversed(_DISTANCES):
            top, left = REACH + down * distance, REACH + across * distance
            line *= 3
            line += padded[:, top : top + side, left : left + side]
    exact = batch.extras[:, _EXACT].T[:, None, None, None] > 0
    patterns = np.zeros(lines.shape, np.uint8)
    for rule in False, True:
        if (applies := exact == rule).any():
            patterns += pattern_table(rule).take(lines) * applies
    restricted = batch.extras[:, _RESTRICTED].T[:, None, None] > 0
    playable = (cells == 0) | (cells == _FORBIDDEN_TO_BLACK) & ~restricted
    masked: Array = patterns * playable[:, None]
    return masked


class GomokuEncoder(Encoder):
    symmetries = 8
    squares_a_move = 1
    fixed_side = None

    def pack(self, position: Position) -> Packed:
        assert isinstance(position, GomokuPosition)
        game, sides = position.game, (position.turn, 1 - position.turn)
        own, other = (position.stones[side] for side in sides)
        forbidden = position.forbidden
        cells = _grid(own | forbidden, game.size) + 2 * _grid(other | forbidden, game.size)
        exact = [game.needs_exactly_five(side) for side in sides]
        restricted = [game.rule == "renju" and side == BLACK for side in sides]
        return Packed(cells.tobytes(), bytes(exact + restricted))

    def pack_moves(self, position: Position) -> Array:
        assert isinstance(position, GomokuPosition)
        return np.flatnonzero(_grid(position.playable, position.game.size))[:, None] * [1, 1, 0]

    def expand(self, batch: Batch) -> Features:
        size, side = len(batch.cells), batch.side
        patterns = np.ascontiguousarray(np.moveaxis(_patterns(batch), -1, 2))
        patterns = patterns.reshape(2, 4, size, side * side)
        # For each kind of pattern, in how many directions a point makes it.
        counts = (patterns[:, :, None] == _KINDS).view(np.uint8).sum(axis=1, dtype=np.uint8)
        counts = counts.reshape(-1, size, side * side)
        # The constant plane meets the convolutions' zero padding, and so shows them the edge.
        stones = [batch.cells == 1, batch.cells == 2, batch.cells == _FORBIDDEN_TO_BLACK]
        planes = np.empty((size, len(counts) + 12, side * side), np.float32)
        by_plane = planes.swapaxes(0, 1)
        by_plane[:3], by_plane[3], by_plane[12:] = stones, 1, counts
        by_plane[4:12] = patterns.reshape(8, size, -1) * np.float32(0.25)
        spread = np.log1p(counts.sum(axis=2, dtype=np.uint16), dtype="f4") / 2
        totals = np.concatenate([spread, counts.max(axis=2), batch.extras.T], dtype="f4").T
        at_moves = counts.reshape(len(counts), -1).take(
            batch.owners * side**2 + batch.moves[:, 1], 1
        )
        return Features(planes.reshape(size, -1, side, side), totals, at_moves.T)
