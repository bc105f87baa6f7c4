"""The installed engine as a front-end sees it, in turns with a peer, so both meet one noise."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from oneply.bin.engines import installed_path
from oneply.bin.executables import EXECUTABLES
from oneply.bin.players import open_player
from oneply.engines.arena.player import Player
from oneply.engines.engine import Engine
from oneply.engines.game import Position
from oneply.engines.pickers import PICKERS
from oneply.protocols.clients import CLIENTS
from oneply.protocols.clients.client import Client

_LAUNCHES = 7
# With less time a move, the engine would fall back on its cheapest picker.
_UNHURRIED = {"movetime": "1000"}


def _launch(engine: Engine, **options: str) -> Player:
    executable = next(x for x in EXECUTABLES if x.game == engine.game.name)
    options |= _UNHURRIED
    options |= {"Model": str(model)} if (model := engine.option("Model")) else {}
    return CLIENTS[executable.protocol](engine.game, str(installed_path(executable)), options)


def _peak_memory(player: Player) -> str:
    status = Path(f"/proc/{player.process.pid}/status") if isinstance(player, Client) else None
    text = status.read_bytes() if status and status.exists() else b""
    peak = re.search(rb"VmHWM:\s*(\d+)", text)
    return f"{int(peak[1]) * 1024 / 1e6:.0f} MB" if peak else "not measured on this system"


def _first_move(engine: Engine, peer: str | None) -> float:
    started = time.perf_counter()
    with open_player(peer, engine.game) if peer else _launch(engine) as player:
        player.think(engine.position())
        return 1000 * (time.perf_counter() - started)


def _bare_imports(libraries: str) -> float:
    started = time.perf_counter()
    script = f"import {libraries}; print(flush=True)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
        assert python.stdout
        python.stdout.readline()
        return 1000 * (time.perf_counter() - started)


def report_launches(engine: Engine, libraries: str, peer: str | None) -> None:
    rounds = [
        (
            _first_move(engine, None),
            _bare_imports(libraries),
            _first_move(engine, peer) if peer else 0,
        )
        for _ in range(_LAUNCHES)
    ]
    ours, bare, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"  launch to first move {ours:.0f} ms: {ours / bare:.2f} times a bare"
        f" `import {libraries}` ({bare:.0f} ms); medians of {_LAUNCHES}"
    )
    if peer:
        print(f"  the peer's launch to first move {theirs:.0f} ms")


def report_protocol_moves(engine: Engine, turns: Sequence[Position], peer: str | None) -> None:
    with ExitStack() as stack:
        players = {x: stack.enter_context(_launch(engine, Picker=x)) for x in PICKERS}
        if peer:
            player = stack.enter_context(open_player(peer, engine.game))
            players[player.name] = player
        times: dict[str, list[float]] = {name: [] for name in players}
        for position in turns:
            for name, player in players.items():
                started = player.clock()
                player.move(position)
                times[name].append(1000 * (player.clock() - started))
        print(f"  through the protocol, over {len(turns)} moves:")
        for name, player in players.items():
            # Twice over, so that even one move has quartiles.
            low, median, high = statistics.quantiles(times[name] * 2)
            print(
                f"    {name}: {median:.2f} ms (median; quartiles {low:.2f} and {high:.2f}),"
                f" peak resident memory {_peak_memory(player)}"
            )
