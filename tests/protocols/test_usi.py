"""USI as real front-ends speak it, in memory."""

import pytest
from support import ScriptedEvaluator, scripted_engine, shared, talk

import oneply
from oneply.engines.games.shogi import HANDICAPS
from oneply.protocols.usi import UsiSession

MATE_IN_ONE = "position sfen k8/9/P8/9/9/9/9/9/8K b G 1"
ENTERED = "position sfen RBGGGGSSS/S3K4/9/9/9/9/9/9/4k4 b RB 1"


@pytest.fixture
def usi():
    return UsiSession(oneply.load("shogi", temperature=0))


def moved(usi, script):
    command, move = talk(usi, script)[-1].split()
    return command == "bestmove" and move in usi.current_position().legal_moves


def test_the_handshake(usi):
    replies = talk(usi, "usi")
    assert replies[-1] == "usiok"
    assert "option name MultiPV type spin default 1 min 1 max 600" in replies
    assert "option name Model type filename default <empty>" in replies
    assert "option name MaxMovesToDraw type spin default 0 min 0 max 100000" in replies


@pytest.mark.parametrize("release", ["stop", "ponderhit btime 1000 wtime 1000 byoyomi 0"])
def test_pondering(usi, release):
    assert [line.split()[0] for line in talk(usi, "go ponder btime 0 wtime 0")] == ["info"]
    assert moved(usi, release)
    assert talk(usi, release) == []


@pytest.mark.parametrize(
    "go", ["btime 0 wtime 0 binc 1000 winc 1000 byoyomi 5000", "movetime 0.9", "byoyomi 20"]
)
def test_any_clock_gets_a_move(usi, go):
    assert moved(usi, f"go {go}")


def test_loose_sessions(usi):
    assert usi.handle("position startpos moves ") == talk(usi, "gameover; gameover win") == []
    assert moved(usi, "go")


@pytest.mark.parametrize("option", ["USI_Hash value 256", "USI_Ponder value true", "USI_OwnBook"])
def test_undeclared_options_are_accepted(usi, option):
    assert talk(usi, f"setoption name {option}") == []


def test_go_mate(usi):
    assert talk(usi, f"{MATE_IN_ONE}; go mate infinite") == ["checkmate G*9b"]
    assert talk(usi, "position startpos; go mate 1000; stop") == ["checkmate timeout"]
    assert talk(usi, "position sfen garbage; go mate infinite")[-1] == "checkmate timeout"


def test_every_known_mate_in_one_is_found(usi):
    for sfen in shared("shogi/mate_in_1.sfen").read_text().splitlines():
        (reply,) = talk(usi, f"position sfen {sfen}; go mate infinite")
        assert usi.current_position().play(reply.split()[1]).outcome.reason == "checkmate"


def test_mating_and_being_mated(usi):
    info, answer = talk(usi, f"{MATE_IN_ONE}; go")
    assert " score mate 1 " in info and answer == "bestmove G*9b"
    assert talk(usi, f"{MATE_IN_ONE} moves G*9b; go")[-1] == "bestmove resign"


def test_declaring_a_win(usi):
    assert talk(usi, f"{ENTERED}; go")[-1] == "bestmove win"
    talk(usi, "setoption name EnteringKingRule value NoEnteringKing")
    assert moved(usi, "go") and talk(usi, "go")[-1] != "bestmove win"


@pytest.mark.parametrize("picker", ["policy", "value", "blend"])
@pytest.mark.parametrize("outlook", [0.1, 0.9])
def test_the_checker_varies_before_perpetual_check_loses(picker, outlook):
    evaluator = ScriptedEvaluator(["4i5i", "5i4i"], outlook)
    usi = UsiSession(scripted_engine("shogi", evaluator, Picker=picker))
    line = "4k4/9/9/9/9/9/9/9/K4R3 b - 1 moves" + " 4i5i 5a4a 5i4i 4a5a" * 2 + " 4i5i 5a4a"
    # Black's next check would let White complete the fourth occurrence.
    assert talk(usi, f"position sfen {line}; go")[-1] != "bestmove 5i4i"


def test_never_a_pawn_drop_mate():
    usi = UsiSession(scripted_engine("shogi", ScriptedEvaluator(["P*1b"]), MultiPV=600))
    replies = talk(usi, "position sfen 7nk/9/7G1/9/9/9/9/9/4K4 b P 1; go")
    assert len(replies) == 81 and "P*1b" not in " ".join(replies)


@pytest.mark.parametrize(
    "sfen",
    [
        "6Bnl/8k/7p1/7b1/9/9/9/9/9 b Rr4g4s3n3l17p 1",
        "6Bnl/8k/7p1/7b1/9/9/9/9/9 w Rr4g4s3n3l17p 1",
        "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    ],
)
def test_problems_and_handicaps(usi, sfen):
    assert moved(usi, f"position sfen {sfen}; go")


def test_the_position_with_the_most_moves(usi):
    talk(usi, "setoption name MultiPV value 600")
    replies = talk(usi, "position sfen R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1; go")
    assert len(replies) == 593 + 1


def test_after_a_refused_position_it_resigns(usi):
    replies = talk(usi, "position startpos moves 7g7f+; go")
    assert "illegal move '7g7f+'" in replies[0] and replies[-1] == "bestmove resign"


def test_it_resigns_only_if_asked_to():
    usi = UsiSession(scripted_engine("shogi", ScriptedEvaluator(outlook=0.01)))
    assert moved(usi, "go")
    assert talk(usi, "setoption name ResignValue value 2000; go")[-1] == "bestmove resign"
    assert moved(usi, "setoption name ResignValue value 3360; go")


@pytest.mark.parametrize("handicap", HANDICAPS)
def test_giving_a_handicap_is_no_reason_to_resign(handicap):
    evaluator = ScriptedEvaluator(outlook=0.99)
    usi = UsiSession(scripted_engine("shogi", evaluator, ResignValue=500))
    start = f"position sfen {HANDICAPS[handicap]}"
    assert moved(usi, f"{start}; go") and moved(usi, f"{start} moves 5a5b 7g7f; go")
    evaluator.outlook = 0.999
    assert talk(usi, f"{start} moves 5a5b 7g7f 5b5a 2g2f; go")[-1] == "bestmove resign"
