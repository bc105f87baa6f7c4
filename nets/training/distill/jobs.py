"""A round's jobs. Each turns a few games into packed examples, wherever it runs."""

import json
import os
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

from oneply.engines.arena.player import Player
from oneply.engines.game import Game
from oneply.engines.jobs.pool import SharedFile
from oneply.engines.records.reading import Complain, Unparsed
from oneply.engines.records.record import Record
from oneply.nets.model_file import read_net
from oneply.nets.training.data.tables import (
    PackedGames,
    PackSettings,
    join_packs,
    pack_record,
    without_excluded,
)
from oneply.nets.training.data.teacher import (
    LabelPlan,
    LabelPlayers,
    ShardJob,
    branched,
    label_shard,
    opened,
)
from oneply.nets.training.distill.patterns import read_patterns
from oneply.nets.training.distill.search import SearchPlan, SearchTeacher
from oneply.nets.training.distill.student import Student
from oneply.nets.training.settings import DistillSettings

# Enough to repay the start of a teacher.
_GAMES_A_JOB = 100

Teacher = Callable[[], Player] | SearchPlan
"""A way to open a player, or the built-in teacher."""


class Job(NamedTuple):
    plan: LabelPlan
    packing: PackSettings
    most_moves: int
    number: int
    games: Sequence[Unparsed | None]
    """None stands for a random opening."""
    teacher: Teacher | None
    """With none, the games are learned as they stand."""
    student: SharedFile | None
    patterns: SharedFile | None


class JobResult(NamedTuple):
    pack: PackedGames
    is_labelled: bool
    is_from_sources: bool
    complaints: list[str]
    cpu_seconds: float


def _cpu_seconds() -> float:
    """With those of the engines that have ended, where the system tells them."""
    return sum(os.times()[:4])


def _each_record(
    job: Job, pack: Callable[[Record], PackedGames], complain: Complain
) -> Iterator[PackedGames]:
    fresh = Record(job.plan.game, rules=job.plan.rules)
    for source in job.games:
        try:
            if record := source.parse(job.plan.game, complain) if source else fresh:
                yield pack(record)
        except ValueError as error:
            if not source:
                raise
            source.skip(str(error), complain)


def _searched(job: Job, search: SearchPlan, complain: Complain) -> Iterator[PackedGames]:
    assert job.student
    plan, rng = job.plan, random.Random(f"{job.plan.seed} {job.number}")
    patterns = read_patterns(job.patterns.path(), job.packing.encoder) if job.patterns else None
    teacher = SearchTeacher(read_net(job.student.path()), search, patterns)

    def pack(record: Record) -> PackedGames:
        start = opened(record, branched(list(record.positions()), plan, rng)[-1], plan, rng)
        table = without_excluded(
            teacher.play(start, rng.getrandbits(64), record.fingerprint), job.packing
        )
        tables = [table] if len(table.rows) else []
        return PackedGames(tables, len(tables), {json.dumps(start.game.rules)}, set(), set())

    return _each_record(job, pack, complain)


def _packs(job: Job, complain: Complain) -> Iterator[PackedGames]:
    if isinstance(job.teacher, SearchPlan):
        return _searched(job, job.teacher, complain)
    net = job.student and job.student.path()
    student = Student(net, job.most_moves, (job.plan.seed, job.number))
    pack = partial(pack_record, job.packing, sample=student.sample)
    if not job.teacher:
        return _each_record(job, pack, complain)
    players = LabelPlayers(job.teacher, lambda: student)
    shard = label_shard(ShardJob(job.plan, players, job.number, job.games))
    for complaint in shard.complaints:
        complain(complaint)
    return map(pack, shard.records)


def run_job(job: Job) -> JobResult:
    started, complaints = _cpu_seconds(), list[str]()
    pack = join_packs(_packs(job, complaints.append))
    kind = bool(job.teacher), any(job.games)
    return JobResult(pack, *kind, complaints, _cpu_seconds() - started)


class RoundPlanner(NamedTuple):
    settings: DistillSettings
    variants: Sequence[Game]
    packing: PackSettings
    teacher: Teacher
    patterns: SharedFile | None
    game_at: Callable[[int], Unparsed]
    """The sources' games, in a random order that repeats for ever."""

    def jobs(self, number: int, student: SharedFile | None) -> Iterator[Job]:
        """Of the round with so many before it."""
        settings, rng = self.settings, random.Random(f"{self.settings.seed} {number}")
        branches = round(settings.branch * settings.games) if settings.sources else 0
        first = number * (branches + settings.recorded_games)
        kinds: list[tuple[Sequence[int | None], Teacher | None]] = [
            (list(repeat(None, settings.games - branches)), self.teacher),
            (range(first, first + branches), self.teacher),
            (range(first + branches, first + branches + settings.recorded_games), None),
        ]
        parts = [
            (places[start : start + _GAMES_A_JOB], teacher)
            for places, teacher in kinds
            for start in range(0, len(places), _GAMES_A_JOB)
        ]
        rng.shuffle(parts)
        for index, (places, teacher) in enumerate(parts, number * len(parts)):
            plan = LabelPlan(
                settings.game,
                rng.choice(self.variants).rules,
                sample=0,
                play_on=1,
                branch=True,
                late=settings.late,
                opening_plies=settings.opening_plies,
                max_plies=settings.max_plies,
                noise=settings.noise,
                seed=settings.seed,
            )
            games = [None if place is None else self.game_at(place) for place in places]
            files = student, self.patterns
            yield Job(plan, self.packing, settings.most_moves, index, games, teacher, *files)
