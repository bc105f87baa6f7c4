"""The flags that shape a net and its training, which `train` and `selfplay` share."""

import argparse
import os
import shlex
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from oneply.bin.arguments import within
from oneply.bin.data_folder import nets_folder
from oneply.bin.extras import missing_extra
from oneply.engines.errors import ModelError, OptionError
from oneply.nets.architecture import HEADS, LARGEST, Architecture
from oneply.nets.encoders import LONGEST_HISTORY, encoders_of, newest_encoder
from oneply.nets.model_file import SHIPPED, Card, NetFile, read_net, shipped_net
from oneply.nets.training.networks import NETWORKS

_TRAIN_EXTRA = ("torch", "onnx", "onnxscript")


def require_torch() -> None:
    if missing := [name for name in _TRAIN_EXTRA if not find_spec(name)]:
        raise missing_extra("train", f"training needs {', '.join(missing)}")
    # Read as torch loads. Threads that spin while they wait make a busy machine far slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def add_net(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument_group("the net").add_argument, Architecture()
    add("--out", type=Path, help="the net file to write (default: named after the game or recipe)")
    add("--from", dest="parent", metavar="NET", help="continue this net file, or `shipped`")
    add("--kind", choices=list(NETWORKS), help=f"(default {usual.kind})")
    add(
        "--blocks",
        type=within(int, 1, LARGEST["blocks"]),
        help=f"blocks in its tower (default {usual.blocks})",
    )
    add(
        "--channels",
        type=within(int, 4, LARGEST["channels"]),
        help=f"their width (default {usual.channels})",
    )
    add(
        "--move-width",
        type=within(int, 4, LARGEST["move_width"]),
        help=f"move head (default {usual.move_width})",
    )
    add("--layers", help="a plain net's trunk, such as 'conv3:64*4 dense:128'")
    add("--policy-layers", help="the layers of its policy head")
    add("--policy-output", choices=("conv", "dense"), help="the policy's last (default conv)")
    add("--value-layers", help="the layers of its value head")
    add("--result-classes", type=int, choices=(2, 3), help="3 has draws; 2 is one sigmoid")
    add("--encoder", help="what the net is shown (default: the game's fullest)")
    add("--history", type=within(int, 0, LONGEST_HISTORY), help="show it this many past moves")


def add_heads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--heads", choices=HEADS, help="what to teach (default both)")


def add_method(parser: argparse.ArgumentParser, batch_size: int) -> None:
    add = parser.add_argument_group("the method").add_argument
    add(
        "--batch-size", type=within(int, 1, 65536), default=batch_size, help="(default %(default)s)"
    )
    add("--learning-rate", type=within(float, 0, 1), default=0.006, help="(default 0.006)")
    add("--optimiser", choices=("muon", "adam"), default="muon", help="(default muon)")
    add("--weight-decay", type=within(float, 0, 1), help="(default 0.03; for Adam, L2 of 0)")
    add("--regret-weight", type=within(float, 0, 100), help="the cost of a blunder (default 3)")
    add("--value-loss", choices=("cross-entropy", "mse"), default="cross-entropy")
    add("--device", choices=("auto", "cuda", "mps", "cpu"), default="auto", help="(default auto)")


def output_of(args: argparse.Namespace) -> Path:
    """A path that a net may be written to with nothing lost."""
    name = Path(args.recipe).stem if args.recipe else args.game
    out: Path = args.out or Path(f"{name}.onnx")
    if out.resolve().parent == SHIPPED.resolve():
        raise OptionError(f"{out} is among the shipped nets; choose another --out")
    if args.parent and Path(args.parent).resolve() == out.resolve():
        raise OptionError(f"{out} is the net to continue from; choose another --out")
    if out.exists():
        try:
            read_net(out)
        except ModelError:
            raise OptionError(f"{out} exists and is not a net; choose another --out") from None
    return out


def how_to_play(game: str, net: Path) -> str:
    is_listed = net.resolve().parent == nets_folder().resolve()
    browser = f"oneply play {game}" + ("" if is_listed else f" --model {shlex.quote(str(net))}")
    return f"To play it, run `{browser}`, or set the engine's Model option to {net.resolve()}"


def starting_point(args: argparse.Namespace) -> tuple[Card, NetFile | None]:
    """The new net's card, and the net that it continues."""
    given = {name: value for name, value in vars(args).items() if value is not None}
    shape = {field.name: given[field.name] for field in fields(Architecture) if field.name in given}
    if args.encoder not in (None, *encoders_of(args.game)):
        raise OptionError(f"{args.game}'s encoders are {', '.join(encoders_of(args.game))}")
    encoder = (args.encoder or newest_encoder(args.game, args.kind)) + f"+{args.history}" * bool(
        args.history
    )
    if not args.parent:
        architecture = Architecture(**shape)
        for name in shape.keys() & architecture.unused():
            raise OptionError(f"a {architecture.kind} net has no --{name.replace('_', '-')}")
        return Card(args.game, encoder, architecture.for_card(), [], []), None
    net = read_net(
        shipped_net(args.game) if args.parent == "shipped" else Path(args.parent), args.game
    )
    try:
        old = Architecture(**net.card.architecture)
    except (TypeError, ValueError):
        raise ModelError(f"the architecture of {args.parent} needs a newer oneply") from None
    # A plain net has only the heads that it was made with.
    free = {"heads"} if old.kind != "plain" else set()
    changed = [name for name in shape.keys() - free if shape[name] != getattr(old, name)]
    changed += ["encoder"] * bool((args.encoder or args.history) and encoder != net.card.encoder)
    if changed:
        flags = ", ".join(f"--{name.replace('_', '-')}" for name in sorted(changed))
        raise OptionError(f"a net that is continued keeps its shape; drop {flags}")
    return net.card._replace(architecture=net.card.architecture | shape), net
