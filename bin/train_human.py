"""Train a chess net that is told a rating, and predicts what a player of that rating plays.

It learns the labels of `oneply label-human`. Stop at any time; the same command resumes.

example: oneply train-human labels --core-minutes 20 --out human.onnx
"""

import argparse
from pathlib import Path

from oneply.bin.flags.common import (
    add_budget,
    add_overwrite,
    add_seed,
    add_workers,
    from_flags,
    take_defaults,
    within,
)
from oneply.bin.flags.net import add_size, add_step, run_fields
from oneply.nets.card_text import describe_run
from oneply.nets.training.human.settings import HumanTrainSettings
from oneply.nets.training.settings import Hyperparameters, require_torch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, share = parser.add_argument, within(float, 0, 1)
    add("sources", nargs="+", type=Path, help="folders that `oneply label-human` wrote")
    add("--out", required=True, type=Path, help="the net file to write")
    add_overwrite(parser)
    add("--from", dest="parent", metavar="NET", help="continue this net file")
    add_budget(parser)
    add("--played-share", type=share, help="of a target, for a person's move (default %(default)s)")
    add("--recorded-only", action="store_true", help="leave out the lines that Maia played")
    add("--validation", type=share, help="share of the games held out (default %(default)s)")
    add("--most-moves", type=within(int, 2), help="sample about so many (default %(default)s)")
    add_size(add)
    add_step(add)
    add_seed(parser)
    add_workers(parser)
    take_defaults(parser, HumanTrainSettings, Hyperparameters)


def run(args: argparse.Namespace) -> None:
    require_torch()
    from oneply.nets.training.human.train import train_human

    # Every move's loss is its cross-entropy alone, since a blunder is as worth predicting as any.
    args.regret_weight = 0.0
    fields = run_fields(args) | {"game": "chess"}
    card = train_human(from_flags(HumanTrainSettings, args, **fields))
    print(describe_run(card.provenance[-1]))
    print(f"Wrote {args.out}. To play it, set the engine's HumanModel option to its path.")
