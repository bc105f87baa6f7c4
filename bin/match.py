"""Play two players against each other, each opening with both colours.

A player is `oneply` with any options (oneply,Model=me.onnx,Picker=value), a baseline (random,
greedy, alphabeta,depth=2 or mcts,playouts=100), or PROTOCOL:COMMAND with limits and options
(uci:stockfish,depth=1). With --out, stop at any time; the same command resumes.

example: oneply match --game chess oneply uci:stockfish,depth=1 --games 200 --out games.pgn
"""

import argparse
from pathlib import Path

from oneply.bin.arguments import add_rules, add_seed, within
from oneply.bin.events import Plan, Standings, add_json, announce, check_json, finite, hold
from oneply.bin.pools import add_pool
from oneply.engines.arena.elo import Sprt, elo, score_interval
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES

_GAMES, _GAMES_WITH_SPRT = 100, 20_000
_PAIRING = (0, 1)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs=2, metavar="PLAYER")
    add("--game", choices=list(GAMES), default="chess", help="(default chess)")
    add(
        "--games",
        type=within(int, 1, 10**7),
        help=f"(default {_GAMES}, or up to 20,000 with --sprt)",
    )
    add("--openings", type=Path, help="a file of openings, drawn from at random")
    add("--out", type=Path, help="write the games here, as PGN, CSA, GGF or SGF by the game")
    add("--max-plies", type=within(int, 1), default=600, help="then it is a draw (default 600)")
    add(
        "--sprt",
        nargs=2,
        type=within(float, -1000, 1000),
        metavar=("ELO0", "ELO1"),
        help="stop once it is clear which of these is nearer the first player's lead",
    )
    add("--risk", type=within(float, 1e-6, 0.4), default=0.05, help="of each error (default 0.05)")
    add_json(parser)
    add_rules(parser)
    add_seed(parser)
    add_pool(parser)


def _report(args: argparse.Namespace, standings: Standings, sprt: Sprt | None) -> None:
    score, (first, second) = standings.scores[_PAIRING], standings.names
    lines = [
        f"{first} against {second}: {score} in {score.games.total()} games",
        f"Score {score.mean:.1%}, Elo {elo(score.mean):+.0f}",
    ]
    figures = {
        "game": args.game,
        "players": standings.names,
        "games": score.games.total(),
        "wins": score.games[1],
        "draws": score.games[0.5],
        "losses": score.games[0],
        "pairs": [score.pairs[points / 4] for points in range(5)],
        "score": finite(score.mean),
        "elo": finite(elo(score.mean)),
    }
    if interval := score_interval(score.pairs):
        low, high = interval
        lines.append(
            f"95% interval: {low:.1%} to {high:.1%}, Elo {elo(low):+.0f} to {elo(high):+.0f}"
        )
        figures["score_interval"] = [finite(x) for x in interval]
        figures["elo_interval"] = [finite(elo(x)) for x in interval]
    if sprt:
        ratio, verdict = sprt.log_likelihood_ratio(score.pairs), sprt.verdict(score.pairs)
        meaning = {
            "H1": f"H1 accepted: the lead is nearer {sprt.elo1:+g} Elo than {sprt.elo0:+g}",
            "H0": f"H0 accepted: the lead is nearer {sprt.elo0:+g} Elo than {sprt.elo1:+g}",
            None: "undecided",
        }
        lines.append(f"SPRT: LLR {ratio:.2f} (bounds +-{sprt.bound:.2f}), {meaning[verdict]}")
        figures["sprt"] = sprt._asdict() | {"llr": finite(ratio), "verdict": verdict}
    announce(args, standings, lines, figures)


def run(args: argparse.Namespace) -> None:
    check_json(args, args.openings, args.out)
    sprt = Sprt(args.sprt[0], args.sprt[1], args.risk) if args.sprt else None
    if sprt and sprt.elo0 >= sprt.elo1:
        raise OptionError("--sprt takes the lower Elo first, as in --sprt 0 10")

    def live(standings: Standings) -> str:
        score = standings.scores[_PAIRING]
        return f"{score}, LLR {sprt.log_likelihood_ratio(score.pairs):.2f}" if sprt else str(score)

    plan = Plan(
        GAMES[args.game](dict(args.rule)),
        [("", spec) for spec in args.players],
        [_PAIRING],
        args.games or (_GAMES_WITH_SPRT if sprt else _GAMES),
        args.openings,
        args.max_plies,
        args.seed,
    )
    is_decided = (lambda x: sprt.verdict(x.scores[_PAIRING].pairs)) if sprt else None
    _report(args, hold(plan, args, args.out, live, is_decided), sprt)
