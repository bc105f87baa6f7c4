"""A whole training run: from its settings to a net file and a report."""

import json
import math
import sys
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from oneply import __version__
from oneply.engines.files.outputs import check_free
from oneply.engines.files.paths import legible
from oneply.engines.jobs.resume import FILES, INPUTS
from oneply.engines.records.checksums import input_checksums
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import Card
from oneply.nets.training.data.cache import Source
from oneply.nets.training.data.held_out import held_out_tables, training_games
from oneply.nets.training.data.labelling import has_untraced_lines
from oneply.nets.training.data.loader import DataMix
from oneply.nets.training.data.seen_games import SEEN_GAMES, SEEN_POSITIONS, SeenGames
from oneply.nets.training.data.sources import load_sources
from oneply.nets.training.devices import find_device
from oneply.nets.training.distributed import ProcessGroup, joined_group
from oneply.nets.training.export import Exporter
from oneply.nets.training.learner import Learner
from oneply.nets.training.report import write_training_report
from oneply.nets.training.run_folder import RunFolder, folder_of, report_of
from oneply.nets.training.settings import USUAL_MOST_MOVES, TrainSettings
from oneply.nets.training.start import locked_outputs, new_learner, plan_of_run
from oneply.nets.training.trainer import Schedule, Trainer, run_with_progress_bar
from oneply.nets.training.validation import Validation

_EXAMPLES_SCORED = 8192
# On a processor, making a batch costs at most about a fifth of learning from it.
_CORES_A_LOADER = 4
_MOST_LOADERS = 12


def share_cores(workers: int, device: torch.device) -> int:
    """Give torch its threads, and say how many cores are left to make batches."""
    loaders = min(
        workers // _CORES_A_LOADER if device.type == "cpu" else workers - 1, _MOST_LOADERS
    )
    torch.set_num_threads(max(1, workers - loaders))
    return loaders


def mix_of(settings: TrainSettings, card: Card, sources: list[Source]) -> DataMix:
    shares = settings.share or [source.size() for source in sources]
    usual_moves = USUAL_MOST_MOVES if find_encoder(card.encoder).is_nnue else 0
    return DataMix(
        card.encoder,
        sources,
        shares,
        settings.batch_size,
        settings.balance_phases,
        settings.symmetries,
        usual_moves if settings.most_moves is None else settings.most_moves,
    )


def _doubt(settings: TrainSettings, folder: RunFolder) -> str:
    """Why the run cannot tell which games it has seen, if it cannot."""
    if folder.is_unchecked:
        return "the run resumed from a checkpoint that did not record its settings or its data"
    for source in filter(has_untraced_lines, settings.sources):
        return f"{legible(source.resolve().name)} does not record which games were played on"
    return ""


def _account(
    settings: TrainSettings,
    learner: Learner,
    mix: DataMix,
    trainer: Trainer,
    seen: SeenGames,
    doubt: str,
) -> tuple[dict[str, Any], list[Validation]]:
    """The run as the card tells it, and each source's validation."""
    data, validations, progress = [], [], trainer.progress
    tests = held_out_tables(mix.sources, "test", seen)
    for source, (checked, share), tested in zip(mix.sources, trainer.held_out, tests, strict=True):
        held_out, test = (
            Validation(learner.network, x, _EXAMPLES_SCORED) for x in (checked, tested)
        )
        validations.append(held_out)
        data.append(
            {
                "name": source.name,
                "teachers": source.about.teachers,
                "games": source.about.games,
                "skipped": source.about.skipped,
                "examples": source.size(),
                "share": round(share / sum(mix.shares), 3),
                "validation" if doubt else "held out": held_out.figures(),
            }
            | ({"test": test.figures()} if settings.split.test else {})
        )
    least = settings.filters.min_count
    filters = asdict(settings.filters.selection) | {"min_count": least > 1 and least}
    best = progress.best_check if settings.patience else None
    optional = {
        "recipe": settings.recipe and legible(Path(settings.recipe).stem),
        "filters": {name: value for name, value in filters.items() if value},
        "stopped early": progress.stopped_early,
        "caveat": doubt,
        "kept the weights at": best and best["examples"] < progress.examples and best["examples"],
    }
    run = {
        "oneply": __version__,
        "core minutes": round(progress.cpu_seconds / 60, 1),
        "examples seen": progress.examples,
        "batch size": settings.batch_size * learner.group.size,
        "learning rate": settings.hyper.learning_rate,
        **{name: value for name, value in optional.items() if value},
        "data": data,
    }
    return run, validations


