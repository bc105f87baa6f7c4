"""Running independent jobs on several cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def local_pool(workers: int) -> Iterator[Executor | None]:
    """A process pool, or None for a single worker, which is this process."""
    if workers == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor | None
) -> Iterator[Result]:
    """Results as they finish. Jobs are drawn lazily, so there may be very many."""
    if executor is None:
        yield from map(work, jobs)
        return
    waiting = iter(jobs)
    running: set[Future[Result]] = set()
    while True:
        room = 2 * core_count() - len(running)
        running |= {executor.submit(work, job) for job in islice(waiting, room)}
        if not running:
            return
        finished, running = wait(running, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in finished)
