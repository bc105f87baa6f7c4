"""From positions to a net's inputs, in two steps.

`pack` runs once a position and gives a few bytes, seen from the mover's side. `expand` turns a
whole batch of those into features with numpy. Training stores the packed form, so datasets stay
small and a symmetry is just a permutation of squares.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from math import isqrt
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oneply.engines.game import Position

Array = NDArray[Any]


class Packed(NamedTuple):
    cells: bytes
    """One code a square of a square board."""
    extras: bytes = b""
    """What is not on the board, such as pieces in hand."""
    symmetric: bool = True
    """Whether the encoder's symmetries hold for this position."""


class Batch(NamedTuple):
    """N positions of one board size, and their M moves in one list."""

    cells: Array
    """(N, squares), uint8."""
    extras: Array
    """(N, extras), uint8."""
    moves: Array
    """(M, 3): source square, target square and a code of the encoder's own."""
    owners: Array
    """(M,): the position that each move belongs to."""

    @property
    def side(self) -> int:
        return isqrt(self.cells.shape[1])


class Features(NamedTuple):
    planes: Array
    """(N, planes, side, side)."""
    totals: Array
    """(N, totals): numbers that describe the whole position."""
    moves: Array
    """(M, move features)."""


class NetInputs(NamedTuple):
    """The inputs of a net file, by name."""

    planes: Array
    totals: Array
    move_features: Array
    move_squares: Array
    """(M, 1 or 2): each move's squares, counted through the whole batch."""
    move_owners: Array


class Tokens(NamedTuple):
    """The first columns of `totals` are not amounts but tokens: rows of a table in the net.

    A move's features then start with the totals of the position that it leads to.
    """

    slots: int
    vocabulary: int


class Encoder(ABC):
    symmetries: int = 1
    """1, 2 for a left-right mirror, or all 8."""
    squares_a_move: int = 2
    """1 where a move only has a target."""
    fixed_side: int | None
    needed_rules: Mapping[str, object] = MappingProxyType({})
    """Where it does not take the game's default rules, some that it takes."""
    sees_history = False
    tokens: Tokens | None = None
    move_tokens: Tokens | None = None
    """A move's own, which follow those of the position that it leads to and its numbers."""

    @abstractmethod
    def pack(self, position: Position) -> Packed: ...

    @abstractmethod
    def pack_moves(self, position: Position) -> Array:
        """Rows of `Batch.moves`, in the order of `legal_moves`."""

    @abstractmethod
    def expand(self, batch: Batch) -> Features:
        """Planes and totals never depend on `batch.moves`, which is empty for values alone."""

    def seen_from_opposite(self, squares: Array) -> Array:
        """The squares of one side's view, in the other side's."""
        return squares

    def transformed(self, batch: Batch, symmetries: Array) -> Batch:
        """Each position under its own symmetry: 0 is none, and 1 the left-right mirror."""
        sources, targets = permutations(batch.side)
        moves = batch.moves.copy()
        moves[:, :2] = targets[symmetries[batch.owners, None], moves[:, :2]]
        cells = np.take_along_axis(batch.cells, sources[symmetries], axis=1)
        return Batch(cells, batch.extras, moves, batch.owners)

    def batch(self, positions: Sequence[Position], with_moves: bool = True) -> Batch:
        if with_moves and len(positions) == 1:
            # As in play, where each call of numpy's is a part of the move's time worth saving.
            cells, extras = (np.frombuffer(x, np.uint8)[None] for x in self.pack(positions[0])[:2])
            rows = self.pack_moves(positions[0]).astype(np.int64, copy=False)
            return Batch(cells, extras, rows, np.zeros(len(rows), np.int64))
        packed = [self.pack(position) for position in positions]
        moves = [self.pack_moves(position) for position in positions if with_moves]
        cells, extras = (
            np.frombuffer(b"".join(column), np.uint8).reshape(len(packed), len(column[0]))
            for column in ([x.cells for x in packed], [x.extras for x in packed])
        )
        owners = np.repeat(np.arange(len(moves)), [len(rows) for rows in moves] or 0)
        return Batch(cells, extras, np.concatenate([np.empty((0, 3), np.int64), *moves]), owners)

    def inputs(self, batch: Batch) -> NetInputs:
        planes, totals, moves = (np.ascontiguousarray(x, np.float32) for x in self.expand(batch))
        owners = batch.owners.astype(np.int64)
        squares = batch.moves[:, 2 - self.squares_a_move : 2] + owners[:, None] * batch.side**2
        return NetInputs(planes, totals, moves, squares, owners)


@cache
def permutations(side: int) -> tuple[Array, Array]:
    """For each of the eight symmetries, where each square comes from, and where it goes."""
    grid = np.arange(side * side).reshape(side, side)
    turns = [np.rot90(grid, quarter) for quarter in range(4)]
    sources = np.array([image.ravel() for turn in turns for image in (turn, turn[:, ::-1])])
    return sources, sources.argsort(axis=1)


def no_totals(batch: Batch) -> Array:
    return np.zeros((len(batch.cells), 0), np.float32)


def stones_alone(batch: Batch) -> Features:
    """Planes of the cells 1 and 2, for a game where a move is just its square."""
    planes = batch.cells.reshape(-1, 1, batch.side, batch.side) == np.array([1, 2])[:, None, None]
    return Features(planes, no_totals(batch), np.ones((len(batch.moves), 1), np.float32))


def stack_rows(rows: Sequence[Array]) -> Array:
    """Join (k, n) and (n,) arrays into one (n, features) table."""
    return np.concatenate([row[None] if row.ndim == 1 else row for row in rows], dtype="f4").T


def one_hot(values: Array, first: int, last: int) -> Array:
    """(last - first + 1, n)."""
    return np.equal(np.arange(first, last + 1)[:, None], values)
