"""A round's jobs. Each turns a few games into packed examples, wherever it runs."""

import json
import os
import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from oneply.engines.arena.player import Player
from oneply.engines.game import Game
from oneply.engines.jobs.pool import SharedFile
from oneply.engines.records.reading import Complain, Unparsed
from oneply.engines.records.record import Record
from oneply.nets.encoder import Array
from oneply.nets.training.data.exact.teacher import ExactTeacher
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
    branch_ply,
    label_game,
    label_shard,
    opened,
    with_record,
)
from oneply.nets.training.distill.patterns import read_patterns
from oneply.nets.training.distill.search import SearchPlan, SearchTeacher
from oneply.nets.training.distill.student import Student
from oneply.nets.training.settings import DistillSettings

# Enough to repay the start of a teacher.
_GAMES_A_JOB = 100


class BuiltIn(NamedTuple):
    """A teacher that searches in the core."""

    plan: SearchPlan
    follow: float
    """The share of the branches that go on with their game's own moves."""
    weights: SharedFile | None = None
    """With none, it searches with the net itself."""
    read: Callable[[Path, str], Array] = read_patterns
    exact: Callable[[], ExactTeacher] | None = None
    """It takes the games that start in a position that it knows."""


Teacher = Callable[[], Player] | BuiltIn
"""A way to open a player, or a built-in teacher."""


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
    for source in job.games:
        yield from with_record(source, job.plan, pack, complain)


@lru_cache(1)
def _kept_weights(
    read: Callable[[Path, str], Array], file: Path, encoder: str, _changed_at: int
) -> Array:
    return read(file, encoder)


def _searched(
    job: Job, teacher: BuiltIn, student: Student, complain: Complain
) -> Iterator[PackedGames]:
    assert student.evaluator
    plan, rng = job.plan, random.Random(f"{job.plan.seed} {job.number}")
    weights = None
    if teacher.weights:
        file = teacher.weights.path()
        weights = _kept_weights(teacher.read, file, job.packing.encoder, file.stat().st_mtime_ns)
    searcher = SearchTeacher(student.evaluator, teacher.plan, weights)
    exact = teacher.exact() if teacher.exact else None

    def pack(record: Record) -> PackedGames:
        kept = branch_ply(record, plan, rng)
        start = opened(record, record.first_position().play_all(record.moves[:kept]), plan, rng)
        if exact and record.start and not record.moves and exact.knows(start):
            labelled = label_game(plan, exact, student, record, rng)
            return pack_record(job.packing, labelled, student.sample)
        line = record.moves[kept:] if rng.random() < teacher.follow else ()
        played = searcher.play(start, rng.getrandbits(64), record.fingerprint, line)
        table = without_excluded(played, job.packing)
        tables = [table] if len(table.rows) else []
        return PackedGames(tables, len(tables), {json.dumps(start.game.rules)}, set(), set())

    return _each_record(job, pack, complain)


def _packs(job: Job, complain: Complain) -> Iterator[PackedGames]:
    net = job.student and job.student.path()
    student = Student(net, job.most_moves, (job.plan.seed, job.number))
    if isinstance(job.teacher, BuiltIn):
        return _searched(job, job.teacher, student, complain)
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
            yield Job(plan, self.packing, settings.most_moves, index, games, teacher, student)
