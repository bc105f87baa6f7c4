"""What an operator needs of an engine that is left running."""

import subprocess
from contextlib import ExitStack
from itertools import count, islice

import psutil
import pytest
from support import program, random_game, run

from oneply.bin.executables import EXECUTABLES
from oneply.engines.games import GAMES
from oneply.protocols.clients import CLIENTS

A_MOVE = {
    "uci": "go",
    "usi": "go",
    "gtp": "genmove b",
    "nboard": "go",
    "gomocup": "START 15\nBEGIN",
}
ITS_ANSWER = {"uci": "bestmove", "usi": "bestmove", "gtp": "= ", "nboard": "=== ", "gomocup": ","}
LONG_RUNS = {"chess": 100_000}
ONE_A_GAME = {executable.game: executable for executable in EXECUTABLES}.values()


def test_sixteen_engines_start_at_once():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with ExitStack() as stack:
        engines = [
            (
                x.protocol,
                stack.enter_context(subprocess.Popen([program(x.name)], text=True, **pipes)),
            )
            for x in (EXECUTABLES * 3)[:16]
        ]
        for protocol, process in engines:
            print(A_MOVE[protocol], file=process.stdin, flush=True)
        for protocol, process in engines:
            output, errors = process.communicate(timeout=200)
            assert ITS_ANSWER[protocol] in output and (process.returncode, errors) == (0, "")


@pytest.mark.parametrize("executable", EXECUTABLES, ids=lambda x: x.name)
def test_no_engine_opens_a_connection(executable, tmp_path, monkeypatch):
    if run(program("strace"), "true").returncode:
        pytest.skip("strace may not trace here")
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    watch = ["-f", "--seccomp-bpf", "-qq", "-e", "trace=%network", "-o", tmp_path / "calls"]
    done = run("strace", *watch, program(executable.name), input=A_MOVE[executable.protocol])
    assert ITS_ANSWER[executable.protocol] in done.stdout
    assert (tmp_path / "calls").read_text() == ""


@pytest.mark.parametrize("executable", ONE_A_GAME, ids=lambda x: x.game)
def test_memory_is_flat(executable, scale):
    game, moves = GAMES[executable.game](), scale(100, LONG_RUNS.get(executable.game, 15_000))
    games = (random_game(game, seed, 150) for seed in count())
    positions = (x for line in games for x in line if not x.outcome and not x.must_pass)
    with CLIENTS[executable.protocol](game, program(executable.name), {}) as engine:
        megabytes = []
        for _ in range(5):
            for position in islice(positions, moves // 5):
                engine.move(position)
            megabytes.append(psutil.Process(engine.process.pid).memory_info().rss / 1e6)
    print(f"{game.name}: MB after each fifth of {moves} moves:", *map(round, megabytes))
    assert megabytes[-1] - megabytes[1] < scale(15, 4)
