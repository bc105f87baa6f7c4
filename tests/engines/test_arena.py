import math
import random
from functools import partial

import pytest
from support import ScriptedEvaluator, gomoku_position, scripted_engine

from oneply.engines.arena import exam
from oneply.engines.arena.greedy_gomoku import GreedyGomokuPlayer, line_pattern
from oneply.engines.arena.match import Match, Played, elo, play_match, score_interval
from oneply.engines.arena.player import RESIGN, Advice
from oneply.engines.arena.random_player import RandomPlayer
from oneply.engines.errors import PlayerError
from oneply.engines.games import GAMES
from oneply.engines.records.record import Label, Record
from oneply.nets.encoders.gomoku_patterns import pattern_table

GOMOKU = GAMES["gomoku"]()


class Resigner(RandomPlayer):
    def think(self, position):
        return Advice(RESIGN)


class Crasher(RandomPlayer):
    def think(self, position):
        raise PlayerError("it exited")


def scores(first, second, games=4):
    players = partial(first, GOMOKU), partial(second, GOMOKU)
    return [x.score for x in play_match(Match(players, [Record("gomoku")], games, 99, 0), None)]


def test_scores_are_the_first_players_with_either_colour():
    assert scores(RandomPlayer, Resigner) == [1, 1, 1, 1]
    assert scores(Resigner, Resigner) == [0, 1, 0, 1]


def test_an_opponent_that_fails_is_no_win():
    assert scores(RandomPlayer, Crasher) == [None] * 4


def test_elo_and_its_interval():
    assert (elo(0.5), round(elo(0.75)), elo(0)) == (0, 191, -math.inf)
    results = [Played(n, score, "") for n, score in enumerate([1, 1, 1, 0, 0, 0, 1, 0] * 25)]
    assert score_interval(results) == pytest.approx((0.4304, 0.5696), abs=1e-4)
    assert score_interval([Played(n, 1, "") for n in range(200)]) == pytest.approx((0.97, 1))


def test_greedy_beats_random():
    assert scores(GreedyGomokuPlayer, RandomPlayer) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("black", "white", "answers"),
    [
        ("a1 a2 a3 a4", "p1 p2 p3 p4", "a5"),
        ("f8 g8 h8", "p1 p2 p3 p4", "p5"),
        ("f8 g8 h8", "f3 g3 h3", "e8 j8"),
        ("a15", "f3 g3 h3", "e3 j3"),
        ("e8 f8 g8 h7 h6", "d8 f3 g3 h3", "h8"),
    ],
)
def test_greedy_knows_its_priorities(black, white, answers):
    assert GreedyGomokuPlayer(GOMOKU).think(gomoku_position(black, white)).move in answers.split()


@pytest.mark.parametrize("exact", [False, True])
def test_greedy_and_the_encoder_see_the_same_patterns(exact):
    chance = random.Random(1)
    for _ in range(500):
        line = "".join(chance.choices(".XO", [6, 3, 1], k=10))
        index = sum(".XO".index(mark) * 3**i for i, mark in enumerate(line))
        assert line_pattern(f"{line[:5]}X{line[5:]}", exact) == pattern_table(exact)[index], line


def test_a_problem_is_solved_only_if_its_whole_line_is():
    line = ("e2e4", "e7e5", "g1f3", "b8c6")
    whole = Record("chess", line, labels=(Label(1, "e7e5", {}),))
    half = Record("chess", line, labels=(Label(1, "e7e5", {}), Label(3, "b8c6", {})))
    mate = Record("chess", start="6k1/5ppp/8/8/8/8/8/R3K3 w - -")
    engine = scripted_engine("chess", ScriptedEvaluator(["e7e5", "e1e2"]), Picker="policy")
    marks = {
        name: (right, asked) for name, right, asked in exam.examine(engine, [whole, half, mate])
    }
    assert marks == {
        exam.MOVES: (2, 3),
        exam.RECORDS: (1, 2),
        exam.WINS: (1, 1),
        exam.POLICY_WINS: (0, 1),
    }
