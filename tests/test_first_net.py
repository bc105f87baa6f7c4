"""The newcomer's page, command by command, on a real Lichess export."""

import re
import shlex
import shutil

import httpx
from support import ROOT, run_here, shared
from web_support import board_server

# The page's budgets, and ones that suit a test.
SMALLER = {"YOUR_NAME": "mliebelt", "--minutes 10": "--passes 1", "--games 20": "--games 2"}


def test_its_commands_work(tmp_path):
    shutil.copy(shared("chess/odd/lichess_mliebelt_2024-01-03.pgn"), tmp_path / "my_games.pgn")
    page = (ROOT / "docs" / "first-net.md").read_text("utf-8")
    for written, smaller in SMALLER.items():
        page = page.replace(written, smaller)
    *steps, (last, *flags) = map(shlex.split, re.findall(r"(?m)^oneply (.*)", page))
    for step in steps:
        assert run_here("oneply", *step, "--workers", 1, cwd=tmp_path).stdout
    assert last == "play" and (tmp_path / "me.onnx.html").exists()
    with board_server(*flags, cwd=tmp_path) as address:
        request = {"game": "chess", "net": "me.onnx"}
        answer = httpx.post(f"{address}api/move", json=request, trust_env=False, timeout=60)
    assert len(answer.json()["ranked"]) == 20
