"""Trains the human net on a folder of labels."""

import sys
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from oneply import __version__
from oneply.engines.errors import OptionError, RecordError
from oneply.engines.files.checksums import checksum
from oneply.engines.files.outputs import check_free
from oneply.engines.files.paths import legible
from oneply.engines.jobs.resume import INPUTS, read_plan
from oneply.nets.encoder import Array
from oneply.nets.human import ENCODER
from oneply.nets.model_file import Card
from oneply.nets.training.data.batches import Batch
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames
from oneply.nets.training.distributed import ProcessGroup
from oneply.nets.training.export import Exporter
from oneply.nets.training.human.batches import FIRST_PLY, Examples
from oneply.nets.training.human.labels import (
    NOT_PLAYED,
    PLAN_FILE,
    SHARDS,
    join_labels,
    read_labels,
)
from oneply.nets.training.human.settings import HumanTrainSettings
from oneply.nets.training.learner import Learner
from oneply.nets.training.losses import compute_losses
from oneply.nets.training.run_folder import RunFolder
from oneply.nets.training.start import locked_outputs, new_learner, plan_of_run
from oneply.nets.training.trainer import Schedule, Trainer, run_with_progress_bar

_SHAPE = {"kind": "nnue", "heads": "policy", "channels": 128, "move_width": 96, "blocks": 2}
_MOST_HELD_OUT, _HELD_OUT_A_BATCH = 40_000, 256


def _shards_in(folder: Path) -> list[Path]:
    if not (shards := sorted(folder.glob(SHARDS))) or not (folder / PLAN_FILE).exists():
        raise RecordError(f"{folder} is not a folder that `oneply label-human` wrote")
    return shards


class _Loader(NamedTuple):
    examples: Examples
    rows: Array
    settings: HumanTrainSettings

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def batch_size(self) -> int:
        return self.settings.batch_size

    def batches(
        self, seed: Sequence[int], first: int, loaders: int
    ) -> Generator[tuple[Batch, float], None, None]:
        """Each pass takes the rows in a new order."""
        examples, rows, settings = self
        for step in count(first):
            passes, place = divmod(step, max(1, self.size // self.batch_size))
            if step == first or not place:
                order = np.random.default_rng([settings.seed, 0, passes]).permutation(rows)
            chosen = order[place * self.batch_size :][: self.batch_size]
            rng = np.random.default_rng([settings.seed, 1, step])
            yield examples.drawn(chosen, settings.played_share, settings.most_moves, rng), 0.0


@torch.no_grad()
def _figures(learner: Learner, examples: Examples, rows: Array) -> dict[str, float]:
    """How well the net, and its teacher, predict what people played."""
    rows, sums = rows[:_MOST_HELD_OUT], np.zeros(3)
    for start in range(0, len(rows), _HELD_OUT_A_BATCH):
        batch, matches = examples.as_played(rows[start : start + _HELD_OUT_A_BATCH])
        losses = compute_losses(learner.network, batch)
        sums += [float(losses.best_move.sum()), matches, float(losses.policy.sum())]
    names = "moves matched", "matched by the teacher", "policy loss"
    means = {
        x: round(float(y) / len(rows), 4) for x, y in zip(names, sums, strict=True) if len(rows)
    }
    return means and {"positions": len(rows), **means}


def _train(settings: HumanTrainSettings) -> Card:
    folder = RunFolder(settings.out)
    learner, card = new_learner(settings, torch.device("cpu"), ProcessGroup())
    if card.encoder != ENCODER:
        raise OptionError(f"{settings.net.parent} is not a net that `oneply train-human` made")
    sources = [(legible(x.resolve().name), _shards_in(x)) for x in settings.sources]
    plans = [read_plan(source / PLAN_FILE) for source in settings.sources]
    inputs = [[name, checksum(shards)] for name, shards in sources]
    folder.check(plan := plan_of_run(settings, card) | {INPUTS: inputs})
    labels = join_labels(read_labels(shard) for _, shards in sources for shard in shards)
    is_held_out, is_recorded = (
        labels.games < settings.validation * 2**32,
        labels.played != NOT_PLAYED,
    )
    rows = np.flatnonzero(~is_held_out & (is_recorded | (not settings.recorded_only)))
    if not len(rows):
        raise RecordError("--validation and --recorded-only leave no position to train on")
    folder.record(plan)
    examples = Examples(labels, learner.network.encoder)
    budget = settings.budget
    schedule = Schedule(budget.seconds, bool(budget.core_minutes), patience=0, precision="fp32")
    trainer = Trainer(learner, _Loader(examples, rows, settings), schedule, folder.checkpoint)
    if (progress := trainer.progress).examples:
        print(f"Resuming after {progress.examples:,} examples.", file=sys.stderr)
    run_with_progress_bar(trainer)
    held_out = np.flatnonzero(is_held_out & is_recorded & (labels.plies >= FIRST_PLY))
    seen = SeenGames(card.provenance)
    held_out = held_out[~seen.include(labels.games[held_out])]
    teachers = sorted({name for x in plans for name in x["teachers"]})
    data = {
        "name": " and ".join(name for name, _ in sources),
        "teachers": teachers,
        "examples": len(rows),
        "share": 1,
    }
    run: dict[str, Any] = {
        "oneply": __version__,
        "core minutes": round(progress.cpu_seconds / 60, 1),
        "core minutes of labelling": round(sum(x["core_seconds"] for x in plans) / 60, 1),
        "examples seen": progress.examples,
        "batch size": settings.batch_size,
        "learning rate": settings.hyper.learning_rate,
        "played share": settings.played_share,
        "data": [data | {"held out": _figures(learner, examples, held_out)}],
        SEEN_GAMES: seen.filter_of_new(labels.games[rows]),
    }
    card = card._replace(provenance=[*card.provenance, run])
    Exporter(learner.network, table_bits=8).write(card, settings.out)
    folder.remove()
    return card


def train_human(settings: HumanTrainSettings) -> Card:
    """Writes the net, and gives its card."""
    if not settings.net.parent:
        net = replace(settings.net, shape=_SHAPE | dict(settings.net.shape), encoder=ENCODER)
        settings = replace(settings, net=net)
    torch.set_num_threads(settings.workers.cores)
    with locked_outputs(settings, settings.sources):
        check_free(settings.out, settings.overwrite)
        return _train(settings)
