"""Make random openings that an engine scores as level, for `oneply match --openings`.

With --pieces it makes random endings instead, for `oneply label` to play on from.

example: oneply openings gomoku --judge gomocup:pbrain-rapfi,depth=8 --out openings.jsonl.gz
example: oneply openings chess --pieces KRk --pieces KPkp --out endings.jsonl.gz
"""

import argparse
import random
from itertools import cycle, islice
from pathlib import Path

from oneply.bin.arguments import add_rules, add_seed, within
from oneply.bin.players import open_player
from oneply.bin.progress import progress_bar
from oneply.engines.arena.openings import level_openings
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.record import record_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", choices=list(GAMES))
    add("--judge", default="oneply", help="a player that gives scores (default oneply)")
    add("--out", required=True, type=Path, help="the file to write")
    add("--count", type=within(int, 1), default=100, help="(default 100)")
    add("--plies", type=within(int, 1), default=4, help="moves in each (default 4)")
    add("--margin", type=within(int, 0), default=100, help="the largest lead (default 100)")
    add("--pieces", action="append", default=[], help="of a chess ending; may be repeated")
    add_rules(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    if args.out.exists():
        raise OptionError(f"{args.out} exists; choose another --out")
    game = GAMES[args.game](dict(args.rule))
    chance, judged_by = random.Random(args.seed), ""
    if args.pieces:
        found = [game.scattered(x, chance) for x in islice(cycle(args.pieces), args.count)]
    else:
        with open_player(args.judge, game) as judge:
            level = level_openings(game, judge, args.plies, args.margin, chance)
            found = list(progress_bar(islice(level, args.count), total=args.count))
        judged_by = judge.name
    write_shard(args.out, game.name, judged_by, map(record_line, found))
    print(f"Wrote {len(found)} openings to {args.out}")
