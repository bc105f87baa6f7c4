"""Running independent jobs in this process, on several cores, or wherever a subclass sends them."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from oneply.engines.jobs.player_cache import close_players
from oneply.engines.jobs.processes import ProcessExecutor

Job = TypeVar("Job")
Result = TypeVar("Result")

_SECONDS_BETWEEN_COUNTS = 5
RECEIVED: dict[str, Path] = {}
"""On a cluster's worker, the files that were sent to it, by name."""


class SharedFile(NamedTuple):
    """A file that jobs can open wherever they run."""

    name: str
    is_sent: bool = False

    def path(self) -> Path:
        return RECEIVED[self.name] if self.is_sent else Path(self.name)


class Pool:
    """With no executor, jobs run in this process."""

    def __init__(self, executor: Executor | None = None, workers: int = 1) -> None:
        self._executor = executor
        self._workers = workers

    def count_workers(self) -> int:
        return self._workers

    @contextmanager
    def sending(self, file: Path) -> Iterator[SharedFile]:
        yield SharedFile(str(file))

    def run(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], in_order: bool = False
    ) -> Iterator[Result]:
        """Results as they finish, or in order. Jobs are drawn lazily, so there may be very many."""
        if self._executor is None:
            yield from map(work, jobs)
            return
        waiting = iter(jobs)
        running: list[Future[Result]] = []
        counted_at, width = -math.inf, 0
        try:
            while True:
                if time.monotonic() - counted_at > _SECONDS_BETWEEN_COUNTS:
                    counted_at, width = time.monotonic(), 2 * max(1, self.count_workers())
                # As one callable, so that Dask does not walk through the job's lists.
                calls = (
                    partial(work, job) for job in islice(waiting, max(0, width - len(running)))
                )
                running += map(self._executor.submit, calls)
                if not running:
                    return
                finished = wait(running[:1] if in_order else running, None, FIRST_COMPLETED).done
                running = [future for future in running if future not in finished]
                yield from (future.result() for future in finished)
        finally:
            for future in running:
                future.cancel()


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def process_pool(workers: int) -> Iterator[Pool]:
    with ProcessExecutor(workers) as executor:
        yield Pool(executor, workers)


@contextmanager
def local_pool(workers: int) -> Iterator[Pool]:
    """A single worker is this process."""
    if workers > 1:
        with process_pool(workers) as pool:
            yield pool
        return
    try:
        yield Pool()
    finally:
        close_players()
