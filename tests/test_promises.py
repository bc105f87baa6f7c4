"""What a release wrote still opens, and what it offered is still there.

The files in stored/ were written by the release that introduced each format. They never change.
"""

import json
import shutil

import pytest
import torch
from public_api import public_names
from support import ROOT, read, run, run_here

import oneply
from oneply.engines.games import GAMES
from oneply.nets.model_file import read_net
from oneply.nets.training.export import build_network, import_net
from oneply.nets.training.feed import Diet
from oneply.nets.training.learner import Learner, Method
from oneply.nets.training.team import Team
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
    learner = Learner(build_network(net.card), Method(0.006), Team())
    diet = Diet(net.card.encoder, [], [], 16)
    trainer = Trainer(learner, diet, Schedule(60), STORED / "checkpoint-1.pt")
    assert trainer.progress.examples == 208
    torch.testing.assert_close(learner.network.state_dict(), import_net(net).state_dict())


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
