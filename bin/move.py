"""Show a position and the engine's ranked moves.

example: oneply move chess "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
example: oneply move othello --moves "f5 d6"
"""

import argparse

from oneply.bin.arguments import add_options, within
from oneply.bin.wiring import build_engine
from oneply.engines.game import Game, Outcome
from oneply.engines.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("position", nargs="*", help="FEN, SFEN or board text (default: the start)")
    parser.add_argument("--moves", default="", help="moves to play from there, parted by spaces")
    parser.add_argument("--top", type=within(int, 1), default=10, help="moves shown (default 10)")
    add_options(parser)


def _result(game: Game, outcome: Outcome) -> str:
    verdict = "a draw" if outcome.winner is None else f"{game.sides[outcome.winner]} wins"
    return f"{verdict} ({outcome.reason})"


def run(args: argparse.Namespace) -> None:
    engine = build_engine(args.game, {"Temperature": 0, **dict(args.option)})
    position, game = engine.position(" ".join(args.position) or None, args.moves), engine.game
    print(position.diagram(), end="\n\n")
    if position.outcome and not position.legal_moves:
        print(f"The game is over: {_result(game, position.outcome)}.")
        return
    choice = engine.choose(position, multipv=min(args.top, game.most_moves))
    print(f"{game.sides[position.turn]} plays {choice.move}\n")
    print(f"{'move':<7}{'policy':>7}{'win':>6}{'draw':>6}{'loss':>6}")
    for line in choice.ranked[: args.top]:
        policy = "" if line.policy is None else f"{line.policy:.1%}"
        chances = "".join(f"{chance:>6.0%}" for chance in line.chances or ())
        ending = f"  {_result(game, line.ending)}" if line.ending else ""
        print(f"{line.move:<7}{policy:>7}{chances}{ending}")
