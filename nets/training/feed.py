"""A run's endless batches, made in this process or, where cores can be spared, in others."""

import time
from collections.abc import Generator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from oneply.engines.arena.workers import process_pool
from oneply.nets.encoders import find_encoder
from oneply.nets.training.batches import Lesson, endless_lessons, odds_of
from oneply.nets.training.packing import Table
from oneply.nets.training.tables import Source


class Diet(NamedTuple):
    encoder: str
    sources: Sequence[Source]
    shares: Sequence[float]
    """Of the examples, for each source."""
    batch_size: int
    balances_phases: bool = False
    symmetries: bool = True
    most_moves: int = 0
    """About how many of a position's moves to train on; 0 is all."""

    @property
    def size(self) -> int:
        return sum(source.size() for source in self.sources)


_MAPPED: dict[str, tuple[list[Table], list[float]]] = {}


def _make(job: tuple[Diet, Sequence[int]]) -> tuple[Lesson, float]:
    """A batch, and the processor time that it took."""
    diet, seed = job
    started = time.process_time()
    if (key := repr(diet)) not in _MAPPED:
        _MAPPED.clear()
        tables, weights = _MAPPED[key] = [], []
        for source, share in zip(diet.sources, diet.shares, strict=True):
            tables += (own := source.tables("training"))
            weights += [share * odds for odds in odds_of(own, diet.balances_phases)]
    chance = np.random.default_rng(seed)
    encoder = find_encoder(diet.encoder)
    lessons = endless_lessons(
        encoder, *_MAPPED[key], diet.batch_size, chance, diet.symmetries, diet.most_moves
    )
    return next(lessons), time.process_time() - started


def feed(
    diet: Diet, seed: Sequence[int], first: int, loaders: int
) -> Generator[tuple[Lesson, float], None, None]:
    """Batch n follows from the seed and n alone. Each comes with the processor time that other
    processes spent on it."""
    jobs = ((diet, [*seed, number]) for number in count(first))
    try:
        if loaders:
            with process_pool(loaders) as pool:
                yield from pool.run(_make, jobs, in_order=True)
        yield from ((lesson, 0.0) for lesson, _ in map(_make, jobs))
    finally:
        _MAPPED.clear()  # Windows cannot delete a file that is mapped.
