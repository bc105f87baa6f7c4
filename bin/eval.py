"""Score a net on games or puzzles: how often it plays the move on record.

example: oneply eval chess puzzles.csv.gz
"""

import argparse
from pathlib import Path

from tqdm import tqdm

from oneply.bin.arguments import add_options
from oneply.bin.info import net_path
from oneply.bin.skips import Skips
from oneply.bin.wiring import build_engine
from oneply.engines.arena.exam import examine
from oneply.engines.errors import RecordError
from oneply.engines.records.reading import read_records
from oneply.nets.model_file import read_net


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("net", help="a net file, or a game's name for its shipped net")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_options(parser)


def run(args: argparse.Namespace) -> None:
    path = net_path(args.net)
    game = read_net(path).card.game
    engine = build_engine(game, {"Model": path, **dict(args.option)})
    with Skips() as skips:
        marks = examine(engine, tqdm(read_records(game, args.files, skips), unit=" records"))
    if not marks:
        raise RecordError(f"the files hold no {game} positions to score")
    for mark in marks:
        share = mark.right / mark.asked
        print(f"{mark.name}: {mark.right:,} of {mark.asked:,}, {share:.1%} +-{mark.margin:.1%}")
