import math
from collections import Counter

import pytest
from support import ScriptedEvaluator, gomoku_position, random_game, scripted_engine

import oneply
from oneply.engines.errors import GameOverError, OptionError
from oneply.engines.games import GAMES
from oneply.engines.pickers import PICKERS
from oneply.engines.scores import Wdl
from oneply.engines.tuning import tuning_of

every_picker = pytest.mark.parametrize("picker", PICKERS)


def tempted(game, move, picker, outlook=0.9):
    """An engine whose policy and value both love `move`, and that samples wildly."""
    evaluator = ScriptedEvaluator([move], outlook, {move: 1.0})
    return scripted_engine(game, evaluator, Picker=picker, Temperature=3, Seed=1)


def moves(engine, position):
    return {engine.choose(position).move for _ in range(20)}


@every_picker
def test_a_mate_in_one_is_taken(picker):
    engine = tempted("chess", "e1e2", picker)
    assert moves(engine, engine.position("6k1/5ppp/8/8/8/8/8/R3K3 w - -")) == {"a1a8"}


@every_picker
def test_a_winner_does_not_stalemate(picker):
    engine = tempted("chess", "b1g6", picker)
    assert "b1g6" not in moves(engine, engine.position("7k/8/8/8/8/8/8/KQ6 w - -"))


@every_picker
@pytest.mark.parametrize("laps", [1, 2])
def test_a_winner_does_not_repeat(picker, laps):
    engine = tempted("chess", "b2b1", picker)
    line = ("h8g8 b1b2 g8h8 b2b1 " * laps).split()[:-1]
    assert "b2b1" not in moves(engine, engine.position("7k/8/8/8/8/8/8/KR6 b - -", line))


@every_picker
@pytest.mark.parametrize(
    ("game", "start", "line"),
    [
        (
            "chess",
            "8/4Q3/6k1/7p/P1P3p1/6P1/1P3K2/8 w - -",
            "e7e6 g6g5 e6e7 g5g6 e7e4 g6g7 e4e7",
        ),
        (
            "shogi",
            "8k/9/9/9/9/9/9/9/K3R4 b - 1",
            "5i5h 1a2a 5h5i 2a1a 5i5g 1a1b 5g5i 1b1a 5i5f 1a2b 5f5i",
        ),
    ],
)
def test_a_winner_does_not_let_the_opponent_repeat(picker, game, start, line):
    *played, last = line.split()
    engine = tempted(game, last, picker)
    position = engine.position(start, played)
    assert not position.play(last).repetitions and last not in moves(engine, position)


@every_picker
def test_a_loser_takes_the_draw(picker):
    engine = tempted("chess", "none", picker, outlook=0.1)
    assert moves(engine, engine.position("7k/8/8/8/8/8/1r6/K7 w - -")) == {"a1b2"}


@every_picker
def test_a_draw_is_not_spurned_for_a_move_that_loses(picker):
    evaluator = ScriptedEvaluator(["b1b2"], outlook=0.9, after={"h2h3": 0.1, "h2h4": 0.1})
    engine = scripted_engine("chess", evaluator, Picker=picker)
    choice = engine.choose(engine.position("7k/8/8/8/8/8/7P/KR6 w - - 99 90"))
    assert choice.ranked[0].ending.reason == "fifty moves"


@every_picker
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_a_five_is_taken_or_else_blocked(picker, rule):
    engine = tempted("gomoku", "h8", picker)
    threat = "a1 b1 c1 d1"
    assert moves(engine, gomoku_position("p15 p14 p13 p12", threat, Rule=rule)) == {"p11"}
    assert moves(engine, gomoku_position("p15", threat, Rule=rule)) == {"e1"}


@every_picker
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_an_open_four_is_made_unless_a_five_must_be_blocked(picker, rule):
    engine = tempted("gomoku", "h8", picker)
    assert moves(engine, gomoku_position("e3 f3 h3", "a15", Rule=rule)) == {"g3"}
    assert moves(engine, gomoku_position("e3 f3 h3", "a15 b15 c15 d15", Rule=rule)) == {"e15"}
    assert not gomoku_position("e3 f3 h3", "c3", Rule="caro").unstoppable_moves()


def test_an_overline_is_no_threat_where_it_does_not_win():
    assert gomoku_position("", "a1 b1 c1 d1 f1", Rule="standard").parries() == ()


def test_the_value_picker_leaves_the_opponent_the_worst():
    evaluator = ScriptedEvaluator(["e7e5"], after={"a7a6": 0.2, "h7h6": 0.3})
    engine = scripted_engine("chess", evaluator, Picker="value")
    choice = engine.choose(engine.position(moves="e2e4"))
    assert [line.move for line in choice.ranked[:2]] == ["a7a6", "h7h6"]
    assert choice.chances.win == pytest.approx(0.8)
    assert list(map(len, evaluator.calls)) == [20]


