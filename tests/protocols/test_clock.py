"""With the clock nearly out, the net is asked about one position alone."""

import pytest
from support import ScriptedEvaluator, scripted_engine, talk

from oneply.protocols import SESSIONS


@pytest.mark.parametrize(
    ("protocol", "game", "script", "hurries"),
    [
        ("uci", "chess", "go", False),
        ("uci", "chess", "go wtime 60000 btime 10", False),
        ("uci", "chess", "go wtime 10 btime 60000 winc 5000", True),
        ("uci", "chess", "go wtime -4061 btime 56826", True),
        ("uci", "chess", "position startpos moves e2e4;go wtime 60000 btime 300", True),
        ("uci", "chess", "go movetime 10", True),
        ("uci", "chess", "go wtime soon", False),
        ("uci", "chess", "setoption name Picker value value;go movetime 100", True),
        ("usi", "shogi", "go btime 0 wtime 0 byoyomi 100", False),
        ("usi", "shogi", "go btime 0 wtime 60000 byoyomi 20", True),
        ("gtp", "othello", "time_left w 0 0;genmove b", False),
        ("gtp", "othello", "time_left b 0 0;genmove b", True),
        ("gtp", "othello", "time_left b 1 25;genmove b", True),
        ("gtp", "othello", "time_left b 0 0;clear_board;genmove b", False),
        ("gomocup", "gomoku", "START 15;INFO timeout_turn 5000;INFO time_left 90;BEGIN", True),
        ("gomocup", "gomoku", "START 15;INFO timeout_match 0;INFO time_left 0;BEGIN", False),
        ("gomocup", "gomoku", "START 15;INFO timeout_turn 0;BEGIN", True),
    ],
)
def test_the_cheapest_picker_takes_over(protocol, game, script, hurries):
    engine = scripted_engine(game, evaluator := ScriptedEvaluator(), Picker="blend")
    talk(SESSIONS[protocol](engine), script)
    assert (sum(map(len, evaluator.calls)) == 1) == hurries
