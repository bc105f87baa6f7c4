"""Let a net teach itself: it plays itself with a search, and learns to play so without one.

It writes the best net so far, and a report beside it. The games and a checkpoint are in OUT.run.
Stop at any time; the same command resumes, and with a larger budget goes on.

example: oneply selfplay --recipe tictactoe-selfplay
example: oneply selfplay othello --minutes 15 --out mine.onnx
"""

import argparse

from oneply.bin.arguments import add_budget, add_rules, add_seed, within
from oneply.bin.net_flags import add_method, add_net, require_torch
from oneply.bin.pools import add_pool
from oneply.bin.recipes import add_recipe
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES

_BASELINES = ["random", "alphabeta"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    count, number = within(int, 1), within(float, 0, 100)
    parser.add_argument("game", nargs="?", choices=list(GAMES))
    add_recipe(parser)
    parser.add_argument("--rounds", type=count, help="stop after this many, in place of a time")
    add_budget(parser)
    add_rules(parser)
    add_seed(parser)
    add_pool(parser)

    def add(flag: str, kind: object, default: float, help: str) -> None:
        group.add_argument(flag, type=kind, default=default, help=f"{help} (default {default})")  # type: ignore[arg-type]

    group = parser.add_argument_group("a round")
    add("--games", count, 128, "of self-play")
    add("--simulations", count, 16, "a move")
    add("--candidates", count, 8, "moves searched at the root")
    add("--noise", number, 1.0, "at the root")
    add("--temperature", number, 1.0, "of the opening's moves")
    add("--opening-plies", within(int, 0), 4, "random moves first, at most")
    add("--max-plies", count, 250, "then it is a draw")
    add("--window", count, 8, "rounds of games to train on")
    add("--reuse", within(float, 0.01, 1000), 4.0, "examples trained on for each new one")
    add("--gate", within(float, 0, 1), 0.5, "the score that replaces the best net")
    add("--gate-games", count, 40, "against the best net")
    add("--baseline-games", count, 20, "of each new best net against each baseline")
    group.add_argument(
        "--baseline",
        action="append",
        default=[],
        metavar="PLAYER",
        help=f"for the strength curve; may be repeated (default {' and '.join(_BASELINES)})",
    )
    add_net(parser)
    add_method(parser, batch_size=128)


def run(args: argparse.Namespace) -> None:
    require_torch()
    if not args.game:
        raise OptionError(f"name a game ({', '.join(GAMES)}) or a --recipe")
    args.baseline = args.baseline or _BASELINES
    from oneply.bin.selfplay_run import self_play

    self_play(args)
