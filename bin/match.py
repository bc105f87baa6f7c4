"""Play two players against each other, each opening with both colours.

A player is `oneply` with any options (oneply,Model=me.onnx,Picker=value), a baseline (random,
greedy), or PROTOCOL:COMMAND with limits and options (uci:stockfish,depth=1).

example: oneply match --game chess oneply uci:stockfish,depth=1 --games 200
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from oneply.bin.arguments import add_rules, add_seed, add_workers, within
from oneply.bin.players import open_player
from oneply.bin.skips import Skips
from oneply.engines.arena.match import Match, Played, elo, play_match, score_interval
from oneply.engines.arena.workers import local_pool
from oneply.engines.errors import PlayerError, RecordError
from oneply.engines.game import Game
from oneply.engines.games import GAMES
from oneply.engines.records.reading import split_games
from oneply.engines.records.record import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs=2, metavar="PLAYER")
    add("--game", choices=list(GAMES), default="chess", help="(default chess)")
    add("--games", type=within(int, 1), default=100, help="(default 100)")
    add("--openings", type=Path, help="a file of openings, drawn from at random")
    add("--max-plies", type=within(int, 1), default=600, help="then it is a draw (default 600)")
    add_rules(parser)
    add_seed(parser)
    add_workers(parser)


def _openings(args: argparse.Namespace, game: Game) -> list[Record]:
    if not args.openings:
        return [Record(game.name, rules=game.rules)]
    wanted = (args.games + 1) // 2
    with Skips() as skips:
        entries = list(split_games([args.openings], skips))
        random.Random(args.seed).shuffle(entries)
        records = list(islice(filter(None, (x.parse(game.name, skips) for x in entries)), wanted))
    if not records:
        raise RecordError(f"{args.openings} holds no {game.name} openings")
    if len(records) < wanted:
        print(f"Only {len(records)} openings for {wanted} pairs: some repeat.", file=sys.stderr)
    return [replace(record, rules={**record.rules, **dict(args.rule)}) for record in records]


def _tally(results: list[Played]) -> str:
    counts = Counter(game.score for game in results)
    return f"+{counts[1]} ={counts[0.5]} -{counts[0]}"


def run(args: argparse.Namespace) -> None:
    game = GAMES[args.game](dict(args.rule))
    first, second = (partial(open_player, spec, game) for spec in args.players)
    with first() as one, second() as other:
        title = f"{one.name} against {other.name}"
    match = Match((first, second), _openings(args, game), args.games, args.max_plies, args.seed)
    results: list[Played] = []
    with tqdm(total=args.games, unit="game") as bar, local_pool(args.workers) as pool:
        for played in play_match(match, pool):
            results.append(played)
            bar.set_postfix_str(_tally(results), refresh=False)
            bar.update()
    for reason, count in Counter(x.reason for x in results if x.score is None).items():
        print(f"Void, and not counted: {count} x {reason}")
    scores = [game.score for game in results if game.score is not None]
    if not scores:
        raise PlayerError("every game was void")
    score = sum(scores) / len(scores)
    print(f"{title}: {_tally(results)} in {len(scores)} games")
    print(f"Score {score:.1%}, Elo {elo(score):+.0f}")
    if interval := score_interval(results):
        low, high = interval
        print(f"95% interval: {low:.1%} to {high:.1%}, Elo {elo(low):+.0f} to {elo(high):+.0f}")
