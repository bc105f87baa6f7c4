"""Have a teacher engine teach a net: the net plays, the teacher labels, and the net learns.

It writes the best net so far, and a report beside it. The latest labels and a checkpoint are in
OUT.run. Stop at any time; the same command resumes, and with a larger budget goes on.

example: oneply distill chess games.pgn --teacher uci:stockfish,depth=4 --minutes 60
example: oneply distill --recipe gomoku-distill gomocup_games/ --out gomoku.onnx
"""

import argparse
from functools import partial
from pathlib import Path

from oneply.bin.flags.common import from_flags, name_and_value, take_defaults, within
from oneply.bin.flags.net import run_fields
from oneply.bin.flags.rounds import add_rounds
from oneply.bin.flags.sources import add_sources, settle_sources
from oneply.bin.wiring import player_factory
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.records.reading import game_in
from oneply.nets.core.library import MOST_CANDIDATES
from oneply.nets.training.run_folder import report_of
from oneply.nets.training.settings import (
    ENGINE_NET_TEACHER,
    OWN_TEACHER,
    PATTERN_TEACHER,
    DistillSettings,
    require_torch,
)


def _rules(text: str) -> dict[str, str]:
    return dict(name_and_value(pair.strip()) for pair in text.split(","))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    count, share = within(int, 1), within(float, 0, 1)
    add_sources(parser, "games to start from; with none, every game opens at random")
    parser.add_argument(
        "--teacher",
        help=f"a player, such as uci:stockfish,depth=4; {ENGINE_NET_TEACHER}FILE, for a search on"
        f" an engine's net; or in Othello {PATTERN_TEACHER} (default {OWN_TEACHER}: the net"
        " itself, with a short search)",
    )
    parser.add_argument(
        "--variant",
        type=_rules,
        action="append",
        default=[],
        metavar="NAME=VALUE,...",
        help="rules for some of the games, such as Size=19,Rule=standard; may be repeated",
    )
    parser.add_argument("--openings", type=Path, help="a file of openings for the matches")
    parser.add_argument(
        "--exact-endings",
        action="store_true",
        help="correct the teacher with the basic mates of chess, or short mates in shogi",
    )
    add = add_rounds(parser, "none")
    add("--branch", share, "the share of the games that start from a source's position")
    add("--late", share, "the share of those that start in the source's last 20 plies")
    add("--follow", share, "the share of those that keep to the source's moves, and trust them")
    add("--recorded-games", within(int, 0), "the sources' games, learned as they stand")
    add("--candidates", within(int, 2, MOST_CANDIDATES), "moves that a built-in teacher searches")
    add("--nodes", within(int, 1, 10_000), "boards that it judges after each, at least")
    add("--refutation-plies", within(int, 0, 20), "how far it follows a mistake of the net's")
    add("--td-lambda", share, "how far the rest of the game corrects its labels")
    add("--noise", share, "the share of random moves")
    add("--most-moves", within(int, 2, 1000), "of a position, to train on")
    add("--cooldown", share, "the last share of the budget, which makes no new games")
    add("--average-steps", count, "how far back the average of the net's weights reaches")
    add("--gate-rounds", count, "between two matches")
    take_defaults(parser, DistillSettings)


def run(args: argparse.Namespace) -> None:
    require_torch()
    settle_sources(args)
    if not (args.game or args.sources):
        raise OptionError(f"name a game ({', '.join(GAMES)}) or a --recipe")
    for flag, amount in ("recorded-games", args.recorded_games), ("follow", args.follow):
        if amount and not args.sources:
            raise OptionError(f"name the files of games to learn from, or give --{flag} 0")
    args.game = args.game or game_in(args.sources)
    settings = from_flags(DistillSettings, args, rules=dict(args.rule), **run_fields(args))
    from oneply.nets.training.distill.run import distill

    out, report = settings.out, report_of(settings.out)
    if distill(settings, player_factory(), partial(print, flush=True)):
        print(f"Wrote {out}, and its report, {report}.")
    else:
        print(f"No new net beat the starting one, so {out} was not written. See {report}.")
