"""The steps of `oneply train`, apart from its arguments because they import torch."""

import argparse
import json
import shutil
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import torch
from tqdm import tqdm

from oneply import __version__
from oneply.bin.info import describe_run
from oneply.bin.skips import Skips
from oneply.engines.arena.workers import local_pool
from oneply.engines.errors import ModelError, OptionError, RecordError
from oneply.engines.records.reading import read_records
from oneply.nets.architecture import Architecture
from oneply.nets.encoders import find_encoder, newest_encoder
from oneply.nets.model_file import SHIPPED, Card, read_net, shipped_net
from oneply.nets.training.batches import training_size
from oneply.nets.training.export import export_net, import_net
from oneply.nets.training.network import Network
from oneply.nets.training.tables import Packing, Source, load_source
from oneply.nets.training.trainer import Schedule, Trainer


def _check(args: argparse.Namespace) -> None:
    out = args.out.resolve()
    if args.share and len(args.share) != len(args.sources):
        raise OptionError(f"give --share once for each of the {len(args.sources)} sources")
    if out.parent == SHIPPED.resolve():
        raise OptionError(f"{args.out} is among the shipped nets; choose another --out")
    if args.parent and Path(args.parent).resolve() == out:
        raise OptionError(f"{args.out} is the net to continue from; choose another --out")
    if out.exists() and not _is_a_net(out):
        raise OptionError(f"{args.out} exists and is not a net; choose another --out")


def _is_a_net(path: Path) -> bool:
    try:
        read_net(path)
    except ModelError:
        return False
    return True


def _starting_point(args: argparse.Namespace) -> tuple[Network, Card]:
    sizes = {name: getattr(args, name) for name in ("blocks", "channels", "move_width")}
    sizes = {name: size for name, size in sizes.items() if size}
    if args.parent:
        if sizes:
            raise OptionError("a net that is continued keeps its size; drop the size flags")
        path = shipped_net(args.game) if args.parent == "shipped" else Path(args.parent)
        net = read_net(path, args.game)
        return import_net(net), net.card
    architecture, encoder = Architecture(**sizes), newest_encoder(args.game)
    network = Network(args.game, encoder, architecture)
    return network, Card(args.game, encoder, asdict(architecture), [], [])


def _sources(args: argparse.Namespace, card: Card, cache: Path) -> list[Source]:
    encoder = find_encoder(card.encoder)
    with Skips() as skips, local_pool(args.workers) as pool:
        tests = read_records(args.game, args.exclude, skips)
        packed = (encoder.pack(position) for test in tests for position in test.positions())
        packing = Packing(args.game, card.encoder, frozenset(x.cells + x.extras for x in packed))
        with tqdm(desc="Reading", unit=" games") as bar:
            sources = [
                load_source(x, packing, cache, pool, skips, bar.update) for x in args.sources
            ]
    for path, source in zip(args.sources, sources, strict=True):
        if not training_size(source):
            raise RecordError(f"{path} holds no {args.game} positions to train on")
    return sources


def train(args: argparse.Namespace) -> None:
    _check(args)
    torch.set_num_threads(args.workers)
    torch.manual_seed(args.seed)
    network, card = _starting_point(args)
    folder = args.out.with_name(args.out.name + ".run")
    sources = _sources(args, card, folder / "tables")
    shares = args.share or [training_size(source) for source in sources]
    seconds = 60 * (args.core_minutes or args.minutes)
    schedule = Schedule(
        seconds, bool(args.core_minutes), args.batch_size, args.learning_rate, args.seed
    )
    # The budget is left out, so that a run can be resumed with a longer or a shorter one.
    settings = [card, [str(x.resolve()) for x in args.sources], args.batch_size, args.seed]
    checkpoint = folder / f"checkpoint-{sha256(json.dumps(settings).encode()).hexdigest()[:16]}.pt"
    trainer = Trainer(network, find_encoder(card.encoder), schedule, checkpoint)
    progress = trainer.progress

    layout = "Training: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(total=1.0, initial=trainer.share_done, bar_format=layout, mininterval=1) as bar:

        def report() -> None:
            examples = progress.steps * args.batch_size
            bar.set_postfix_str(f"loss {progress.loss:.3f}, {examples:,} examples", refresh=False)
            bar.update(max(0.0, min(trainer.share_done, 1 - 1e-9) - bar.n))

        trainer.run(sources, shares, report)

    data = [
        {
            "name": source.name,
            "teachers": source.teachers,
            "examples": training_size(source),
            "share": round(share / sum(shares), 3),
            "held out": trainer.validate(source),
        }
        for source, share in zip(sources, shares, strict=True)
    ]
    run = {
        "oneply": __version__,
        "core minutes": round(progress.cpu_seconds / 60, 1),
        "examples seen": progress.steps * args.batch_size,
        "batch size": args.batch_size,
        "learning rate": args.learning_rate,
        "data": data,
    }
    rules = {json.dumps(x): x for x in card.rules + [y for x in sources for y in x.rules]}
    card = card._replace(rules=list(rules.values()), provenance=[*card.provenance, run])
    export_net(network, card, args.out)
    shutil.rmtree(folder / "tables")
    checkpoint.unlink()
    if not any(folder.iterdir()):
        folder.rmdir()
    print(describe_run(run))
    print(f"Wrote {args.out}. To play it, set the engine's Model option to {args.out.resolve()}")
