"""Measure start-up, move times and memory, on one thread. Run it on an idle machine.

With --peer it measures that engine too, and with --match or --endings it plays it instead.

example: oneply bench chess
example: oneply bench chess --peer "uci:lc0 --weights=maia-1900.pb.gz,nodes=1,Threads=1"
example: oneply bench chess --peer uci:stockfish,depth=12 --endings 200
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from oneply.bin.arguments import within
from oneply.bin.bench_protocol import report_launches, report_protocol_moves
from oneply.bin.bench_strength import report_strength
from oneply.bin.wiring import build_engine
from oneply.engines.engine import Engine
from oneply.engines.errors import MissingDependencyError, OptionError
from oneply.engines.game import Position
from oneply.engines.pickers import PICKERS

_POSITIONS_A_GAME = 12
_LATE_PLIES = 300


class _Course(NamedTuple):
    libraries: str
    """What a bare Python imports, for start-up to be compared with."""
    middlegame: range
    rules: tuple[tuple[str, object], ...] = ()


_COURSES = {
    "chess": _Course("numpy, onnxruntime, chess", range(20, 60)),
    "shogi": _Course("numpy, onnxruntime, cshogi", range(40, 90)),
    "othello": _Course("numpy, onnxruntime", range(16, 44)),
    "gomoku": _Course("numpy, onnxruntime", range(10, 40), (("Size", 20),)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="(default: all)")
    parser.add_argument("--positions", type=within(int, 2), default=100, help="(default 100)")
    add = parser.add_argument
    add("--model", default="", metavar="NET", help="a net file (default: the shipped net)")
    add("--peer", metavar="PLAYER", help="an outside engine to measure side by side")
    add("--match", type=within(int, 2), metavar="GAMES", help="play this many against the peer")
    add("--openings", type=Path, help="for those games")
    add("--endings", type=within(int, 1), metavar="GAMES", help="try to win so many of each kind")


def _milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def _middlegames(engine: Engine, plies: range, count: int) -> list[Position]:
    """From the net's own loose play, the same ones every time."""
    engine.set_option("Seed", 1)
    positions: list[Position] = []
    while len(positions) < count:
        position = engine.position()
        while position.ply < plies.stop and not position.outcome:
            if position.ply in plies[:: len(plies) // _POSITIONS_A_GAME | 1]:
                positions.append(position)
            position = position.play(engine.choose(position, picker="policy", temperature=0.7).move)
    return positions[:count]


def _move_time(engine: Engine, position: Position, picker: str) -> float:
    """The last move is played again inside the timing, so that nothing is remembered."""
    parent, move = position.parent, position.last_move
    assert parent and move
    return _milliseconds(lambda: engine.choose(parent.play(move), picker=picker))


def _late_and_early(engine: Engine) -> tuple[float, float, int]:
    """The same positions at the end of a long random game, and with no history behind them."""
    line = [engine.position()]
    while line[-1].ply < _LATE_PLIES:
        endings = line[-1].endings()
        if not (moves := [move for move in line[-1].legal_moves if move not in endings]):
            break
        line.append(line[-1].play(engine.chance.choice(moves)))
    late, early = [], []
    for position in line[-40:]:
        assert position.parent and position.last_move
        fresh = position.game.position(position.parent.text).play(position.last_move)
        late.append(_move_time(engine, position, "policy"))
        early.append(_move_time(engine, fresh, "policy"))
    return statistics.median(late), statistics.median(early), line[-1].ply


def _turns(positions: Sequence[Position]) -> list[Position]:
    """As many, but as one player would meet them: every second ply of the same games."""
    turns: list[Position] = []
    for last in [x for x, after in pairwise([*positions, positions[0]]) if after.ply <= x.ply]:
        line = [last]
        while line[-1].parent and line[-1].ply > positions[0].ply:
            line.append(line[-1].parent)
        turns += line[::-2]
    return turns[: len(positions)]


def _bench(name: str, args: argparse.Namespace) -> None:
    course, count = _COURSES[name], args.positions
    engine = build_engine(name, dict(course.rules) | {"Model": args.model})
    positions = _middlegames(engine, course.middlegame, count)
    moves = statistics.fmean(len(position.legal_moves) for position in positions)
    rules = "".join(f", {rule} {value}" for rule, value in course.rules)
    print(f"{name}{rules}: {count} middlegame positions with {moves:.0f} moves on average")
    for picker in PICKERS:
        times = [_move_time(engine, position, picker) for position in positions]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"  {picker} move {median:.2f} ms (median), {slow:.2f} ms (95th percentile)")
    late, early, plies = _late_and_early(engine)
    print(f"  policy move near ply {plies} {late:.2f} ms; with no history {early:.2f} ms")
    report_launches(engine, course.libraries, args.peer)
    report_protocol_moves(engine, _turns(positions), args.peer)


def run(args: argparse.Namespace) -> None:
    # The engines do this for themselves; the bare Python must start on the same terms.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in set(args.games) - set(_COURSES):
        raise OptionError(f"unknown game {name!r}; use {', '.join(_COURSES)}")
    if (args.peer or args.model) and len(args.games) != 1:
        raise OptionError("--peer and --model go with one game, as in `oneply bench chess`")
    if args.match or args.endings:
        if not args.peer:
            raise OptionError("--match and --endings need a --peer to play")
        report_strength(args)
        return
    for name in args.games or _COURSES:
        try:
            _bench(name, args)
        except MissingDependencyError as error:
            if args.games:
                raise
            print(f"{name}: {error}")
