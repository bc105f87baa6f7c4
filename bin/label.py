"""Have a teacher engine score positions from your games, or from its own play.

The dataset is a folder. Stop at any time; the same command resumes.

example: oneply label chess games.pgn --teacher uci:stockfish,depth=6 --out labels
"""

import argparse
import time
from contextlib import ExitStack
from pathlib import Path

from oneply.bin.arguments import add_rules, add_seed, within
from oneply.bin.players import sent_player
from oneply.bin.pools import add_pool, open_pool
from oneply.bin.progress import progress_bar
from oneply.bin.skips import Skips
from oneply.engines.errors import RecordError
from oneply.engines.games import GAMES
from oneply.engines.records.reading import split_games
from oneply.nets.training.labelling import GAMES_A_SHARD, Cast, Labelling, LabelPlan

_GAMES_OF_OWN_PLAY = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, share = parser.add_argument, within(float, 0, 1)
    add("game", choices=list(GAMES))
    add("files", nargs="*", type=Path, help="games to draw from; with none the teacher plays")
    add("--teacher", required=True, help="a player, such as uci:stockfish,depth=6")
    add("--mover", help="a player that plays on in the teacher's stead, such as your net")
    add("--out", required=True, type=Path, help="the dataset's folder")
    add("--games", type=within(int, 1), help=f"in steps of {GAMES_A_SHARD} (default: all, or 1000)")
    add("--minutes", type=within(float, 0), help="stop after about this long")
    add("--sample", type=share, default=0.25, help="share of a game's positions (default 0.25)")
    add("--play-on", type=share, default=0.1, help="share of games played on (default 0.1)")
    add("--branch", action="store_true", help="play on from a random move, not the last")
    add("--opening-plies", type=within(int, 0), default=6, help="random, in own play (default 6)")
    add("--max-plies", type=within(int, 1), default=200, help="of playing on (default 200)")
    add("--noise", type=share, default=0.06, help="share of random moves in it (default 0.06)")
    add_rules(parser)
    add_seed(parser)
    add_pool(parser)


def run(args: argparse.Namespace) -> None:
    started = time.monotonic()
    game = GAMES[args.game](dict(args.rule))
    plan = LabelPlan(
        game.name,
        game.rules,
        args.teacher,
        [file.name for file in args.files],
        args.sample,
        args.play_on,
        args.branch,
        args.opening_plies,
        args.max_plies,
        args.noise,
        args.seed,
        args.mover,
    )
    with Skips() as skips, open_pool(args) as pool, ExitStack() as stack:
        # A net sees no history, so its labels should not depend on one. It is also much quicker.
        settings = {"lines": str(game.most_moves), "history": "false"}
        cast = Cast(
            stack.enter_context(sent_player(args.teacher, game, pool, **settings))[1],
            stack.enter_context(sent_player(args.mover, game, pool))[1] if args.mover else None,
        )
        sources = list(split_games(args.files, skips))
        if args.files and not any(x.parse(game.name, lambda _: None) for x in sources):
            for source in sources[:1]:
                source.parse(game.name, skips)
            raise RecordError(f"the files hold no {game.name} games")
        labelling = Labelling(plan, sources, args.out)
        games = args.games or len(sources) or _GAMES_OF_OWN_PLAY
        missing = labelling.missing_shards(games)
        total = -(-games // GAMES_A_SHARD)
        deadline = None if args.minutes is None else started + 60 * args.minutes
        numbers = (n for n in missing if deadline is None or time.monotonic() < deadline)
        positions = 0
        with progress_bar(total=total, initial=total - len(missing), unit="shard") as bar:
            for shard in labelling.run(numbers, cast, pool):
                for complaint in shard.complaints:
                    skips(complaint)
                positions += sum(len(record.labels) for record in shard.records)
                bar.set_postfix(positions=positions, refresh=False)
                bar.update()
    seconds = time.monotonic() - started
    print(f"Labelled {positions:,} positions in {seconds:.0f} s.")
    print(f"{args.out} has {bar.n} of {total} shards.")