def _plan(settings: TrainSettings, card: Card, group: ProcessGroup) -> dict[str, Any]:
    out = settings.out
    plan, own = plan_of_run(settings, card), (out, report_of(out), folder_of(out))
    plan[FILES]["--exclude"] = " ".join(x for _, x in input_checksums(settings.exclude, own))
    return plan | {"processes": group.size, INPUTS: input_checksums(settings.sources, own)}


def _schedule(settings: TrainSettings, loaders: int) -> Schedule:
    budget = settings.budget
    return Schedule(
        math.inf if settings.passes and not budget.is_given else budget.seconds,
        bool(budget.core_minutes),
        settings.patience,
        settings.decay,
        settings.seed,
        loaders,
        settings.precision,
        settings.passes or math.inf,
    )


def _train(settings: TrainSettings, device: torch.device, group: ProcessGroup) -> Card | None:
    out = settings.out
    learner, card = new_learner(settings, device, group)
    if not group.is_main:
        group.broadcast(0)  # The main process checks and packs; the others then find it done.
    folder, plan = RunFolder(out), _plan(settings, card, group)
    folder.check(plan)
    checksums = [checksum for _, checksum in plan[INPUTS]]
    sources = load_sources(settings, card, checksums, folder.tables, quiet=not group.is_main)
    if group.is_main:
        group.broadcast(0)
    mix, doubt = mix_of(settings, card, sources), _doubt(settings, folder)
    schedule = _schedule(
        settings, share_cores(max(1, settings.workers.cores // group.size), device)
    )
    seen_key = SEEN_POSITIONS if settings.filters.merge else SEEN_GAMES
    seen = SeenGames(card.provenance, seen_key)
    held_out = held_out_tables(sources, "validation", seen)
    checked = list(zip(held_out, mix.shares, strict=True))
    trainer = Trainer(learner, mix, schedule, folder.checkpoint, checked)
    if group.is_main:
        folder.record(plan)
        if examples := trainer.progress.examples:
            print(f"Resuming {folder.path} after {examples:,} examples.", file=sys.stderr)
    run_with_progress_bar(trainer, quiet=not group.is_main)
    if not group.is_main:
        return None

    inherited = "" if seen.is_complete else "the starting net does not record the games that it saw"
    run, validations = _account(settings, learner, mix, trainer, seen, doubt or inherited)
    if not doubt:
        run[seen_key] = seen.filter_of_new(training_games(sources))
    rules = [*map(json.dumps, card.rules), *(x for source in sources for x in source.about.rules)]
    card = card._replace(
        rules=list(map(json.loads, dict.fromkeys(rules))), provenance=[*card.provenance, run]
    )
    # The net comes last: until it is there, the same command resumes.
    write_training_report(report_of(out), out.name, card, trainer.progress.checks, validations)
    Exporter(learner.network, settings.net.table_bits).write(card, out)
    folder.remove()
    return card


def train(settings: TrainSettings) -> Card | None:
    """Writes the net and its report, and gives its card. Under torchrun only one process does."""
    torch.set_num_threads(1)
    with joined_group(device := find_device(settings.device)) as group, ExitStack() as stack:
        if group.is_main:
            stack.enter_context(locked_outputs(settings, [*settings.sources, *settings.exclude]))
            check_free(settings.out, settings.overwrite)
        return _train(settings, device, group)
