import re

import pytest
from support import ScriptedEvaluator, random_game, run, scripted_engine, shared, talk

import oneply
from oneply.engines.games.othello import Othello
from oneply.engines.records.othello import ggf
from oneply.protocols.nboard import NboardSession

START = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *"
BLACK_MUST_PASS = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]"


def game(moves, board=START):
    return f"set game (;GM[Othello]PB[a1]PW[b2]TY[8]BO[8 {board}]{moves};)"


def answer(session):
    (reply,) = session.handle("go")
    return re.fullmatch(r"=== (\w\w)/-?\d+\.\d+/\d+\.\d+", reply)[1]


@pytest.fixture
def nboard():
    return NboardSession(oneply.load("othello", temperature=0))


def test_small_talk(nboard):
    script = "set depth 6; set contempt 0; what is this; ; ping 3; learn"
    assert talk(nboard, script) == ["set myname oneply", "pong 3", "learned"]


def test_the_greeting_clears_the_status(nboard):
    assert talk(nboard, "nboard 2") == ["status"]


def test_the_greeting_does_not_clear_a_complaint(tmp_path):
    done = run("oneply-nboard", "--logfile", tmp_path / "missing" / "log", input="nboard 2\n")
    assert done.stdout.splitlines()[-1].startswith("status cannot write the log")


def test_go_does_not_apply_its_move(nboard):
    assert talk(nboard, [game("B[F5//2.4]W[D6]")]) == []
    assert answer(nboard) == answer(nboard) in ("C3", "C4", "C5", "C6", "C7")
    assert talk(nboard, "move C3/0.5/1.2") == []
    assert answer(nboard) in ("D3", "F3", "F4", "G5")


def test_passes(nboard):
    talk(nboard, [game(BLACK_MUST_PASS)])
    assert answer(nboard) == "PA"
    for script in ["move PA"], [game(BLACK_MUST_PASS + "B[PA]")]:
        assert talk(nboard, script) == []
        assert answer(nboard) in ("E3", "F6")


def test_any_board_and_an_exact_final_score(nboard):
    talk(nboard, [game("", "O*" + "-" * 62 + " O")])
    assert nboard.handle("go")[0].startswith("=== C1/64.00/")


def test_hints_are_in_discs_for_the_side_to_move():
    evaluator = ScriptedEvaluator(after={"d6": 0.2, "f4": 0.4, "f6": 0.9})
    nboard = NboardSession(scripted_engine("othello", evaluator, Picker="value"))
    assert talk(nboard, "move F5; hint 2") == ["search D6 10.16 0 1", "search F4 2.98 0 1"]
    assert len(talk(nboard, "hint 100")) == 3
    assert [line.split()[1] for line in talk(nboard, "analyze")] == ["1", "0"]


@pytest.mark.parametrize("command", [game("B[A1]"), game("W[F5]"), "set game (;;)", "move A1"])
def test_after_a_refusal_there_is_no_move(nboard, command):
    replies = talk(nboard, [command, "move F5", "go"])
    assert replies[0].startswith("status ") and replies[-1] == "=== PA"
    talk(nboard, [game("")])
    assert answer(nboard) != "PA"


def test_ggf_reads_back():
    for seed in range(10):
        *_, position = random_game(Othello(), seed)
        assert ggf.read_game(Othello(), ggf.write_game(position)).line()[1] == position.line()[1]


def test_real_ggf():
    games = shared("othello/ntest.ggf").read_text().splitlines()
    positions = [ggf.read_game(Othello(), text) for text in games if "BO[8 " in text]
    assert sum(bool(position.outcome) for position in positions) > 5