def test_the_blend_lets_value_decide_among_likely_moves():
    evaluator = ScriptedEvaluator(["e2e4", "d2d4"], after={"d2d4": 0.6, "a2a3": 1.0})
    assert scripted_engine("chess", evaluator, Picker="blend").choose().move == "d2d4"


def test_the_value_picker_looks_through_a_forced_pass():
    evaluator = ScriptedEvaluator(after={"pass": 0.8})
    engine = scripted_engine("othello", evaluator, Picker="value")
    position = engine.position("XO------" + "-" * 48 + "XO------ X")
    assert position.play("c1").must_pass
    assert engine.choose(position).chances.win == pytest.approx(0.8)


@every_picker
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lines", [1, 5])
def test_the_no_search_line(picker, game, lines):
    for position in list(random_game(GAMES[game](), 3, 70))[:-1:3]:
        evaluator = ScriptedEvaluator()
        choice = scripted_engine(game, evaluator, Picker=picker, MultiPV=lines).choose(position)
        assert len(evaluator.calls) <= 2
        for seen in (x for call in evaluator.calls for x in call):
            seen = seen.parent if seen.last_move == "pass" and seen is not position else seen
            assert position in (seen, seen.parent)
        assert sorted(line.move for line in choice.ranked) == sorted(position.legal_moves)
        assert choice.ranked[0].move == choice.move
        assert lines == 1 or all(line.chances for line in choice.ranked[:lines])


def test_temperature_1_samples_the_policy():
    evaluator = ScriptedEvaluator(["d3", "c4"])
    engine = scripted_engine("othello", evaluator, Picker="policy", Temperature=1, Seed=3)
    counts = Counter(engine.choose().move for _ in range(400))
    assert 160 < counts["d3"] < 240
    assert counts["f5"] + counts["e6"] < 5


def test_a_seed_repeats_and_no_seed_does_not():
    def sample(**options):
        engine = scripted_engine("chess", Temperature=1, **options)
        return [engine.choose().move for _ in range(30)]

    assert sample(Seed=0) == sample(Seed=0) != sample(Seed=1)
    assert sample() != sample()


def test_a_choice_is_frozen():
    with pytest.raises(AttributeError):
        scripted_engine("chess").choose().move = "a2a3"


def test_a_finished_game_has_no_move():
    engine = scripted_engine("chess")
    with pytest.raises(GameOverError, match="checkmate"):
        engine.choose(engine.position(moves="f3 e5 g4 Qh4"))


@pytest.mark.parametrize(
    ("name", "value"),
    [("MultiPV", 257), ("MultiPV", 1.5), ("Temperature", math.nan), ("Temperature", -1)],
)
def test_a_refused_value_changes_nothing(name, value):
    engine = scripted_engine("chess")
    before = engine.option(name)
    with pytest.raises(OptionError, match=f"{name} must be"):
        engine.set_option(name, value)
    assert engine.option(name) == before


@pytest.mark.parametrize("game", [game for game in GAMES if tuning_of(game).varied_plies])
def test_out_of_the_box_no_opening_dominates(game):
    engine, lines = oneply.load(game, seed=1), Counter()
    for _ in range(20):
        position = engine.position()
        while position.ply < tuning_of(game).varied_plies:
            position = position.play(engine.choose(position).move)
        lines[position.text] += 1
    assert len(lines) >= 4 and max(lines.values()) <= 10


@pytest.mark.parametrize(("only", "move"), [("policy", "a2a3"), ("value", "h2h3")])
def test_a_net_with_one_head_gets_the_picker_that_fits(only, move):
    evaluator = ScriptedEvaluator(["a2a3"], after={"h2h3": 0.9})
    evaluator.only_picker = only
    for picker in "policy", "value", "blend":
        assert scripted_engine("chess", evaluator, Picker=picker).choose().move == move


@pytest.mark.parametrize(("others", "best"), [(0.999, 0.9999), (0.0001, 0.001), (0.999, 1.0000001)])
def test_the_value_picker_still_tells_moves_apart_once_the_game_is_decided(others, best):
    evaluator = ScriptedEvaluator(outlook=others, after={"h2h3": best})
    engine = scripted_engine("chess", evaluator, Picker="value", Temperature=0.05, Seed=1)
    assert {engine.choose().move for _ in range(20)} == {"h2h3"}


@pytest.mark.parametrize(("others", "best"), [(1e-8, 1e-9), (1e-20, 1e-30)])
def test_the_value_picker_finds_the_surest_of_wins_that_are_rounded_to_one(others, best):
    evaluator = ScriptedEvaluator()
    evaluator.chances = lambda positions: [
        Wdl(best if x.last_move == "a2a3" else others, 0.0, 1.0) for x in positions
    ]
    assert scripted_engine("chess", evaluator, Picker="value").choose().move == "a2a3"
