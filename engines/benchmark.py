"""How long an engine takes over a move, inside this process."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from oneply.engines.engine import Engine
from oneply.engines.game import Position
from oneply.engines.pickers import PICKERS

_POSITIONS_A_GAME = 12
_LATE_PLIES = 300


class Workload(NamedTuple):
    libraries: str
    """What a bare Python imports, for start-up to be compared with."""
    middlegame: range
    rules: tuple[tuple[str, object], ...] = ()


WORKLOADS = {
    "chess": Workload("chess", range(20, 60)),
    "shogi": Workload("rsshogi", range(40, 90)),
    "othello": Workload("ctypes", range(16, 44)),
    "gomoku": Workload("ctypes", range(10, 40), (("Size", 20),)),
}


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def middlegames(engine: Engine, count: int) -> list[Position]:
    """From the net's own loose play, the same ones every time."""
    engine.set_option("Seed", 1)
    plies = WORKLOADS[engine.game.name].middlegame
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
    return milliseconds(lambda: engine.choose(parent.play(move), picker=picker))


def _late_and_early(engine: Engine) -> tuple[float, float, int]:
    """The same positions at the end of a long random game, and with no history behind them."""
    line = [engine.position()]
    while line[-1].ply < _LATE_PLIES:
        endings = line[-1].endings()
        if not (moves := [move for move in line[-1].legal_moves if move not in endings]):
            break
        line.append(line[-1].play(engine.rng.choice(moves)))
    late, early = [], []
    for position in line[-40:]:
        assert position.parent and position.last_move
        fresh = position.game.position(position.parent.text).play(position.last_move)
        late.append(_move_time(engine, position, "policy"))
        early.append(_move_time(engine, fresh, "policy"))
    return statistics.median(late), statistics.median(early), line[-1].ply


def turns_of(positions: Sequence[Position]) -> list[Position]:
    """As many, but as one player would meet them: every second ply of the same games."""
    turns: list[Position] = []
    for last in [x for x, after in pairwise([*positions, positions[0]]) if after.ply <= x.ply]:
        line = [last]
        while line[-1].parent and line[-1].ply > positions[0].ply:
            line.append(line[-1].parent)
        turns += line[::-2]
    return turns[: len(positions)]


def move_times(engine: Engine, positions: Sequence[Position]) -> Iterator[str]:
    """A line for each figure, as soon as it is measured."""
    name, count = engine.game.name, len(positions)
    moves = statistics.fmean(len(position.legal_moves) for position in positions)
    rules = "".join(f", {rule} {value}" for rule, value in WORKLOADS[name].rules)
    yield f"{name}{rules}: {count} middlegame positions with {moves:.0f} moves on average"
    for picker in PICKERS:
        times = [_move_time(engine, position, picker) for position in positions]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        yield f"  {picker} move {median:.2f} ms (median), {slow:.2f} ms (95th percentile)"
    late, early, plies = _late_and_early(engine)
    yield f"  policy move near ply {plies} {late:.2f} ms; with no history {early:.2f} ms"
