"""One trainer for every game: a time budget, checks on held-out games, and checkpoints."""

import copy
import math
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from oneply.nets.training.checkpoint import opened_checkpoint, save_checkpoint
from oneply.nets.training.devices import bfloat16_is_faster
from oneply.nets.training.feed import Diet, feed
from oneply.nets.training.learner import Learner
from oneply.nets.training.validation import Figures, Validation

_CHECKPOINT_SECONDS = 60
_WARM_UP_STEPS = 30
_DECAYING_SHARE = 0.7
_CHECKS = 16
# With too few games to hold any out, a whole budget would only learn them by heart.
_BLIND_PASSES_A_PATIENCE = 5
_EXAMPLES_A_CHECK = 2048
# A check costs about a third of the training on as many examples.
_LEAST_EXAMPLES_BETWEEN_CHECKS = 3 * _EXAMPLES_A_CHECK


@dataclass(frozen=True)
class Schedule:
    seconds: float
    counts_cpu_time: bool = False
    """Whether the budget is processor time, which other work on the machine does not use up."""
    patience: int = 2
    """Passes over the data with no better check before the run stops; 0 never stops early."""
    decays: bool = True
    seed: int = 0
    loaders: int = 0
    precision: str = "auto"
    passes: float = math.inf
    """A second budget, in passes over the data."""


@dataclass
class Progress:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    steps: int = 0
    examples: int = 0
    loss: float = 0.0
    checks: list[Figures] = field(default_factory=list)
    """Figures on held-out games, with `examples`, `loss` and `training loss`."""
    stopped_early: bool = False

    @property
    def best_check(self) -> Figures | None:
        trained = (x for x in self.checks if x["examples"] and "loss" in x)
        return min(trained, key=lambda check: check["loss"], default=None)


class Trainer:
    def __init__(self, learner: Learner, diet: Diet, schedule: Schedule, checkpoint: Path) -> None:
        self._learner = learner
        self._diet = diet
        self._schedule = schedule
        self._checkpoint = checkpoint
        self._examples_a_pass = diet.size
        is_blind = schedule.patience and not any(x.size("validation") for x in diet.sources)
        passes = _BLIND_PASSES_A_PATIENCE * schedule.patience if is_blind else math.inf
        self._most_examples = passes * diet.size
        self._best_weights: dict[str, Any] = {}
        self.progress = Progress()
        if checkpoint.exists():
            with opened_checkpoint(checkpoint) as state:
                learner.restore(state["learner"])
                self._best_weights, self.progress = state["best"], Progress(**state["progress"])

    def _save(self) -> None:
        if self._learner.team.leads:
            state = {"learner": self._learner.state(), "best": self._best_weights}
            save_checkpoint(self._checkpoint, state | {"progress": asdict(self.progress)})

    @property
    def share_done(self) -> float:
        progress, schedule = self.progress, self._schedule
        spent = progress.cpu_seconds if schedule.counts_cpu_time else progress.seconds
        seen = progress.examples / (schedule.passes * self._examples_a_pass)
        return 1.0 if progress.stopped_early else min(1.0, max(spent / schedule.seconds, seen))

    def _check(self) -> None:
        """Each source counts by its share."""
        progress, diet, network = self.progress, self._diet, self._learner.network
        shares = [
            x if source.size("validation") else 0
            for source, x in zip(diet.sources, diet.shares, strict=True)
        ]
        sums: Figures = {}
        weights: Figures = {}
        for source, share in zip(diet.sources, shares, strict=True):
            most = round(_EXAMPLES_A_CHECK * share / (sum(shares) or 1))
            validation = Validation(network, source.tables("validation"), most)
            if losses := validation.losses():
                loss = float(self._learner.method.objective(losses))
                for name, figure in (validation.figures() | {"loss": loss}).items():
                    sums[name] = sums.get(name, 0) + share * figure
                    weights[name] = weights.get(name, 0) + share
        check = {name: sums[name] / weights[name] for name in sums}
        check |= {"examples": progress.examples} | (
            {"training loss": progress.loss} if progress.steps else {}
        )
        progress.checks.append(check)
        if (best := progress.best_check) is check:
            self._best_weights = copy.deepcopy(network.state_dict())
        elif best and (patience := self._schedule.patience):
            since = progress.examples - best["examples"]
            progress.stopped_early = since >= patience * self._examples_a_pass

    def _is_check_due(self, share_checked: float) -> bool:
        since = self.progress.examples - self.progress.checks[-1]["examples"]
        is_time = self.share_done - share_checked > 1 / _CHECKS
        may_stop = self._schedule.patience and "loss" in self.progress.checks[-1]
        return bool(may_stop and since >= self._examples_a_pass) or (
            is_time and since >= _LEAST_EXAMPLES_BETWEEN_CHECKS
        )

    def _train(self, report: Callable[[], object]) -> None:
        progress, schedule, learner = self.progress, self._schedule, self._learner
        team = learner.team
        seed = schedule.seed, team.rank
        with closing(feed(self._diet, seed, progress.steps, schedule.loaders)) as lessons:
            lesson, _ = next(lessons)
            learner.half_precision = schedule.precision == "bf16" or (
                schedule.precision == "auto" and bfloat16_is_faster(learner.network, lesson)
            )
            saved_at, share_checked = progress.seconds, self.share_done
            while (done := team.leaders(self.share_done)) < 1:
                wall, cpu = time.monotonic(), time.process_time()
                rate = min((progress.steps + 1) / _WARM_UP_STEPS, (1 - done) / _DECAYING_SHARE, 1)
                loss = learner.step(lesson, rate if schedule.decays else 1)
                progress.steps += 1
                progress.examples += self._diet.batch_size * team.size
                progress.loss += (loss - progress.loss) / min(progress.steps, 50)
                lesson, loaders_cpu = next(lessons)
                progress.stopped_early |= progress.examples >= self._most_examples
                if team.leads and self._is_check_due(share_checked):
                    self._check()
                    share_checked = done
                progress.seconds += time.monotonic() - wall
                progress.cpu_seconds += (time.process_time() - cpu + loaders_cpu) * team.size
                if progress.seconds - saved_at > _CHECKPOINT_SECONDS:
                    self._save()
                    saved_at = progress.seconds
                report()

    def run(self, report: Callable[[], object]) -> None:
        """Train until the budget is spent or the checks stop improving. The leader is left with
        the weights of the best check, unless patience is 0. `report` is called after each step."""
        progress, leads = self.progress, self._learner.team.leads
        try:
            if leads and not progress.checks:
                self._check()
            self._train(report)
        except KeyboardInterrupt:
            self._save()
            raise
        if leads and progress.checks[-1]["examples"] != progress.examples:
            self._check()
        self._save()
        if self._best_weights and self._schedule.patience:
            self._learner.network.load_state_dict(self._best_weights)
