"""A stopped run resumes by content, says what differs, and names nobody's folders."""

import gzip
import json
import os
import shutil

import pytest
from support import ROOT, program, run_here

from oneply.engines.errors import OptionError, RecordError
from oneply.nets.model_file import SHIPPED, read_net, shipped_net
from oneply.nets.training import settings
from oneply.nets.training import train as training

STORED = ROOT / "tests" / "stored"
TINY = "--kind plain --layers dense:4 --policy-output dense"


@pytest.fixture
def here(tmp_path):
    shutil.copy(STORED / "match-1.jsonl", tmp_path / "games")
    shutil.copy(STORED / "net-1.onnx", tmp_path / "net")
    return lambda command: run_here("oneply", *command.split(), "--workers", 1, cwd=tmp_path).stdout


def change_the_games(file):
    file.write_text(file.read_text().replace('"c2","a1","a3"', '"a3","a1","c2"'))


def test_labelling(here, tmp_path):
    label = f"label tictactoe --teacher oneply,Model={tmp_path / 'net'} --out labels"
    here(f"{label} games")
    (tmp_path / "games").rename(tmp_path / "renamed")
    assert "2 of 2 shards" in here(f"{label} renamed --games 100")
    for file in (tmp_path / "labels").iterdir():
        text = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        assert b"Model=net" in text and bytes(tmp_path) not in text
    change_the_games(tmp_path / "renamed")
    shutil.copy(shipped_net("tictactoe"), tmp_path / "net")
    with pytest.raises(OptionError, match="renamed is new; games is missing; teacher's net has"):
        here(f"{label} renamed")


def test_an_outside_teacher_is_known_by_its_files_but_not_by_its_log(here, tmp_path):
    script = tmp_path / "teacher.sh"
    script.write_text(f'echo started >> "$1"; exec "{program("oneply-uci")}"')
    teacher = f"uci:{program('sh')} {script} log"
    label = "label", "chess", "--teacher", teacher, "--minutes", 0, "--workers", 1, "--out", "out"
    (tmp_path / "log").touch()
    for _ in range(2):
        run_here("oneply", *label, cwd=tmp_path)
    script.write_text(script.read_text() + " --level 1")
    with pytest.raises(OptionError, match=r"teacher's teacher\.sh has changed"):
        run_here("oneply", *label, cwd=tmp_path)


def test_training(here, tmp_path, monkeypatch, capsys):
    def stop(*_):
        raise KeyboardInterrupt

    train = "train games --from net --passes 1 --out out"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "write_training_report", stop)
        here(train)
    for flags, told in (
        ("--learning-rate 0.1", "learning-rate was 0.006 and is now 0.1"),
        ("--validation 0 --overwrite", "validation was 0.1 and is now 0.0"),
        ("--from shipped", "the starting net has changed"),
    ):
        with pytest.raises(OptionError, match=told):
            here(f"{train} {flags}")
    with pytest.raises(OptionError, match="holds other things"):
        here(f"selfplay tictactoe {TINY} --out out")
    change_the_games(tmp_path / "games")
    with pytest.raises(OptionError, match="games has changed"):
        here(train)
    shutil.copy(STORED / "match-1.jsonl", tmp_path / "games")
    os.utime(tmp_path / "games", (0, 0))
    (tmp_path / "out.run" / "notes").touch()
    here(train)
    assert "Resuming out.run after 128 examples" in capsys.readouterr().err
    assert [file.name for file in (tmp_path / "out.run").iterdir()] == ["notes"]


def test_a_run_from_the_shipped_net_outlives_that_net(here, tmp_path, monkeypatch):
    selfplay = "selfplay tictactoe --from shipped --games 4 --simulations 4 --gate 0"
    selfplay += " --gate-games 2 --baseline random --baseline-games 2 --out out"
    here(f"{selfplay} --rounds 1")
    shape = read_net(tmp_path / "out").card.architecture
    assert shape != read_net(tmp_path / "net").card.architecture
    monkeypatch.setattr(settings, "shipped_net", lambda _: tmp_path / "net")
    assert here(f"{selfplay} --rounds 2").startswith("Round 2")
    assert read_net(tmp_path / "out").card.architecture == shape


def test_self_play(here, tmp_path):
    selfplay = f"selfplay tictactoe {TINY} --games 4 --simulations 4 --gate 0 --gate-games 2"
    selfplay += f" --baseline oneply,Model={tmp_path / 'net'} --baseline-games 2 --out out"
    here(f"{selfplay} --rounds 1")
    for name in "out", "out.html", "out.run/checkpoint.pt":
        assert bytes(tmp_path) not in (tmp_path / name).read_bytes()
    with pytest.raises(OptionError, match="simulations was 4 and is now 8"):
        here(f"{selfplay} --simulations 8")
    assert here(f"{selfplay} --rounds 2").startswith("Round 2")
    with pytest.raises(RecordError, match="no tictactoe positions to score"):
        here("eval out out.run/games --part validation --validation 0.45")
    shutil.copy(tmp_path / "net", tmp_path / "out")
    with pytest.raises(OptionError, match="out exists"):
        here(f"{selfplay} --rounds 3")


def test_the_shipped_nets_name_no_folder():
    for net in SHIPPED.glob("*.onnx*"):
        text = json.dumps(read_net(net).card)
        assert not any(mark in text for mark in ('"/', "=/", ":/", " /", "\\\\")), net
