"""Train a net on game files, on datasets from `oneply label`, or on both.

Work in progress is kept beside the net, in OUT.run. Stop at any time; the same command resumes.

example: oneply train chess labels --minutes 10 --out me.onnx
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from oneply.bin.arguments import add_seed, add_workers, within
from oneply.engines.errors import MissingDependencyError
from oneply.engines.games import GAMES
from oneply.nets.architecture import Architecture

_TRAIN_EXTRA = ("torch", "onnx", "onnxscript")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Architecture()
    minutes = within(float, 0.001)
    add("game", choices=list(GAMES))
    add("sources", nargs="+", type=Path, metavar="SOURCE", help="a file or folder to learn from")
    add("--out", required=True, type=Path, help="the net file to write")
    add("--minutes", type=minutes, default=10.0, help="the time budget (default 10)")
    add("--core-minutes", type=minutes, help="a budget in processor time instead")
    add("--from", dest="parent", metavar="NET", help="continue this net file, or `shipped`")
    add("--share", type=within(float, 1e-6), action="append", help="one a source (default: size)")
    add("--exclude", type=Path, action="append", default=[], help="a test set to keep out")
    add("--blocks", type=within(int, 1, 40), help=f"residual blocks (default {usual.blocks})")
    add("--channels", type=within(int, 4, 512), help=f"their width (default {usual.channels})")
    add("--move-width", type=within(int, 4, 1024), help=f"move head (default {usual.move_width})")
    add("--batch-size", type=within(int, 1, 65536), default=128, help="(default 128)")
    add("--learning-rate", type=within(float, 0, 1), default=0.006, help="(default 0.006)")
    add_seed(parser)
    add_workers(parser)


def run(args: argparse.Namespace) -> None:
    if missing := [name for name in _TRAIN_EXTRA if not find_spec(name)]:
        raise MissingDependencyError(
            f"training needs {', '.join(missing)}. In oneply's checkout, install the train extra:\n"
            f'  "{sys.executable}" -m pip install ".[train]"'
        )
    from oneply.bin.training_run import train

    train(args)
