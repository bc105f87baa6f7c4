"""Score a net on games or puzzles: how often it plays the move on record, and names the winner.

example: oneply eval chess puzzles.csv.gz
example: oneply eval me.onnx games.pgn --player Carlsen --part validation
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from oneply.bin.arguments import add_options, add_workers
from oneply.bin.info import net_path
from oneply.bin.progress import progress_bar
from oneply.bin.recipes import add_recipe
from oneply.bin.selecting import (
    add_filters,
    add_split,
    counted_records,
    needs_counting,
    selection_of,
)
from oneply.bin.skips import Skips
from oneply.bin.wiring import build_engine
from oneply.engines.arena.exam import examine
from oneply.engines.arena.workers import local_pool
from oneply.engines.errors import RecordError
from oneply.engines.records.lots import Reading
from oneply.engines.records.reading import split_games, without_companions
from oneply.engines.records.record import Record
from oneply.engines.records.selection import PARTS, Split
from oneply.nets.model_file import read_net


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("net", help="a net file, or a game's name for its shipped net")
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--part", choices=PARTS, help="only the games that `oneply train` puts in this part")
    add_recipe(parser, "filters and split")
    parser.set_defaults(borrows_recipes=True)
    add_options(parser)
    add_workers(parser)
    add_filters(parser)
    add_split(parser)


def _records(args: argparse.Namespace, game: str, skips: Skips) -> Iterator[Record]:
    selection = selection_of(args)
    for path in without_companions(args.files):
        if needs_counting(args):
            with local_pool(args.workers) as pool:
                yield from counted_records(args, Reading(game, [path], args.max_games), pool, skips)
            continue
        for unparsed in islice(split_games([path], skips), args.max_games):
            if (record := unparsed.parse(game, skips)) and (record := selection.apply(record)):
                yield record


def run(args: argparse.Namespace) -> None:
    path = net_path(args.net)
    game = read_net(path).card.game
    engine = build_engine(game, {"Model": path, **dict(args.option)})
    split = Split(args.validation, args.test)
    with Skips() as skips:
        records = (x for x in _records(args, game, skips) if args.part in (None, split.part_of(x)))
        marks = examine(engine, progress_bar(records, unit=" records"))
    if not marks:
        raise RecordError(f"the files hold no {game} positions to score")
    print(*marks, sep="\n")
