"""Train a net on game files, on datasets from `oneply label`, or on both.

It writes the net, and a report beside it. Stop at any time; the same command resumes.

example: oneply train chess my_games/ --minutes 10 --out me.onnx
example: oneply train chess games.pgn --player Carlsen --from shipped --out carlsen.onnx
example: oneply train chess --my-games --from shipped
example: oneply train --recipe othello-value games.wtb
"""

import argparse
from itertools import count
from pathlib import Path

from oneply.bin.arguments import add_budget, add_seed, add_workers, within
from oneply.bin.data_folder import games_folder, nets_folder
from oneply.bin.net_flags import add_heads, add_method, add_net, require_torch
from oneply.bin.recipes import add_recipe
from oneply.bin.selecting import add_filters, add_split
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.records.reading import files_in, game_in, without_companions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("words", nargs="*", metavar="[GAME] SOURCE", help="files or folders to learn from")
    add("--game", choices=list(GAMES), help=argparse.SUPPRESS)
    add("--sources", type=Path, action="append", default=[], help=argparse.SUPPRESS)
    add("--my-games", action="store_true", help="learn from the games that `oneply play` saved")
    add_recipe(parser)
    add_budget(parser)
    add("--passes", type=within(float, 0.001), help="a budget in passes over the data instead")
    add("--share", type=within(float, 1e-6), action="append", default=[], help="one a source")
    add("--exclude", type=Path, action="append", default=[], help="a test set to keep out")
    add_heads(parser)
    add("--patience", type=within(int, 0), default=2, help="passes with no gain (default 2)")
    add("--symmetries", action=switch, default=True, help="turn and mirror boards (default: yes)")
    add("--most-moves", type=within(int, 0), default=0, help="sample about so many (default: all)")
    add("--balance-phases", action=switch, default=False, help="as many endings as openings")
    add("--decay", action=switch, default=True, help="lower the learning rate (default: yes)")
    add("--precision", choices=("auto", "fp32", "bf16"), default="auto", help="auto: the faster")
    add_seed(parser)
    add_workers(parser)
    add_net(parser)
    add_method(parser, batch_size=128)
    add_filters(parser)
    add_split(parser)


def _add_my_games(args: argparse.Namespace) -> None:
    if not args.game:
        raise OptionError("name the game, as in `oneply train chess --my-games`")
    folder = games_folder(args.game)
    if not (folder.is_dir() and files_in(folder)):
        raise OptionError(f"{folder} has no games yet; finish one in `oneply play {args.game}`")
    args.sources.append(folder)
    names = (nets_folder() / f"my-{args.game}-{number}.onnx" for number in count(1))
    args.out = args.out or next(name for name in names if not name.exists())


def settle_sources(args: argparse.Namespace) -> None:
    """Fill in `game` and `sources` from the words on the command line."""
    if args.words and args.words[0] in GAMES:
        if args.game not in (None, args.words[0]):
            raise OptionError(f"the recipe is for {args.game}, not {args.words[0]}")
        args.game = args.words.pop(0)
    args.sources = without_companions(map(Path, args.words) if args.words else args.sources)
    if args.my_games:
        _add_my_games(args)
    if not args.sources:
        raise OptionError("name the files or folders to learn from")
    if args.share and len(args.share) != len(args.sources):
        raise OptionError(f"give --share once for each of the {len(args.sources)} sources")
    args.game = args.game or game_in(args.sources)


def run(args: argparse.Namespace) -> None:
    require_torch()
    settle_sources(args)
    from oneply.bin.training_run import train

    train(args)
