"""A teacher's verdicts on positions from records and from its own play, written as a dataset.

Shard n follows from the plan and n alone, so a run resumes by skipping the shards it has.
"""

import json
import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from oneply.engines.arena.openings import random_opening
from oneply.engines.arena.player import RESIGN, Advice, Player
from oneply.engines.arena.workers import Pool
from oneply.engines.atomic import write_atomically
from oneply.engines.errors import IllegalMoveError, InvalidPositionError, PlayerError, RecordError
from oneply.engines.game import Game, Position
from oneply.engines.games import GAMES
from oneply.engines.options import OptionValue
from oneply.engines.records import dataset
from oneply.engines.records.reading import Unparsed
from oneply.engines.records.record import Label, Record, record_line
from oneply.nets.training.targets import preference

GAMES_A_SHARD = 50
_PLAN_FILE = ".plan.json"
_TEMPERATURE = 0.015
_FAILURES_A_SHARD = 10


@dataclass(frozen=True)
class LabelPlan:
    game: str
    rules: Mapping[str, OptionValue]
    teacher: str
    sources: Sequence[str]
    sample: float
    """The share of a record's positions that are labelled."""
    play_on: float
    """The share of records that the teacher plays on."""
    branch: bool
    """Whether it plays on from a random point of the record instead of its end."""
    opening_plies: int
    """A game with no record opens with up to this many random moves."""
    max_plies: int
    noise: float
    """The share of random moves in the teacher's play; nets must learn to punish mistakes."""
    seed: int
    mover: str | None = None
    """Who plays on, if not the teacher. A net's own games are where its mistakes are."""


class Cast(NamedTuple):
    open_teacher: Callable[[], Player]
    open_mover: Callable[[], Player] | None = None


class _Job(NamedTuple):
    plan: LabelPlan
    cast: Cast
    number: int
    games: Sequence[Unparsed | None]


class Shard(NamedTuple):
    number: int
    teacher: str
    records: list[Record]
    complaints: list[str]


def _label(position: Position, advice: Advice) -> Label:
    # GPS Shogi often reports a move that it then improves on; that score is not the position's.
    return Label(position.ply, advice.move, advice.scores if advice.move in advice.scores else {})


def _next_move(
    position: Position, label: Label, noise: float, mover: Player | None, chance: random.Random
) -> str:
    if chance.random() < noise:
        return chance.choice(position.plausible_moves())
    if mover and (move := mover.think(position).move) != RESIGN:
        return move
    if not label.scores:
        return label.move
    worth = [preference(score, position.game.scale) for score in label.scores.values()]
    best = max(worth)
    weights = [math.exp((value - best) / _TEMPERATURE) for value in worth]
    return chance.choices(list(label.scores), weights)[0]


def _label_game(
    plan: LabelPlan, teacher: Player, mover: Player | None, record: Record, chance: random.Random
) -> Record:
    for player in filter(None, (teacher, mover)):
        player.new_game(chance.randrange(2**31))
    positions = list(record.positions())
    plays_on = not record.moves or chance.random() < plan.play_on
    if plays_on and plan.branch:
        del positions[chance.randint(1, len(positions)) :]
    labels = []
    for position in positions[:-1]:
        if chance.random() < plan.sample and len(position.legal_moves) > 1:
            labels.append(_label(position, teacher.think(position)))
    position = positions[-1]
    if not record.moves:
        position = random_opening(position, chance.randint(0, plan.opening_plies), chance)
    result = None if plays_on else record.result
    for _ in range(plan.max_plies if plays_on else 0):
        if position.outcome:
            break
        label = _label(position, teacher.think(position))
        if label.move == RESIGN:
            result = float(position.turn)
            break
        labels.append(label)
        position = position.play(_next_move(position, label, plan.noise, mover, chance))
    return record_line(position, result, tuple(x for x in labels if x.move != RESIGN))


def _label_shard(job: _Job) -> Shard:
    plan = job.plan
    records: list[Record] = []
    complaints: list[str] = []
    failures = 0
    players = ExitStack()

    def open_players() -> tuple[Player, Player | None]:
        players.close()
        teacher = players.enter_context(job.cast.open_teacher())
        return teacher, players.enter_context(
            job.cast.open_mover()
        ) if job.cast.open_mover else None

    with players:
        teacher, mover = open_players()
        for index, source in enumerate(job.games):
            chance = random.Random(f"{plan.seed} {job.number} {index}")
            fresh = Record(plan.game, rules=plan.rules)
            try:
                if record := source.parse(plan.game, complaints.append) if source else fresh:
                    records.append(_label_game(plan, teacher, mover, record, chance))
            except (IllegalMoveError, InvalidPositionError) as error:
                assert source
                source.skip(str(error), complaints.append)
            except PlayerError as error:
                if (failures := failures + 1) >= min(_FAILURES_A_SHARD, len(job.games)):
                    raise
                complaints.append(f"{error}; it was restarted")
                teacher, mover = open_players()
    return Shard(job.number, teacher.name, [x for x in records if x.labels], complaints)


class Labelling:
    def __init__(self, plan: LabelPlan, sources: list[Unparsed], folder: Path) -> None:
        self._plan = plan
        self._folder = folder
        self._sources = random.Random(plan.seed).sample(sources, len(sources))
        self._game: Game = GAMES[plan.game](plan.rules)
        self._claim_folder()

    def _claim_folder(self) -> None:
        plan = {"version": dataset.VERSION, "games": len(self._sources), **asdict(self._plan)}
        plan = json.loads(json.dumps(plan))
        file = self._folder / _PLAN_FILE
        if file.exists():
            try:
                earlier = json.loads(file.read_bytes())
            except ValueError:
                raise RecordError(f"{file} is damaged; choose another --out") from None
            if changed := [key for key in plan if plan[key] != earlier.get(key)]:
                raise RecordError(
                    f"{self._folder} was labelled with other settings ({', '.join(changed)});"
                    " repeat those to resume, or choose another --out"
                )
        elif self._folder.is_file() or any(self._folder.glob("[!.]*")):
            raise RecordError(f"{self._folder} holds other things; choose another --out")
        else:
            write_atomically(file, json.dumps(plan, indent=1).encode())

    def _path(self, number: int) -> Path:
        return self._folder / f"shard-{number:06d}.jsonl.gz"

    def missing_shards(self, games: int) -> list[int]:
        return [n for n in range(math.ceil(games / GAMES_A_SHARD)) if not self._path(n).exists()]

    def _games(self, number: int) -> Sequence[Unparsed | None]:
        indices = range(number * GAMES_A_SHARD, (number + 1) * GAMES_A_SHARD)
        if not self._sources:
            return [None] * GAMES_A_SHARD
        if indices.start < len(self._sources):
            return self._sources[indices.start : indices.stop]
        return [self._sources[index % len(self._sources)] for index in indices]

    def run(self, numbers: Iterable[int], cast: Cast, pool: Pool) -> Iterator[Shard]:
        """Label these shards, and yield each once it is on disk."""
        jobs = (_Job(self._plan, cast, number, self._games(number)) for number in numbers)
        for shard in pool.run(_label_shard, jobs):
            dataset.write_shard(
                self._path(shard.number), self._game.name, shard.teacher, shard.records
            )
            yield shard
