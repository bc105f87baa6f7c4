import json
import re
import shlex
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from support import program, run


@pytest.fixture(params=[False, True], ids=["plain", "pondering"])
def ponders(request):
    return request.param


@pytest.fixture
def engine(ponders, tmp_path):
    if not ponders:
        return program("oneply-usi")
    relay = [sys.executable, str(Path(__file__).with_name("pondering_relay.py"))]
    script = tmp_path / "relay"
    script.write_text(f"#!/bin/sh\nexec {shlex.join([*relay, program('oneply-usi')])}\n")
    script.chmod(0o755)
    return str(script)


@pytest.fixture
def byoyomi(scale):
    """In CI the machine is too busy for a clock to mean anything."""
    return scale(10_000, 100)


def assert_it_pondered(log):
    heard = log.read_text("utf-8")
    assert "< go ponder" in heard and "< stop" in heard and "info string" not in heard
    print(heard.count("< ponderhit"), "hits,", heard.count("< stop"), "misses")


def test_cshogi_cli(engine, ponders, byoyomi, scale, tmp_path, capsys):
    cli, games, log = pytest.importorskip("cshogi.cli"), scale(2, 500), tmp_path / "log"
    options = {"LogFile": log} if ponders else {}
    players = engine, program("oneply-usi"), options, {"Level": 1}
    cli.main(*players, games=games, byoyomi=byoyomi, ponder=ponders, keep_process=True)
    verdicts = re.findall("(?m)^まで.*", capsys.readouterr().out)
    assert len(verdicts) == games and not re.search("反則|切れ", "".join(verdicts)), verdicts
    if ponders:
        assert_it_pondered(log)


@pytest.mark.long
@pytest.mark.parametrize("ponders", [False, True], ids=["plain", "pondering"])
def test_shogiarena(engine, ponders, byoyomi, scale, tmp_path):
    games, log = scale(2, 500), tmp_path / "log"
    players = {
        "full": (engine, {"LogFile": str(log)} if ponders else {}),
        "weak": (program("oneply-usi"), {"Level": 1}),
    }
    for name, (path, options) in players.items():
        about = {"name": name, "engine_path": path, "options": options}
        (tmp_path / f"{name}.yaml").write_text(json.dumps(about))
    settings = {
        "experiment_name": "oneply",
        "engines": [{"engine_path": f"{name}.yaml"} for name in players],
        "tournament": {"scheduler": "round_robin", "games_per_pair": games, "num_parallel": 1},
        "rules": {"time_control": {"time_ms": 0, "byoyomi_ms": byoyomi, "expiry_margin_ms": 0}},
        "dashboard": {"enabled": False},
    }
    (tmp_path / "cup.yaml").write_text(json.dumps(settings))
    command = "run", "tournament", "cup.yaml", "--run-dir", tmp_path / "run"
    done = run(program("shogiarena"), *command, cwd=tmp_path, timeout=3600)
    assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(tmp_path / "run" / "game.db")) as database:
        results = Counter(x for (x,) in database.execute("select game_result from game"))
    assert results.total() == games
    assert all(re.fullmatch("DRAW.*|.*_WIN(_BY_DECLARATION)?", x) for x in results), results
    if ponders:
        assert_it_pondered(log)
