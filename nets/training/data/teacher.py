"""What a teacher does with one shard of games: it scores their positions, and plays them on."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from oneply.engines.arena.openings import random_opening
from oneply.engines.arena.player import RESIGN, Advice, Player
from oneply.engines.errors import OptionError, PlayerError
from oneply.engines.game import Position
from oneply.engines.options import OptionValue
from oneply.engines.records.reading import Complain, Unparsed
from oneply.engines.records.record import Label, Record, record_line
from oneply.nets.training.data.targets import preference

Result = TypeVar("Result")

_TEMPERATURE = 0.015
_FAILURES_A_SHARD = 10
_LATE_PLIES = 20


@dataclass(frozen=True)
class LabelPlan:
    game: str
    rules: Mapping[str, OptionValue] = field(default_factory=dict)
    sample: float = 0.25
    """The share of a record's positions that are labelled."""
    play_on: float = 0.1
    """The share of records that the teacher plays on."""
    branch: bool = False
    """Whether it plays on from a random point of the record instead of its end."""
    late: float = 0.0
    """The share of the branches that start near the end of their record."""
    opening_plies: int = 6
    """A game with no record opens with up to this many random moves."""
    max_plies: int = 200
    noise: float = 0.06
    """The share of random moves in the teacher's play; nets must learn to punish mistakes."""
    seed: int = 0


class LabelPlayers(NamedTuple):
    open_teacher: Callable[[], Player]
    open_mover: Callable[[], Player] | None = None
    """Who plays on, if not the teacher. A net's own games are where its mistakes are."""


class ShardJob(NamedTuple):
    plan: LabelPlan
    openers: LabelPlayers
    number: int
    games: Sequence[Unparsed | None]


class Shard(NamedTuple):
    number: int
    teacher: str
    records: list[Record]
    complaints: list[str]


def _label(position: Position, advice: Advice) -> Label:
    # GPS Shogi often reports a move that it then improves on; that score is not the position's.
    scores = advice.scores if advice.move in advice.scores else {}
    return Label(position.ply, advice.move, scores, policy=advice.policy)


def _next_move(
    position: Position, label: Label, noise: float, mover: Player | None, rng: random.Random
) -> str:
    if rng.random() < noise:
        return rng.choice(position.plausible_moves())
    if mover and (move := mover.think(position).move) != RESIGN:
        return move
    if not label.scores:
        return label.move
    worth = [preference(score, position.game.scale) for score in label.scores.values()]
    best = max(worth)
    weights = [math.exp((value - best) / _TEMPERATURE) for value in worth]
    return rng.choices(list(label.scores), weights)[0]


def branch_ply(record: Record, plan: LabelPlan, rng: random.Random) -> int:
    """How many of a record's moves are kept when play goes on from within it."""
    last = len(record.moves)
    first = last - _LATE_PLIES if plan.late and rng.random() < plan.late else 0
    return rng.randint(max(0, first), last)


def opened(record: Record, position: Position, plan: LabelPlan, rng: random.Random) -> Position:
    """A new game gets a few random moves. A position that was set up is left as it is."""
    plies = 0 if record.moves or record.start else rng.randint(0, plan.opening_plies)
    return random_opening(position, plies, rng)


def label_game(
    plan: LabelPlan, teacher: Player, mover: Player | None, record: Record, rng: random.Random
) -> Record:
    for player in filter(None, (teacher, mover)):
        player.new_game(rng.randrange(2**31))
    positions = list(record.positions())
    plays_on = not record.moves or rng.random() < plan.play_on
    if plays_on and plan.branch:
        positions = positions[: branch_ply(record, plan, rng) + 1]
    sample = [x for x in positions[:-1] if rng.random() < plan.sample and len(x.legal_moves) > 1]
    labels = [_label(*pair) for pair in zip(sample, teacher.think_many(sample), strict=True)]
    position = opened(record, positions[-1], plan, rng)
    result = None if plays_on else record.result
    for _ in range(plan.max_plies if plays_on else 0):
        if position.outcome:
            break
        label = _label(position, teacher.think(position))
        if label.move == RESIGN:
            result = float(position.turn)
            break
        labels.append(label)
        position = position.play(_next_move(position, label, plan.noise, mover, rng))
    line = record_line(position, result, tuple(x for x in labels if x.move != RESIGN))
    is_own_play = not record.moves and not record.start
    return line if is_own_play else line.derived_from(record.fingerprint)


def with_record(
    source: Unparsed | None, plan: LabelPlan, use: Callable[[Record], Result], complain: Complain
) -> Iterator[Result]:
    """What `use` makes of a source's game, if that can be read. None stands for a new game."""
    fresh = Record(plan.game, rules=plan.rules)
    try:
        if record := source.parse(plan.game, complain) if source else fresh:
            yield use(record)
    except ValueError as error:
        # A wrong option would spoil every game alike.
        if not source or isinstance(error, OptionError):
            raise
        source.skip(str(error), complain)


def label_shard(job: ShardJob) -> Shard:
    plan = job.plan
    records: list[Record] = []
    complaints: list[str] = []
    failures = 0
    players = ExitStack()

    def open_players() -> tuple[Player, Player | None]:
        players.close()
        teacher = players.enter_context(job.openers.open_teacher())
        open_mover = job.openers.open_mover
        return teacher, players.enter_context(open_mover()) if open_mover else None

    with players:
        teacher, mover = open_players()
        for index, source in enumerate(job.games):
            rng = random.Random(f"{plan.seed} {job.number} {index}")
            label = partial(label_game, plan, teacher, mover, rng=rng)
            try:
                records += with_record(source, plan, label, complaints.append)
            except PlayerError as error:
                if (failures := failures + 1) >= min(_FAILURES_A_SHARD, len(job.games)):
                    raise
                complaints.append(f"{error}; it was restarted")
                teacher, mover = open_players()
    return Shard(job.number, teacher.name, [x for x in records if x.labels], complaints)
