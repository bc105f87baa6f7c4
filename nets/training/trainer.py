"""One trainer for every game: a time budget, checkpoints, and figures on held-out games."""

import io
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from oneply.engines.atomic import write_atomically
from oneply.engines.errors import ModelError
from oneply.nets.encoders.encoder import Encoder
from oneply.nets.training.batches import endless_lessons, held_out_lessons
from oneply.nets.training.losses import Losses, measure
from oneply.nets.training.muon import Muon
from oneply.nets.training.network import Network
from oneply.nets.training.tables import Source

CHECKPOINT_VERSION = 1
_CHECKPOINT_SECONDS = 60
_WARM_UP_STEPS = 30
_DECAYING_SHARE = 0.7
_ADAM_SHARE_OF_RATE = 0.3
_HELD_OUT_EXAMPLES = 4096


@dataclass(frozen=True)
class Schedule:
    seconds: float
    counts_cpu_time: bool
    """Whether the budget is processor time, which other work on the machine does not use up."""
    batch_size: int
    learning_rate: float
    seed: int


@dataclass
class Progress:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    steps: int = 0
    loss: float = 0.0


class Trainer:
    def __init__(
        self, network: Network, encoder: Encoder, schedule: Schedule, checkpoint: Path
    ) -> None:
        self._network = network
        self._encoder = encoder
        self._schedule = schedule
        self._checkpoint = checkpoint
        self.progress = Progress()
        hidden: list[torch.Tensor] = []
        others: list[torch.Tensor] = []
        for name, weight in network.named_parameters():
            is_hidden = weight.ndim in (2, 4) and "output" not in name
            (hidden if is_hidden else others).append(weight)
        self._muon = Muon(hidden, schedule.learning_rate, weight_decay=0.03)
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)
        if checkpoint.exists():
            self._restore()

    def _restore(self) -> None:
        try:
            state = torch.load(self._checkpoint, weights_only=True)
            if state["version"] != CHECKPOINT_VERSION:
                raise ValueError(f"format {state['version']} needs a newer oneply")
            self._network.load_state_dict(state["network"])
            self._muon.load_state_dict(state["muon"])
            self._adam.load_state_dict(state["adam"])
            self.progress = Progress(**json.loads(state["progress"]))
        except Exception as error:  # torch raises many kinds for a damaged file.
            cause = str(error).partition("\n")[0]
            raise ModelError(f"cannot resume from {self._checkpoint}: {cause}") from None

    def _save(self) -> None:
        state = {
            "version": CHECKPOINT_VERSION,
            "network": self._network.state_dict(),
            "muon": self._muon.state_dict(),
            "adam": self._adam.state_dict(),
            "progress": json.dumps(asdict(self.progress)),
        }
        content = io.BytesIO()
        torch.save(state, content)
        write_atomically(self._checkpoint, content.getvalue())

    @property
    def share_done(self) -> float:
        progress, schedule = self.progress, self._schedule
        spent = progress.cpu_seconds if schedule.counts_cpu_time else progress.seconds
        return min(1.0, spent / schedule.seconds)

    def _step(self, losses: Losses) -> None:
        progress, schedule = self.progress, self._schedule
        loss = losses.objective() / schedule.batch_size
        if not loss.isfinite():
            raise ModelError("training diverged; try a lower learning rate")
        self._network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        progress.steps += 1
        progress.loss += (loss.item() - progress.loss) / min(progress.steps, 200)
        warmth = min(progress.steps / _WARM_UP_STEPS, (1 - self.share_done) / _DECAYING_SHARE, 1)
        for optimiser, share in (self._muon, 1.0), (self._adam, _ADAM_SHARE_OF_RATE):
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * share * warmth
            optimiser.step()

    def run(
        self, sources: Sequence[Source], shares: Sequence[float], report: Callable[[], object]
    ) -> None:
        """Train until the budget is spent, calling `report` after every step."""
        # Tiny activations would otherwise slow some processors a hundredfold.
        torch.set_flush_denormal(True)
        progress, schedule = self.progress, self._schedule
        chance = np.random.default_rng([schedule.seed, progress.steps])
        lessons = endless_lessons(self._encoder, sources, shares, schedule.batch_size, chance)
        saved_at = progress.seconds
        try:
            while self.share_done < 1:
                wall, cpu = time.monotonic(), time.process_time()
                self._step(measure(self._network, next(lessons)))
                progress.seconds += time.monotonic() - wall
                progress.cpu_seconds += time.process_time() - cpu
                if progress.seconds - saved_at > _CHECKPOINT_SECONDS or self.share_done == 1:
                    self._save()
                    saved_at = progress.seconds
                report()
        except KeyboardInterrupt:
            self._save()
            raise

    @torch.no_grad()
    def validate(self, source: Source) -> dict[str, float]:
        """Figures on the source's held-out games; those that it cannot supply are left out."""

        def batches() -> Iterator[Losses]:
            for lesson in held_out_lessons(self._encoder, source, _HELD_OUT_EXAMPLES, 256):
                yield measure(self._network, lesson)

        sums = [torch.stack(column).sum() for column in zip(*batches(), strict=True)]
        if not sums:
            return {}
        total = Losses(*sums)
        ratios = {
            "best move": (total.best_moves, total.with_policy),
            "policy loss": (total.policy, total.with_policy),
            "regret": (total.regret, total.fully_scored),
            "value loss": (total.value, total.with_value),
        }
        figures = {name: round(float(x / count), 4) for name, (x, count) in ratios.items() if count}
        return {"positions": int(max(total.with_policy, total.with_value)), **figures}
