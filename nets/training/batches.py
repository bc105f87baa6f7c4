"""Drawing batches from tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from oneply.nets.encoders.encoder import Array, Batch, Encoder, NetInputs
from oneply.nets.training.packing import Table
from oneply.nets.training.thinning import odds_of_keeping


class Lesson(NamedTuple):
    inputs: NetInputs
    slots: Array
    """(M,): each move's place among its position's moves."""
    worth: Array
    """(M,), as in Example."""
    chances: Array
    """(N, 3); zeros where the value is not known."""
    odds: Array | None = None
    """(M,): where the moves are a sample, the chance that each had of being in it."""


def _lesson(
    encoder: Encoder,
    picks: Sequence[tuple[Table, Array]],
    chance: np.random.Generator | None = None,
    turns: bool = False,
    most_moves: int = 0,
) -> Lesson:
    parts = []
    for table, indices in picks:
        rows = table.rows[indices]
        counts = rows["count"].astype(np.int64)
        slots = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        parts.append((rows, table.moves.take(np.repeat(rows["first"], counts) + slots), slots))
    rows, moves, slots = (np.concatenate(column) for column in zip(*parts, strict=True))
    owners = np.repeat(np.arange(len(rows)), rows["count"])
    batch = Batch(
        rows["cells"].copy(), rows["extras"].copy(), moves["move"].astype(np.int64), owners
    )
    if chance and turns and encoder.symmetries > 1:
        symmetries = chance.integers(encoder.symmetries, size=len(rows))
        batch = encoder.transformed(batch, symmetries * rows["symmetric"])
    worth, chances = moves["worth"].astype(np.float32), rows["chances"].astype(np.float32)
    if not (chance and most_moves):
        return Lesson(encoder.inputs(batch), slots, worth, chances)
    odds = odds_of_keeping(batch, worth, most_moves)
    kept = chance.random(len(odds), np.float32) < odds
    batch = batch._replace(moves=batch.moves[kept], owners=owners[kept])
    slots = np.arange(len(batch.owners)) - np.searchsorted(batch.owners, batch.owners)
    return Lesson(encoder.inputs(batch), slots, worth[kept], chances, odds[kept])


def odds_of(tables: Sequence[Table], balances_phases: bool) -> list[float]:
    """Each table's share of one source's examples."""
    groups = [table.kind.phase if balances_phases else 0 for table in tables]
    sizes = Counter[int]()
    for group, table in zip(groups, tables, strict=True):
        sizes[group] += len(table.rows)
    return [
        len(x.rows) / sizes[group] / len(sizes) for group, x in zip(groups, tables, strict=True)
    ]


def endless_lessons(
    encoder: Encoder,
    tables: Sequence[Table],
    weights: Sequence[float],
    size: int,
    chance: np.random.Generator,
    symmetries: bool = True,
    most_moves: int = 0,
) -> Iterator[Lesson]:
    """A batch holds one board size."""
    odds = np.array(weights) / sum(weights)
    squares = np.array([table.kind.cells for table in tables])
    while True:
        fitting = odds * (squares == chance.choice(squares, p=odds))
        counts = chance.multinomial(size, fitting / fitting.sum())
        picks = [
            (table, chance.integers(len(table.rows), size=count))
            for table, count in zip(tables, counts, strict=True)
            if count
        ]
        yield _lesson(encoder, picks, chance, symmetries, most_moves)


def fixed_lessons(encoder: Encoder, table: Table, most: int, size: int) -> Iterator[Lesson]:
    """Up to `most` of the table's examples, the same ones every time."""
    indices = np.linspace(0, len(table.rows) - 1, min(most, len(table.rows)), dtype=int)
    for start in range(0, len(indices), size):
        yield _lesson(encoder, [(table, indices[start : start + size])])
