"""The AlphaZero loop: the best net plays itself, a learner trains on the latest games, and it
becomes the best net if it holds its own against it.

The folder keeps each sitting's games as a dataset shard, and a checkpoint of the last whole round.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from oneply.engines.arena.workers import Pool
from oneply.engines.atomic import write_atomically
from oneply.engines.errors import OptionError, RecordError
from oneply.engines.game import Game
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.reading import read_records
from oneply.engines.records.selection import Split
from oneply.nets.model_file import Card
from oneply.nets.training.batches import endless_lessons
from oneply.nets.training.checkpoint import opened_checkpoint, save_checkpoint
from oneply.nets.training.export import Exporter
from oneply.nets.training.learner import Learner
from oneply.nets.training.packing import Pack, Packing, join_packs, pack_record
from oneply.nets.training.selfplay_games import Sitting, Style, play_sitting

GAMES_A_SITTING = 64
_WARM_UP_STEPS = 10
_TEACHER = "self-play"

Judge = Callable[[Path, Path | None, int], tuple[dict[str, float], float]]
"""From a net, a rival and the round: its score against the rival, under "gate", or with no rival
against each baseline. Also the seconds that the games took."""


@dataclass(frozen=True)
class Course:
    style: Style
    games: int
    """A round."""
    window: int
    """The rounds whose games are trained on."""
    reuse: float
    """How many examples are trained on for each new one."""
    batch_size: int
    gate: float
    seed: int


@dataclass
class History:
    rounds: list[dict[str, Any]] = field(default_factory=list)
    """Round 0 is the starting net."""
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    examples: int = 0


def _refuse(complaint: str) -> None:
    raise RecordError(complaint)


class SelfPlay:
    def __init__(
        self, game: Game, learner: Learner, card: Card, course: Course, folder: Path
    ) -> None:
        self._game = game
        self._learner = learner
        self._card = card
        self._course = course
        self._folder = folder
        self._checkpoint = folder / "checkpoint.pt"
        self._window: deque[Pack] = deque(maxlen=course.window)
        self.history = History()
        self.best = folder / "best.onnx"

    def start(self, plan: Mapping[str, object]) -> None:
        """Resume if there is a checkpoint. `plan` is whatever must not change in between."""
        self._plan = dict(plan)
        if self._checkpoint.exists():
            with opened_checkpoint(self._checkpoint) as state:
                if not (changed := [x for x in plan if plan[x] != state["plan"].get(x)]):
                    self._learner.restore(state["learner"])
                    self.history = History(**state["history"])
                    write_atomically(self.best, state["best"].numpy().tobytes())
            if changed:
                raise OptionError(
                    f"{self._folder} was started with other settings ({', '.join(changed)});"
                    " repeat those to resume, or choose another --out"
                )
        self._exporter = Exporter(self._learner.network)
        if not self.history.rounds:
            self._exporter.write(self._card, self.best)
        done = range(1, len(self.history.rounds))
        self._window.extend(map(self._packed, done[-self._course.window :]))

    def _shards(self, number: int) -> list[Path]:
        sittings = range(math.ceil(self._course.games / GAMES_A_SITTING))
        return [self._folder / "games" / f"round-{number:04d}-{x:04d}.jsonl.gz" for x in sittings]

    def _packed(self, number: int) -> Pack:
        packing = Packing(self._card.encoder, split=Split(0, 0))
        records = read_records(self._game.name, self._shards(number), _refuse)
        return join_packs(pack_record(packing, record) for record in records)

    def _play(self, number: int, pool: Pool) -> None:
        course, shards = self._course, self._shards(number)
        with pool.sending(self.best) as net:
            sittings = [
                Sitting(
                    self._game,
                    net,
                    course.style,
                    min(GAMES_A_SITTING, course.games - index * GAMES_A_SITTING),
                    (course.seed, number, index),
                )
                for index, shard in enumerate(shards)
                if not shard.exists()
            ]
            for sitting, records, seconds in pool.run(play_sitting, sittings):
                write_shard(shards[sitting.seed[-1]], self._game.name, _TEACHER, records)
                self.history.cpu_seconds += seconds

    def _train(self, number: int) -> float:
        """The learning rate falls within each round, so that each candidate has settled."""
        started, course = time.process_time(), self._course
        self._window.append(self._packed(number))
        if not (new := sum(len(table.rows) for table in self._window[-1].tables)):
            raise OptionError("the games had no move to learn from; raise --max-plies")
        steps = math.ceil(course.reuse * new / course.batch_size)
        tables = [table for pack in self._window for table in pack.tables]
        lessons = endless_lessons(
            self._learner.network.encoder,
            tables,
            [len(table.rows) for table in tables],
            course.batch_size,
            np.random.default_rng([course.seed, number]),
        )
        losses = [
            self._learner.step(lesson, min((step + 1) / _WARM_UP_STEPS, 1 - step / steps))
            for step, lesson in enumerate(islice(lessons, steps))
        ]
        self.history.examples += steps * course.batch_size
        self.history.cpu_seconds += time.process_time() - started
        return sum(losses) / steps

    def play_round(
        self, pool: Pool, judge: Judge, describe: Callable[[History], Card]
    ) -> dict[str, Any]:
        history, started = self.history, time.monotonic()
        number = len(history.rounds)
        entry: dict[str, Any] = {
            "round": number,
            "games": number * self._course.games,
            "best": True,
        }
        if number:
            self._play(number, pool)
            entry["loss"] = self._train(number)
            candidate = self._folder / "candidate.onnx"
            self._exporter.write(describe(history), candidate)
            scores, seconds = judge(candidate, self.best, number)
            history.cpu_seconds += seconds
            entry |= scores | {"best": scores["gate"] >= self._course.gate}
            candidate.replace(self.best) if entry["best"] else candidate.unlink()
        if entry["best"]:
            entry["scores"], seconds = judge(self.best, None, number)
            history.cpu_seconds += seconds
        history.seconds += time.monotonic() - started
        history.rounds.append(entry | {"core minutes": history.cpu_seconds / 60})
        best = torch.frombuffer(bytearray(self.best.read_bytes()), dtype=torch.uint8)
        state = {"plan": self._plan, "history": asdict(history), "best": best}
        save_checkpoint(self._checkpoint, state | {"learner": self._learner.state()})
        return history.rounds[-1]
