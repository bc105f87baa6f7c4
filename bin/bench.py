"""Measure start-up, move times and memory, on one thread. Run it on an idle machine.

example: oneply bench chess
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from oneply.bin.arguments import within
from oneply.bin.engines import installed_path
from oneply.bin.executables import EXECUTABLES
from oneply.bin.wiring import build_engine
from oneply.engines.engine import Engine
from oneply.engines.errors import MissingDependencyError, OptionError
from oneply.engines.game import Position
from oneply.engines.pickers import PICKERS
from oneply.protocols.clients import CLIENTS

_LAUNCHES = 7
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


def _peak_megabytes(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(peak[1]) * 1024 / 1e6:.0f} MB" if peak else "not measured on this system"


def _launches(engine: Engine, libraries: str, positions: Sequence[Position]) -> None:
    executable = next(x for x in EXECUTABLES if x.game == engine.game.name)
    client, command = CLIENTS[executable.protocol], str(installed_path(executable))
    ours, bare = [], []
    for _ in range(_LAUNCHES):
        started = time.perf_counter()
        with client(engine.game, command, {}) as player:
            player.think(engine.position())
            ours.append(1000 * (time.perf_counter() - started))
        started = time.perf_counter()
        script = f"import {libraries}; print(flush=True)"
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
            assert python.stdout
            python.stdout.readline()
            bare.append(1000 * (time.perf_counter() - started))
    launch, imports = statistics.median(ours), statistics.median(bare)
    print(
        f"  launch to first move {launch:.0f} ms: {launch / imports:.2f} times a bare"
        f" `import {libraries}` ({imports:.0f} ms); medians of {_LAUNCHES}"
    )
    with client(engine.game, command, {"Picker": "value"}) as player:
        for position in positions[:30]:
            player.think(position)
        print(
            f"  peak resident memory {_peak_megabytes(player.process.pid)}, with the value picker"
        )


def _bench(name: str, count: int) -> None:
    course = _COURSES[name]
    engine = build_engine(name, dict(course.rules))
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
    _launches(engine, course.libraries, positions)


def run(args: argparse.Namespace) -> None:
    # The engines do this for themselves; the bare Python must start on the same terms.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in set(args.games) - set(_COURSES):
        raise OptionError(f"unknown game {name!r}; use {', '.join(_COURSES)}")
    for name in args.games or _COURSES:
        try:
            _bench(name, args.positions)
        except MissingDependencyError as error:
            if args.games:
                raise
            print(f"{name}: {error}")
