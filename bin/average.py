"""Write the mean of NNUEs from one lineage, which often plays better than any of them.

Name nets from several points of one run, or a net and the one that it continues. A net that is
named twice counts twice.

example: oneply average halfway.onnx final.onnx --out me.onnx
"""

import argparse
from pathlib import Path

from oneply.bin.flags.common import add_overwrite
from oneply.engines.errors import OptionError
from oneply.nets.catalogue import net_path
from oneply.nets.training.settings import require_torch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("nets", nargs="+", metavar="NET", help="a net file, or a game's name for its shipped net")
    add("--out", type=Path, required=True, help="the file to write")
    add_overwrite(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.nets) < 2:
        raise OptionError("name at least two nets")
    require_torch()
    from oneply.nets.training.averaging import average

    average(list(map(net_path, args.nets)), args.out, args.overwrite)
    print(f"Wrote {args.out}.")
