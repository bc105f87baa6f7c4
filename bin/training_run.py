"""The steps of `oneply train`, apart from its arguments because they import torch."""

import argparse
import json
import math
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from oneply import __version__
from oneply.bin.arguments import budget_of
from oneply.bin.info import describe_run
from oneply.bin.net_flags import how_to_play, output_of, starting_point
from oneply.bin.progress import progress_bar
from oneply.bin.selecting import selection_of
from oneply.bin.training_data import load_sources
from oneply.bin.training_report import write_training_report
from oneply.engines.errors import OptionError
from oneply.engines.paths import legible
from oneply.nets.model_file import Card
from oneply.nets.training.devices import find_device
from oneply.nets.training.export import Exporter, build_network, import_net
from oneply.nets.training.feed import Diet
from oneply.nets.training.learner import Learner, Method
from oneply.nets.training.tables import Source, cache_name
from oneply.nets.training.team import Team, joined_team
from oneply.nets.training.trainer import Progress, Schedule, Trainer
from oneply.nets.training.validation import Validation

_EXAMPLES_SCORED = 8192
# On a processor, making a batch costs at most about a fifth of learning from it.
_CORES_A_LOADER = 4
_MOST_LOADERS = 12


def new_learner(args: argparse.Namespace, device: torch.device, team: Team) -> tuple[Learner, Card]:
    torch.manual_seed(args.seed)
    card, parent = starting_point(args)
    network = import_net(parent._replace(card=card)) if parent else build_network(card)
    method = Method(args.learning_rate, args.optimiser, args.weight_decay, args.value_loss == "mse")
    if args.regret_weight is not None:
        method = replace(method, regret_weight=args.regret_weight)
    return Learner(network.to(device), method, team), card


def share_cores(workers: int, device: torch.device) -> int:
    """Give torch its threads, and say how many cores are left to make batches."""
    loaders = min(
        workers // _CORES_A_LOADER if device.type == "cpu" else workers - 1, _MOST_LOADERS
    )
    torch.set_num_threads(max(1, workers - loaders))
    return loaders


def diet_of(args: argparse.Namespace, card: Card, sources: list[Source]) -> Diet:
    shares = args.share or [source.size() for source in sources]
    return Diet(
        card.encoder,
        sources,
        shares,
        args.batch_size,
        args.balance_phases,
        args.symmetries,
        args.most_moves,
    )


def _with_progress_bar(trainer: Trainer, quiet: bool) -> None:
    layout, progress = "Training: {percentage:3.0f}%|{bar}| {desc}", trainer.progress
    first_step = progress.steps + 1
    with progress_bar(total=1.0, bar_format=layout, disable=quiet) as bar:

        def report() -> None:
            done = trainer.share_done
            left = tqdm.format_interval(progress.seconds * (1 - done) / max(done, 1e-9))
            bar.desc = f"{left} left, loss {progress.loss:.3f}, {progress.examples:,} examples"
            bar.update(max(0.0, min(done, 1 - 1e-9) - bar.n))
            if progress.steps == first_step:
                bar.refresh()

        trainer.run(report)


def _account(
    args: argparse.Namespace, learner: Learner, diet: Diet, progress: Progress
) -> tuple[dict[str, Any], list[Validation]]:
    """The run as the card tells it, and each source's validation."""
    data, validations = [], []
    for source, share in zip(diet.sources, diet.shares, strict=True):
        held_out, test = (
            Validation(learner.network, source.tables(part), _EXAMPLES_SCORED)
            for part in ("validation", "test")
        )
        validations.append(held_out)
        data.append(
            {
                "name": source.name,
                "teachers": source.about.teachers,
                "games": source.about.games,
                "skipped": source.about.skipped,
                "examples": source.size(),
                "share": round(share / sum(diet.shares), 3),
                "held out": held_out.figures(),
            }
            | ({"test": test.figures()} if args.test else {})
        )
    filters = asdict(selection_of(args)) | {"min_count": args.min_count > 1 and args.min_count}
    best = progress.best_check if args.patience else None
    optional = {
        "recipe": args.recipe and legible(Path(args.recipe).stem),
        "filters": {name: value for name, value in filters.items() if value},
        "stopped early": progress.stopped_early,
        "kept the weights at": best and best["examples"] < progress.examples and best["examples"],
    }
    run = {
        "oneply": __version__,
        "core minutes": round(progress.cpu_seconds / 60, 1),
        "examples seen": progress.examples,
        "batch size": args.batch_size * learner.team.size,
        "learning rate": args.learning_rate,
        **{name: value for name, value in optional.items() if value},
        "data": data,
    }
    return run, validations


def _train(args: argparse.Namespace, device: torch.device, team: Team) -> None:
    out = output_of(args)
    if out.exists() and not args.out:
        raise OptionError(f"{out} exists; name it as --out to replace it, or choose another")
    learner, card = new_learner(args, device, team)
    folder = out.with_name(out.name + ".run")
    if not team.leads:
        team.leaders(0)  # The leader packs; the others then find it done.
    sources = load_sources(args, card, folder / "tables", quiet=not team.leads)
    if team.leads:
        team.leaders(0)
    diet = diet_of(args, card, sources)
    loaders = share_cores(max(1, args.workers // team.size), device)
    schedule = Schedule(
        *budget_of(args), args.patience, args.decay, args.seed, loaders, args.precision
    )
    if args.passes:
        is_timed = args.minutes or args.core_minutes
        schedule = replace(
            schedule, passes=args.passes, seconds=schedule.seconds if is_timed else math.inf
        )
    # The budget is left out, so that a run can be resumed with a longer or a shorter one.
    name = cache_name([], card, [x.folder.name for x in sources], args.seed, args.optimiser)
    trainer = Trainer(learner, diet, schedule, checkpoint := folder / f"checkpoint-{name}.pt")
    _with_progress_bar(trainer, quiet=not team.leads)
    if not team.leads:
        return

    run, validations = _account(args, learner, diet, trainer.progress)
    rules = [*map(json.dumps, card.rules), *(x for source in sources for x in source.about.rules)]
    card = card._replace(
        rules=list(map(json.loads, dict.fromkeys(rules))), provenance=[*card.provenance, run]
    )
    Exporter(learner.network).write(card, out)
    report = out.with_name(out.name + ".html")
    write_training_report(report, out.name, card, trainer.progress.checks, validations)
    checkpoint.unlink()
    shutil.rmtree(folder / "tables", ignore_errors=True)
    if not any(folder.iterdir()):
        folder.rmdir()
    print(describe_run(run))
    print(f"Wrote {out}, and its report, {report}.")
    print(how_to_play(args.game, out))


def train(args: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    with joined_team(device := find_device(args.device)) as team:
        _train(args, device, team)
