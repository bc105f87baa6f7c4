"""Worker processes, each with a pipe and a thread of its own.

The workers of ProcessPoolExecutor share one pipe, so it waits for ever if one of them ends in the
middle of sending a result.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

from oneply.engines.errors import WorkerError
from oneply.engines.jobs.player_cache import close_players


def _leave(*signal_details: object) -> NoReturn:
    close_players(at_once=True)
    os._exit(1)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and let neither this worker nor its engines outlive it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _serve(pipe: Connection) -> None:
    _follow_parent()
    # Once the parent has closed its end, an error cannot be sent either.
    with suppress(OSError):
        while True:
            try:
                pipe.send((pipe.recv()(), None))
            except BaseException as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


class ProcessExecutor(ThreadPoolExecutor):
    """A worker starts with its first job. After an error in the `with` block, all are stopped."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._workers: dict[int, tuple[BaseProcess, Connection]] = {}
        self._starting = threading.Lock()
        self._is_stopping = False

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, partial(work, *args, **kwargs))

    def _own_pipe(self) -> Connection:
        with self._starting:
            if self._is_stopping:
                raise WorkerError("the workers have been stopped")
            if (thread := threading.get_ident()) not in self._workers:
                ours, theirs = multiprocessing.Pipe()
                spawn = multiprocessing.get_context("spawn")
                worker = spawn.Process(target=_serve, args=[theirs], daemon=True)
                with theirs:
                    worker.start()
                self._workers[thread] = worker, ours
            return self._workers[thread][1]

    def _call(self, work: Callable[[], Any]) -> Any:
        pipe = self._own_pipe()
        try:
            pipe.send(work)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise WorkerError("a worker process was killed; is memory short?") from None
        if error:
            raise error
        return result

    def __exit__(self, error_type: object, *details: object) -> None:
        with self._starting:
            self._is_stopping = True
        if error_type:
            for worker, _ in self._workers.values():
                worker.terminate()
        self.shutdown(cancel_futures=True)
        for _, pipe in self._workers.values():
            pipe.close()
        for worker, _ in self._workers.values():
            worker.join()
