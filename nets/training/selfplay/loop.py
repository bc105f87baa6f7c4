"""The AlphaZero loop: the best net plays itself, a learner trains on the latest games, and it
becomes the best net if it holds its own against it.

The folder keeps each job's games as a dataset shard, and a checkpoint of the last whole round.
"""

import json
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from oneply.engines.errors import OptionError, RecordError
from oneply.engines.files.atomic import write_atomically
from oneply.engines.files.checksums import checksum
from oneply.engines.files.paths import without_folders
from oneply.engines.game import Game
from oneply.engines.jobs.pool import Pool
from oneply.engines.jobs.resume import FILES, Plan, check_same
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.reading import read_records
from oneply.engines.records.record import Record
from oneply.engines.records.selection import Split
from oneply.nets.model_file import Card
from oneply.nets.training.checkpoint import opened_checkpoint, save_checkpoint
from oneply.nets.training.data.batches import random_batches
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames
from oneply.nets.training.data.tables import PackedGames, PackSettings, join_packs, pack_record
from oneply.nets.training.export import Exporter
from oneply.nets.training.gate import Gate
from oneply.nets.training.learner import Learner
from oneply.nets.training.run_folder import check_holds_only
from oneply.nets.training.selfplay.games import GameBatch, play_games
from oneply.nets.training.settings import SelfPlaySettings

GAMES_A_JOB = 64
_WARM_UP_STEPS = 10
_TEACHER = "self-play"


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
        self, game: Game, learner: Learner, card: Card, settings: SelfPlaySettings, folder: Path
    ) -> None:
        self._game = game
        self._learner = learner
        self._card = card
        self._settings = settings
        self._folder = folder
        self._checkpoint = folder / "checkpoint.pt"
        self._window: deque[PackedGames] = deque(maxlen=settings.window)
        self._seen: set[int] = set()
        self.history = History()
        self.best = folder / "best.onnx"

    def start(self, plan: Plan) -> None:
        """Resume if there is a checkpoint. `plan` is whatever must not change in between."""
        self._plan = json.loads(json.dumps(plan))
        if self._checkpoint.exists():
            with opened_checkpoint(self._checkpoint) as state:
                earlier = dict(state["plan"])
            # Version 0.1 knew the starting net by its whole card.
            if without_folders(earlier.get("net", repr(self._card))) != repr(self._card):
                earlier[FILES] = {"the starting net": "another"}
            check_same(self._folder, earlier, plan)
            with opened_checkpoint(self._checkpoint) as state:
                self._learner.restore(state["learner"])
                self.history = History(**state["history"])
                best = state["best"].numpy().tobytes()
            write_atomically(self.best, best)
        else:
            check_holds_only(self._folder, r"best\.onnx")
        self._exporter = Exporter(self._learner.network, self._settings.net.table_bits)
        if not self.history.rounds:
            self._exporter.write(self._card, self.best)
        done = range(1, len(self.history.rounds))
        for number in done[: -self._settings.window]:
            self._records(number)
        self._window.extend(map(self._packed, done[-self._settings.window :]))

    def has_made(self, net: Path) -> bool:
        """Whether the file is a copy of a net that has been this run's best."""
        if not (self.history.rounds and net.is_file()):
            return False
        return checksum([net]) in {
            checksum([self.best]),
            *(x.get("net") for x in self.history.rounds),
        }

    def _shards(self, number: int) -> list[Path]:
        jobs = range(math.ceil(self._settings.games / GAMES_A_JOB))
        return [self._folder / "games" / f"round-{number:04d}-{x:04d}.jsonl.gz" for x in jobs]

    def _records(self, number: int) -> list[Record]:
        """Of a round, whose games are thereby noted as seen."""
        records = list(read_records(self._game.name, self._shards(number), _refuse))
        self._seen.update(record.fingerprint for record in records)
        return records

    def _packed(self, number: int) -> PackedGames:
        packing = PackSettings(self._card.encoder, split=Split(0, 0))
        return join_packs(pack_record(packing, record) for record in self._records(number))

    def _play(self, number: int, pool: Pool) -> None:
        settings, shards = self._settings, self._shards(number)
        with pool.sending(self.best) as net:
            jobs = [
                GameBatch(
                    self._game,
                    net,
                    settings.search,
                    min(GAMES_A_JOB, settings.games - index * GAMES_A_JOB),
                    (settings.seed, number, index),
                )
                for index, shard in enumerate(shards)
                if not shard.exists()
            ]
            for job, records, seconds in pool.run(play_games, jobs):
                write_shard(shards[job.seed[-1]], self._game.name, _TEACHER, records)
                self.history.cpu_seconds += seconds

    def _train(self, number: int) -> float:
        """The learning rate falls within each round, so that each candidate has settled."""
        started, settings = time.process_time(), self._settings
        self._window.append(self._packed(number))
        if not (new := sum(len(table.rows) for table in self._window[-1].tables)):
            raise OptionError("the games had no move to learn from; raise --max-plies")
        steps = math.ceil(settings.reuse * new / settings.batch_size)
        tables = [table for pack in self._window for table in pack.tables]
        batches = random_batches(
            self._learner.network.encoder,
            tables,
            [len(table.rows) for table in tables],
            settings.batch_size,
            np.random.default_rng([settings.seed, number]),
        )
        losses = [
            self._learner.step(batch, min((step + 1) / _WARM_UP_STEPS, 1 - step / steps))
            for step, batch in enumerate(islice(batches, steps))
        ]
        self.history.examples += steps * settings.batch_size
        self.history.cpu_seconds += time.process_time() - started
        return sum(losses) / steps

    def play_round(
        self, pool: Pool, gate: Gate, describe: Callable[[History], Card]
    ) -> dict[str, Any]:
        history, started = self.history, time.monotonic()
        number = len(history.rounds)
        entry: dict[str, Any] = {
            "round": number,
            "games": number * self._settings.games,
            "best": True,
        }
        if number:
            self._play(number, pool)
            entry["loss"] = self._train(number)
            candidate = self._folder / "candidate.onnx"
            card = describe(history)
            *earlier, run = card.provenance
            run[SEEN_GAMES] = SeenGames(earlier).filter_of_new(list(self._seen))
            self._exporter.write(card, candidate)
            scores, seconds = gate(candidate, self.best, number)
            history.cpu_seconds += seconds
            entry |= scores | {"best": scores["gate"] >= self._settings.gate}
            candidate.replace(self.best) if entry["best"] else candidate.unlink()
        if entry["best"]:
            entry["net"] = checksum([self.best])
            entry["scores"], seconds = gate(self.best, None, number)
            history.cpu_seconds += seconds
        history.seconds += time.monotonic() - started
        history.rounds.append(entry | {"core minutes": history.cpu_seconds / 60})
        best = torch.frombuffer(bytearray(self.best.read_bytes()), dtype=torch.uint8)
        state = {"plan": self._plan, "history": asdict(history), "best": best}
        save_checkpoint(self._checkpoint, state | {"learner": self._learner.state()})
        return history.rounds[-1]
