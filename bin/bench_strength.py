"""The games that `oneply bench` plays against a peer."""

import argparse
import random

from oneply.bin import match
from oneply.bin.players import open_player
from oneply.bin.progress import progress_bar
from oneply.engines.arena.exam import Mark
from oneply.engines.arena.match import play_game
from oneply.engines.errors import OptionError
from oneply.engines.game import Game
from oneply.engines.games import GAMES

_MOST_PLIES = 600


def _endings(game: Game, ours: str, peer: str, count: int) -> None:
    if not game.won_endings:
        raise OptionError(f"{game.name} has no endings to try")
    with open_player(ours, game) as attacker, open_player(peer, game) as defender:
        for pieces in game.won_endings:
            chance, wins = random.Random(f"bench {pieces}"), 0
            for seed in progress_bar(range(count), unit="game", leave=False):
                for player in attacker, defender:
                    player.new_game(seed)
                start = game.scattered(pieces, chance)
                wins += play_game(start, (attacker, defender), _MOST_PLIES).winner == 0
            print(Mark(f"{pieces} won against {defender.name}", wins, count))


def report_strength(args: argparse.Namespace) -> None:
    (name,), ours = args.games, f"oneply,Model={args.model}" if args.model else "oneply"
    if args.endings:
        _endings(GAMES[name](), ours, args.peer, args.endings)
    if args.match:
        match.add_arguments(parser := argparse.ArgumentParser())
        words = [f"--game={name}", f"--games={args.match}", ours, args.peer]
        match.run(parser.parse_args(words + [f"--openings={args.openings}"] * bool(args.openings)))
