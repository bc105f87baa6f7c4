from collections import Counter

import pytest
from support import ScriptedEvaluator, gomoku_position, scripted_engine

import oneply
from oneply.engines.games import GAMES
from oneply.engines.levels import FULL_STRENGTH, LEVELS, levels_of


@pytest.mark.parametrize("game", GAMES)
def test_each_level_is_stricter_than_the_one_below(game):
    temperatures, breadths = zip(*levels_of(GAMES[game]()), strict=True)
    assert list(temperatures) == sorted(set(temperatures), reverse=True)
    assert list(breadths) == sorted(breadths, reverse=True)
    assert oneply.load(game).option("Level") == FULL_STRENGTH == 10


@pytest.mark.parametrize("picker", ["blend", "policy", "value"])
def test_a_weak_level_varies_among_the_best_moves_only(picker):
    engine = oneply.load("chess", seed=1, picker=picker)
    position = engine.position("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3")
    judge = "value" if picker == "value" else "policy"
    best = [x.move for x in engine.choose(position, picker=judge, temperature=0).ranked]
    played = Counter(engine.choose(position, level=1).move for _ in range(60))
    assert len(played) > 5 and set(played) <= set(best[: LEVELS[0].breadth])


def test_the_weakest_level_still_takes_and_blocks_a_five():
    engine = scripted_engine("gomoku", ScriptedEvaluator(), Level=1, Seed=0)
    for turn in 0, 1:
        position = gomoku_position("a1 b1 c1 d1", "h8 k9 m3", turn)
        assert {engine.choose(position).move for _ in range(10)} == {"e1"}
