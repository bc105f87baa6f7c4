"""The rounds of a distillation: training on each job's examples as it comes back.

The folder keeps the replay window, the best net, and a checkpoint of the last whole round.
"""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch

from oneply.engines.errors import RecordError
from oneply.engines.jobs.pool import Pool
from oneply.engines.jobs.resume import Plan, check_same
from oneply.engines.records.reading import Complain
from oneply.nets.model_file import Card
from oneply.nets.training.checkpoint import opened_checkpoint, save_checkpoint
from oneply.nets.training.data.batches import Picks, batch_of
from oneply.nets.training.data.tables import GAME
from oneply.nets.training.distill.jobs import JobResult
from oneply.nets.training.distill.patterns import learn_patterns, read_patterns
from oneply.nets.training.distill.window import ReplayWindow
from oneply.nets.training.export import Exporter
from oneply.nets.training.learner import Learner
from oneply.nets.training.run_folder import check_holds_only
from oneply.nets.training.settings import DistillSettings
from oneply.nets.training.trainer import share_of_rate
from oneply.nets.training.validation import Validation

_OWN_FILES = r"round-\d+\.npz|(best-\d+|latest)\.onnx|patterns\.npy"
_EXAMPLES_CHECKED_A_JOB = 256
_STEPS_A_COOLDOWN_ROUND = 500
_SHARE_FOR_PATTERNS = 0.04
_STEPS_BETWEEN_AVERAGES = 10
# A new net's first weights are worthless, so at most this share of its steps is averaged.
_MOST_AVERAGED = 0.2
# A continued net has the full pace from this share of its budget, however long its window.
_FULL_PACE_FROM = 0.2


@dataclass
class History:
    rounds: list[dict[str, Any]] = field(default_factory=list)
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    """Of labelling and training. Matches are not counted."""
    gpu_seconds: float = 0.0
    """The part of `seconds` in which the run had a GPU."""
    steps: int = 0
    games: int = 0
    labels: int = 0
    recorded_moves: int = 0
    rules: list[str] = field(default_factory=list)


