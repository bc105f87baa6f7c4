"""What a release wrote still opens, and what it offered is still there.

The files in stored/ were written by the release that introduced each format. They never change.
"""

import json
import re
import shutil

import pytest
import torch
from public_api import DOCUMENTED, public_names
from support import ROOT, random_game, read, run, run_here

import oneply
from oneply.engines.errors import ModelError
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.writing import write_record
from oneply.nets.model_file import Card, read_net
from oneply.nets.training.checkpoint import save_checkpoint
from oneply.nets.training.data.loader import DataMix
from oneply.nets.training.distributed import ProcessGroup
from oneply.nets.training.export import build_network, import_net
from oneply.nets.training.learner import Learner
from oneply.nets.training.settings import Hyperparameters
from oneply.nets.training.trainer import Schedule, Trainer

STORED = ROOT / "tests" / "stored"


@pytest.fixture
def here(tmp_path):
    """Runs a command beside a copy of the stored files."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    return lambda command: run_here("oneply", *command.split(), cwd=tmp_path).stdout


def test_the_public_api():
    pinned, found = set((STORED / "api.txt").read_text("utf-8").splitlines()), set(public_names())
    assert not pinned - found, "a released name is gone"
    assert not found - pinned, "add the new names: python tests/public_api.py prints them all"


def test_the_promised_python_names_are_in_the_manual():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    shown = set(re.findall(r"`(?:\w+\.)?(\w+)[`(]", page))
    assert {name for names in DOCUMENTED.values() for name in names.split()} <= shown


def test_a_net():
    ranked = oneply.load("tictactoe", model=STORED / "net-1.onnx", temperature=0).choose().ranked
    assert (ranked[0].move, ranked[0].policy) == ("b1", pytest.approx(0.1382, abs=1e-3))


def test_a_dataset_and_its_labelling(here):
    records, complaints = read("tictactoe", STORED / "labels-1")
    assert (len(records), sum(len(x.labels) for x in records), complaints) == (50, 100, [])
    resumed = here(
        "label tictactoe --teacher oneply --games 100 --max-plies 2 --opening-plies 3 --workers 1"
        " --out labels-1"
    )
    assert "Labelled 100 positions" in resumed and "2 of 2 shards" in resumed


def test_a_training_checkpoint():
    net = read_net(STORED / "net-1.onnx")
    learner = Learner(build_network(net.card), Hyperparameters(0.006), ProcessGroup())
    mix = DataMix(net.card.encoder, [], [], 16)
    trainer = Trainer(learner, mix, Schedule(60), STORED / "checkpoint-1.pt")
    assert trainer.progress.examples == 208
    torch.testing.assert_close(learner.network.state_dict(), import_net(net).state_dict())


def test_a_training_run(here, tmp_path):
    (folder := tmp_path / "out.onnx.run").mkdir()
    shutil.copy(STORED / "checkpoint-1.pt", folder / "checkpoint-0123456789abcdef.pt")
    train = "train labels-1 --kind plain --policy-output dense --batch-size 16 --passes 1"
    with pytest.raises(ModelError, match="cannot resume"):
        here(f"{train} --workers 1 --out out.onnx --layers dense:5")
    story = here(f"{train} --workers 1 --out out.onnx --layers dense:4")
    assert "examples seen 208" in story and "held out" not in story and not folder.exists()


@pytest.mark.parametrize(
    ("game", "encoder", "shape"),
    [
        ("chess", "chess-tokens-1", {"kind": "tokens-gated", "channels": 192, "move_width": 96}),
        (
            "shogi",
            "shogi-tokens-1",
            {"kind": "tokens-gated", "blocks": 5, "channels": 96, "move_width": 80},
        ),
        ("gomoku", "gomoku-1", {"channels": 24, "move_width": 32}),
    ],
)
def test_a_training_run_from_the_shipped_net_of_its_day(here, tmp_path, game, encoder, shape):
    network = build_network(Card(game, encoder, shape, [], []))
    learner = Learner(network, Hyperparameters(), ProcessGroup()).state()
    del learner["shipped parent"]
    state = {"learner": learner, "best": {}, "progress": {"examples": 999, "steps": 9}}
    (folder := tmp_path / "out.onnx.run").mkdir()
    save_checkpoint(folder / "checkpoint-0123456789abcdef.pt", state)
    line = list(random_game(GAMES[game](), 0, 3))[-1]
    (tmp_path / "game").write_text(write_record(record_line(line, 1)))
    story = here(f"train {game} game --from shipped --passes 1 --workers 1 --out out.onnx")
    made = read_net(tmp_path / "out.onnx").card
    assert "examples seen 999" in story and made.encoder == encoder
    assert {run["oneply"] for run in made.provenance[:-1]} == {"0.1.0"}


def test_a_self_play_run(here):
    story = here(
        "selfplay tictactoe --kind plain --layers dense:4 --policy-output dense --games 4"
        " --simulations 4 --gate 0 --gate-games 2 --baseline random --baseline-games 2 --rounds 2"
        " --workers 1 --out selfplay-1.onnx"
    )
    assert story.startswith("Round 2:")


def test_a_match_s_journal(here, tmp_path):
    match = "match --game tictactoe random alphabeta,depth=1 --workers 1 --out match-1.jsonl"
    figures = json.loads(here(f"{match} --games 4 --json"))
    assert (figures["version"], figures["games"]) == (1, 4)
    assert {"wins", "draws", "losses", "pairs", "score", "elo", "void"} <= figures.keys()
    earlier = (STORED / "match-1.jsonl").read_bytes()
    assert (tmp_path / "match-1.jsonl").read_bytes().startswith(earlier)
    assert json.loads(here(f"{match} --games 6 --json"))["games"] == 6
    assert len(read("tictactoe", tmp_path / "match-1.jsonl")[0]) == 6


def test_a_journal_s_void_game_is_a_forfeit_and_a_short_file_is_completed(here, tmp_path):
    games, journal = tmp_path / "match-1.jsonl", tmp_path / "match-1.jsonl.journal"
    header, first, second = map(json.loads, journal.read_text().splitlines())
    second["record"]["result"] = None
    second |= {"at_fault": 1, "reason": "void, by the fault of it: /home/ann/engine exited"}
    journal.write_text("".join(json.dumps(row) + "\n" for row in (header, first, second)))
    games.write_text("".join(games.read_text().splitlines(True)[:2]))
    story = here(
        f"match --game tictactoe random alphabeta,depth=1 --games 2 --out {games.name} --workers 1"
    )
    assert "+1 =0 -1 in 2 games" in story and "1 x forfeit by it: engine exited" in story
    assert [x.result for x in read("tictactoe", games)[0]] == [0, 0]
    assert "ann" not in journal.read_text()


def test_a_recipe(here, tmp_path):
    here("train --recipe recipe-1.toml")
    assert len(read_net(tmp_path / "recipe-1.onnx").card.provenance) == 2


def test_a_tournament_file(here):
    assert "Mine" in here("tournament tournament-1.toml --workers 1")


def test_a_config_file(monkeypatch):
    monkeypatch.setenv("ONEPLY_CONFIG", str(STORED / "config-1.toml"))
    done = run("oneply-gomoku", input="gogui-rules_board_size\n")
    assert (done.stdout, done.stderr) == ("= 9\n\n", "")


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game(game):
    (record,), _ = read(game, *STORED.glob(f"games-1/{game}.*"))
    assert (len(record.moves), record.result, record.players) == (4, 1, ("Human", "oneply"))
