"""The flags that shape a net and its training, which every training command shares."""

import argparse
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from oneply.bin.flags.common import add_overwrite, from_flags, take_defaults, within, workers_of
from oneply.nets.architecture import HEADS, LARGEST, USUAL_NNUE, Architecture
from oneply.nets.planes import LONGEST_HISTORY
from oneply.nets.training.models import NETWORKS
from oneply.nets.training.settings import Budget, Hyperparameters, NetSettings


def add_size(add: Callable[..., object], **defaults: str) -> None:
    """`defaults` says, for each flag's help, what holds if it is not given."""
    sizes = (
        ("blocks", 1, "blocks in its tower"),
        ("channels", 4, "their width"),
        ("move_width", 4, "move head"),
    )
    for name, least, meaning in sizes:
        default = defaults.get(name, "that of the shipped net")
        flag, kind = f"--{name.replace('_', '-')}", within(int, least, LARGEST[name])
        add(flag, type=kind, help=f"{meaning} (default {default})")


def add_step(add: Callable[..., object]) -> None:
    add("--batch-size", type=within(int, 1, 65536), help="(default %(default)s)")
    add("--learning-rate", type=within(float, 0, 1), help="(default %(default)s)")
    add("--weight-decay", type=within(float, 0, 1), help="(default 0.03; for Adam, L2 of 0)")


def add_net(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument_group("the net").add_argument, Architecture()
    add("--out", type=Path, help="the net file to write (default: named after the game or recipe)")
    add_overwrite(parser)
    add("--from", dest="parent", metavar="NET", help="continue this net file, or `shipped`")
    add("--kind", choices=list(NETWORKS), help="(default nnue; resnet for planes)")
    add_size(
        add,
        blocks=f"{USUAL_NNUE['blocks']}; a resnet's {usual.blocks}",
        channels=f"{USUAL_NNUE['channels']}; a resnet's {usual.channels}",
        move_width=str(usual.move_width),
    )
    add("--layers", help="a plain net's trunk, such as 'conv3:64*4 dense:128'")
    add("--policy-layers", help="the layers of its policy head")
    add("--policy-output", choices=("conv", "dense"), help="the policy's last (default conv)")
    add("--value-layers", help="the layers of its value head")
    add("--result-classes", type=int, choices=(2, 3), help="3 has draws; 2 is one sigmoid")
    add("--table-bits", type=int, choices=(8, 16), help="8 halves an NNUE's file (default 16)")
    add("--encoder", help="what the net is shown (default: the game's fullest)")
    add("--history", type=within(int, 0, LONGEST_HISTORY), help="show it this many past moves")


def add_heads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--heads", choices=HEADS, help="what to teach (default both)")


def add_hyperparameters(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the hyperparameters").add_argument
    add_step(add)
    add("--freeze", action="store_true", help="train only the features that --encoder adds")
    add("--factorize", action="store_true", help="let similar features share what they learn")
    add("--optimiser", choices=("muon", "adam"), help="(default %(default)s)")
    add(
        "--regret-weight",
        type=within(float, 0, 100),
        help="the cost of a blunder (default %(default)g)",
    )
    add(
        "--ranking-weight",
        type=within(float, 0, 100),
        help="how far an NNUE's value alone must find the best move (default %(default)g)",
    )
    add("--value-loss", choices=("cross-entropy", "mse"))
    add("--device", choices=("auto", "cuda", "mps", "cpu"), help="(default %(default)s)")
    take_defaults(parser, Hyperparameters)


def run_fields(args: argparse.Namespace) -> dict[str, object]:
    """The fields of RunSettings that are more than one flag."""
    chosen = {x.name: vars(args).get(x.name) for x in fields(Architecture)}
    shape = {name: value for name, value in chosen.items() if value is not None}
    return {
        "out": args.out or Path(f"{Path(args.recipe).stem if args.recipe else args.game}.onnx"),
        "net": from_flags(NetSettings, args, shape=shape),
        "hyper": from_flags(Hyperparameters, args),
        "budget": from_flags(Budget, args),
        "workers": workers_of(args),
    }