class Distillation:
    def __init__(
        self, learner: Learner, settings: DistillSettings, folder: Path, plan: Plan, loaders: Pool
    ) -> None:
        """Resumes if there is a checkpoint. `plan` is whatever must not change in between.
        `loaders` make the batches."""
        self._learner = learner
        self._settings = settings
        self._plan = json.loads(json.dumps(plan))
        self._checkpoint = folder / "distillation.pt"
        self.history = History()
        self.seen_games = np.zeros(0, GAME)
        """The fingerprints of the sources' games that have been used."""
        draws, average = [], None
        if self._checkpoint.exists():
            with opened_checkpoint(self._checkpoint) as state:
                earlier = dict(state["plan"])
            check_same(folder, earlier, plan)
            with opened_checkpoint(self._checkpoint) as state:
                learner.restore(state["learner"])
                self.history = History(**state["history"])
                self.seen_games = state["seen"].numpy().astype(GAME)
                draws, average = state.get("draws", []), state.get("average")
        else:
            check_holds_only(folder, _OWN_FILES)
        self._window = ReplayWindow(folder, settings.window, len(self.history.rounds), draws)
        # One stream, so that the loaders work ahead while a job's results are taken in.
        make = partial(batch_of, learner.network.encoder)
        self._batches = loaders.run(
            make, map(self._picks, count(self.history.steps)), in_order=True
        )
        self._exporter = Exporter(learner.network, settings.net.table_bits)
        self._average = {
            name: x.clone().copy_(average[name] if average else x)
            for name, x in learner.network.state_dict().items()
        }
        self._counted_at = time.monotonic()

    @property
    def share_done(self) -> float:
        budget, history = self._settings.budget, self.history
        return (history.cpu_seconds if budget.core_minutes else history.seconds) / budget.seconds

    @property
    def is_cooling_down(self) -> bool:
        """Labels made at the very end would hardly be trained on."""
        return self.share_done >= 1 - self._settings.cooldown and bool(self._window.tables)

    def _spend(self, cpu_seconds: float) -> None:
        now = time.monotonic()
        self.history.cpu_seconds += cpu_seconds
        self.history.seconds += now - self._counted_at
        if not next(self._learner.network.parameters()).is_cpu:
            self.history.gpu_seconds += now - self._counted_at
        self._counted_at = now

    def patterns(self, encoder: str, tell: Callable[[str], object]) -> Path:
        """The file of the pattern teacher's weights. A run first spends a little on making it."""
        file, start = self._checkpoint.with_name("patterns.npy"), self.share_done

        def spend(cpu_seconds: float) -> float:
            self._spend(cpu_seconds)
            return (self.share_done - start) / _SHARE_FOR_PATTERNS

        if not file.exists():
            tell("The teacher is learning its patterns.")
            learn_patterns(encoder, self._settings.seed, self._settings.workers.cores, spend, file)
            self.save()
        read_patterns(file, encoder)
        return file

    def _picks(self, step: int) -> Picks:
        rng = np.random.default_rng([self._settings.seed, step])
        return self._window.picks(self._settings.batch_size, rng)

    def _add_to_average(self) -> None:
        reach: float = self._settings.average_steps
        if not self._settings.net.parent:
            reach = min(reach, _MOST_AVERAGED * self.history.steps)
        for name, weight in self._learner.network.state_dict().items():
            self._average[name].lerp_(weight, min(1, _STEPS_BETWEEN_AVERAGES / reach))

    def _steps_for(self, examples: int) -> int:
        settings, pace = self._settings, 1.0
        if settings.net.parent:
            # While the window fills, a good net would otherwise learn its first labels by heart.
            fill = (len(self.history.rounds) + 1) / settings.window
            pace = min(1, max(fill, self.share_done / _FULL_PACE_FROM))
        return max(1, round(pace * settings.reuse * examples / settings.batch_size))

    def _train(self, steps: int) -> list[float]:
        history = self.history
        losses, counted = [], time.process_time()
        for _ in range(steps):
            if self.share_done >= 1 and history.steps:
                break
            rate = share_of_rate(history.steps, min(self.share_done, 0.999))
            losses.append(self._learner.step(next(self._batches), rate))
            history.steps += 1
            if history.steps % _STEPS_BETWEEN_AVERAGES == 1:
                self._add_to_average()
            self._spend(time.process_time() - counted)
            counted = time.process_time()
        return losses

    def _take_in(self, result: JobResult) -> int:
        """Gives the number of its examples."""
        history, pack = self.history, result.pack
        self._spend(result.cpu_seconds)
        self._window.add(pack)
        history.rules = sorted(pack.rules.union(history.rules))
        if result.is_from_sources:
            games = [self.seen_games, *(table.games for table in pack.tables)]
            self.seen_games = np.unique(np.concatenate(games))
        examples = sum(len(table.rows) for table in pack.tables)
        if result.is_labelled:
            history.games += pack.games
            history.labels += examples
        else:
            history.recorded_moves += examples
        return examples

    def _entry(self, **losses: list[float]) -> dict[str, Any]:
        history = self.history
        entry = {"round": len(history.rounds) + 1, "games": history.games, "labels": history.labels}
        history.rounds.append(
            entry
            | {name.replace("_", " "): fmean(each) for name, each in losses.items() if each}
            | {"core minutes": history.cpu_seconds / 60}
        )
        return history.rounds[-1]

    def learn_from(self, results: Iterable[JobResult], complain: Complain) -> dict[str, Any]:
        """One round. Gives its entry in the history."""
        settings, learner = self._settings, self._learner
        losses, new_losses = [], []
        for result in results:
            for complaint in result.complaints:
                complain(complaint)
            if not (examples := self._take_in(result)):
                continue
            if result.is_labelled:
                check = Validation(learner.network, result.pack.tables, _EXAMPLES_CHECKED_A_JOB)
                if figures := check.losses():
                    new_losses.append(float(figures.objective(settings.hyper)))
            losses += self._train(self._steps_for(examples))
            if self.is_cooling_down:
                break
        if not self._window.tables:
            raise RecordError("the games had no position to learn from")
        self._window.close_round(len(self.history.rounds) + 1)
        return self._entry(loss=losses, new_loss=new_losses)

    def cool_down(self) -> dict[str, Any]:
        """One round with no new games."""
        return self._entry(loss=self._train(_STEPS_A_COOLDOWN_ROUND))

    def export(self, card: Card, path: Path) -> None:
        self._exporter.write(card, path, self._average)

    def save(self) -> None:
        state = {"plan": self._plan, "history": asdict(self.history), "draws": self._window.draws}
        seen = torch.from_numpy(self.seen_games.astype(np.int64))
        tensors = {"learner": self._learner.state(), "average": self._average, "seen": seen}
        save_checkpoint(self._checkpoint, state | tensors)
