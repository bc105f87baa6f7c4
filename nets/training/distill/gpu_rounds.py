"""Rounds that overlap: the workers prepare one, the GPU plays the one before, and the net learns
from the one before that."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from pathlib import Path

from oneply.nets.model_file import read_net
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.training.data.tables import PackSettings, join_packs, without_excluded
from oneply.nets.training.distill.gpu_search import GpuSearch, Kernel
from oneply.nets.training.distill.jobs import BuiltIn, JobResult


def _joined(results: list[JobResult]) -> JobResult:
    """Training draws from a window of many rounds, so nothing is lost by taking them together."""
    return JobResult(
        join_packs(x.pack for x in results),
        results[0].is_labelled,
        any(x.is_from_sources for x in results),
        [complaint for x in results for complaint in x.complaints],
        sum(x.cpu_seconds for x in results),
        [start for x in results for start in x.starts],
    )


class GpuRounds:
    def __init__(
        self,
        kernel: Kernel,
        teacher: BuiltIn,
        packing: PackSettings,
        student: Path,
        run_jobs: Callable[[int], Iterable[JobResult]],
        background: Executor,
    ) -> None:
        """`run_jobs` runs those of the round with so many before it."""
        self._packing, self._student, self._run_jobs = packing, student, run_jobs
        self._background = background
        weights = teacher.read_weights(packing.encoder)
        self._search = GpuSearch(kernel, NnueEvaluator(read_net(student)), teacher.plan, weights)
        self._prepared: Future[list[JobResult]] | None = None
        self.playing: list[JobResult] = []
        """What the workers made of the round that the GPU is playing, the labelled games last."""

    def _prepare(self, number: int) -> list[JobResult]:
        results = list(self._run_jobs(number))
        kinds = ([x for x in results if x.is_labelled == kind] for kind in (False, True))
        return [_joined(kind) for kind in kinds if kind]

    def _start(self, number: int) -> None:
        self.playing = self._prepared.result() if self._prepared else self._prepare(number)
        self._prepared = self._background.submit(self._prepare, number + 1)
        if starts := self.playing[-1].starts:
            self._search.start(NnueEvaluator(read_net(self._student)), starts)

    def results(self, number: int, is_last: Callable[[], bool]) -> Generator[JobResult, None, None]:
        if not self.playing:
            self._start(number)
        (*recorded, result), self.playing = self.playing, []
        played = self._search.finish() if result.starts else ()
        if not is_last():
            self._start(number + 1)
        tables = [without_excluded(table, self._packing) for table in played]
        pack = result.pack._replace(
            tables=[x for x in tables if len(x.rows)], games=len(result.starts)
        )
        yield result._replace(pack=join_packs([result.pack, pack]))
        yield from recorded
