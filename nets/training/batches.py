"""Drawing batches from tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from oneply.nets.encoders.encoder import Array, Batch, Encoder, NetInputs, transformed
from oneply.nets.training.tables import Source, Table


class Lesson(NamedTuple):
    inputs: NetInputs
    slots: Array
    """(M,): each move's place among its position's moves."""
    worth: Array
    """(M,), as in Example."""
    chances: Array
    """(N, 3); zeros where the value is not known."""


def _lesson(
    encoder: Encoder, picks: Sequence[tuple[Table, Array]], chance: np.random.Generator | None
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
    if chance and encoder.symmetries > 1:
        symmetries = chance.integers(encoder.symmetries, size=len(rows))
        batch = transformed(batch, symmetries * rows["symmetric"])
    worth, chances = moves["worth"].astype(np.float32), rows["chances"].astype(np.float32)
    return Lesson(encoder.inputs(batch), slots, worth, chances)


def training_size(source: Source) -> int:
    return sum(len(table.rows) for table in source.tables if not table.held_out)


def endless_lessons(
    encoder: Encoder,
    sources: Sequence[Source],
    shares: Sequence[float],
    size: int,
    chance: np.random.Generator,
) -> Iterator[Lesson]:
    """Each source supplies its share of the examples. A batch holds one board size."""
    tables, weights = [], []
    for source, share in zip(sources, shares, strict=True):
        for table in source.tables:
            if not table.held_out:
                tables.append(table)
                weights.append(share * len(table.rows) / training_size(source))
    odds = np.array(weights) / sum(weights)
    squares = np.array([table.rows["cells"].shape[1] for table in tables])
    while True:
        fitting = odds * (squares == chance.choice(squares, p=odds))
        counts = chance.multinomial(size, fitting / fitting.sum())
        picks = [
            (table, chance.integers(len(table.rows), size=count))
            for table, count in zip(tables, counts, strict=True)
            if count
        ]
        yield _lesson(encoder, picks, chance)


def held_out_lessons(encoder: Encoder, source: Source, most: int, size: int) -> Iterator[Lesson]:
    """Up to `most` validation examples of each board size, the same ones every time."""
    for table in source.tables:
        if table.held_out:
            indices = np.linspace(0, len(table.rows) - 1, min(most, len(table.rows)), dtype=int)
            for start in range(0, len(indices), size):
                yield _lesson(encoder, [(table, indices[start : start + size])], None)
