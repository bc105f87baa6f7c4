"""Drawing batches from tables."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from oneply.nets.encoder import Array, Encoder, NnueInputs, PackedBatch, PlaneInputs
from oneply.nets.training.data.move_sampling import odds_of_keeping
from oneply.nets.training.data.tables import SAMPLED_MOVE, Table

Picks = Sequence[tuple[Table, Array]]
"""Tables, and the numbers of some rows of each."""


class Batch(NamedTuple):
    inputs: PlaneInputs | NnueInputs
    slots: Array
    """(M,): each move's place among its position's moves."""
    worth: Array
    """(M,), as in Example."""
    chances: Array
    """(N, 3); zeros where the value is not known."""
    is_scored: Array
    """(N,), as in Example."""
    odds: Array | None = None
    """(M,): where the moves are a sample, the chance that each had of being in it."""


def batch_of(
    encoder: Encoder,
    picks: Picks,
    rng: np.random.Generator | None = None,
    turns: bool = False,
    most_moves: int = 0,
) -> Batch:
    parts = []
    for table, indices in picks:
        rows = table.rows.take(indices)
        counts = rows["count"].astype(np.int64)
        slots = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        parts.append((rows, table.moves.take(np.repeat(rows["first"], counts) + slots), slots))
    rows, moves, slots = (np.concatenate(column) for column in zip(*parts, strict=True))
    owners = np.repeat(np.arange(len(rows)), rows["count"])
    packed = PackedBatch(
        rows["cells"].copy(), rows["extras"].copy(), moves["move"].astype(np.int64), owners
    )
    if rng and turns and encoder.symmetries > 1:
        symmetries = rng.integers(encoder.symmetries, size=len(rows))
        packed = encoder.transformed(packed, symmetries * rows["symmetric"])
    worth, chances = moves["worth"].astype(np.float32), rows["chances"].astype(np.float32)
    is_scored = rows["is_scored"].copy()
    if not (rng and most_moves):
        stored = moves["odds"].astype(np.float32) if moves.dtype == SAMPLED_MOVE else None
        return Batch(encoder.inputs(packed), slots, worth, chances, is_scored, stored)
    odds = odds_of_keeping(packed, worth, most_moves)
    kept = rng.random(len(odds), np.float32) < odds
    packed = packed._replace(moves=packed.moves[kept], owners=owners[kept])
    slots = np.arange(len(packed.owners)) - np.searchsorted(packed.owners, packed.owners)
    return Batch(encoder.inputs(packed), slots, worth[kept], chances, is_scored, odds[kept])


def odds_of(tables: Sequence[Table], balances_phases: bool) -> list[float]:
    """Each table's share of one source's examples."""
    groups = [table.kind.phase if balances_phases else 0 for table in tables]
    sizes = Counter[int]()
    for group, table in zip(groups, tables, strict=True):
        sizes[group] += len(table.rows)
    return [
        len(x.rows) / sizes[group] / len(sizes) for group, x in zip(groups, tables, strict=True)
    ]


def random_picks(
    tables: Sequence[Table],
    weights: Sequence[float],
    size: int,
    rng: np.random.Generator,
    draw: Callable[[int, int], Array] | None = None,
) -> Picks:
    """A batch holds one board size. `draw` picks so many rows of the table with that number."""
    odds = np.array(weights) / sum(weights)
    squares = np.array([table.kind.cells for table in tables])
    fitting = odds * (squares == rng.choice(squares, p=odds))
    counts = rng.multinomial(size, fitting / fitting.sum())
    return [
        (table, draw(number, count) if draw else rng.integers(len(table.rows), size=count))
        for number, (table, count) in enumerate(zip(tables, counts, strict=True))
        if count
    ]


def random_batches(
    encoder: Encoder,
    tables: Sequence[Table],
    weights: Sequence[float],
    size: int,
    rng: np.random.Generator,
    symmetries: bool = True,
    most_moves: int = 0,
) -> Iterator[Batch]:
    while True:
        picks = random_picks(tables, weights, size, rng)
        yield batch_of(encoder, picks, rng, symmetries, most_moves)


def fixed_batches(encoder: Encoder, table: Table, most: int, size: int) -> Iterator[Batch]:
    """Up to `most` of the table's examples, the same ones every time."""
    indices = np.linspace(0, len(table.rows) - 1, min(most, len(table.rows)), dtype=int)
    for start in range(0, len(indices), size):
        yield batch_of(encoder, [(table, indices[start : start + size])])
