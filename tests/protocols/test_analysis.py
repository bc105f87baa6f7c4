"""Analysis is at full strength, the same every time, and best move first, in every protocol."""

import re

import pytest
from support import ScriptedEvaluator, scripted_engine, talk

import oneply
from oneply.engines.pickers import PICKERS
from oneply.protocols import SESSIONS

LOOSE = {"level": 1, "temperature": 5}


def lines(replies):
    found = (re.search(r"score cp (\S+) .* pv (\S+)", reply) for reply in replies)
    return [(int(x[1]), x[2]) for x in found if x]


@pytest.mark.parametrize("picker", PICKERS)
@pytest.mark.parametrize(("game", "protocol"), [("chess", "uci"), ("shogi", "usi")])
def test_uci_and_usi(game, protocol, picker):
    session = SESSIONS[protocol](oneply.load(game, picker=picker, **LOOSE))
    (best,) = {tuple(lines(talk(session, "go infinite; stop"))) for _ in range(10)}
    assert best[0][1] == oneply.load(game, picker=picker, temperature=0).choose().move
    *replies, last = talk(session, "setoption name MultiPV value 20; go infinite; stop")
    scores = [score for score, _ in lines(replies)]
    assert lines(replies)[0] == best[0] and last == f"bestmove {best[0][1]}"
    assert len(scores) == 20 and scores == sorted(scores, reverse=True)
    talk(session, f"setoption name {protocol}_AnalyseMode value true")
    assert {talk(session, "go depth 9")[-1] for _ in range(10)} == {last}


def test_a_rating_does_not_weaken_it():
    session = SESSIONS["uci"](oneply.load("chess", UCI_LimitStrength=True, UCI_Elo=800))
    assert len({talk(session, "go infinite; stop")[-1] for _ in range(10)}) == 1


@pytest.mark.parametrize(
    ("protocol", "command"),
    [
        ("nboard", "hint 1"),
        ("nboard", "hint 3"),
        ("gtp", "reg_genmove w"),
        ("gtp", "oneply-values"),
    ],
)
def test_othello(protocol, command):
    def answers(**options):
        session = SESSIONS[protocol](oneply.load("othello", **options))
        talk(session, "move F5" if protocol == "nboard" else "play b f5")
        return {tuple(talk(session, command)) for _ in range(10)}

    assert answers(**LOOSE) == answers(temperature=0)
    assert len(answers()) == 1


def test_the_value_picker_s_best_move_does_not_depend_on_the_lines():
    evaluator = ScriptedEvaluator(after={"p1": 0.9})
    engine = scripted_engine("gomoku", evaluator, Picker="value")
    assert engine.analyse(multipv=225).move == engine.analyse().move


def test_nboard_plots_a_game_from_black_s_side():
    session = SESSIONS["nboard"](scripted_engine("othello", ScriptedEvaluator(outlook=0.8)))
    assert talk(session, "move F5; analyze") == ["analysis 1 10.16", "analysis 0 10.16"]
