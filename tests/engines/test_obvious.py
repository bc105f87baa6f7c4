"""What weak levels must not overlook, held to what playing the moves out shows."""

import pytest
from support import ScriptedEvaluator, gomoku_position, random_game, run_here, scripted_engine

import oneply
from oneply.engines.games import GAMES
from oneply.engines.games.gomoku import point_coordinates
from oneply.engines.games.gomoku_lines import whole_board
from oneply.engines.obvious import SIGHTS

SHOGI = GAMES["shogi"]().position()
OTHELLO = GAMES["othello"]().position
# A position, a move that a net might favour, and the moves that a beginner would find instead.
CASES = {
    "a recapture": (SHOGI.play_all(["7g7f", "3c3d", "8h2b+"]), "8c8d", {"3a2b", "8b2b"}),
    "a corner": (OTHELLO("-OX-----" + "-" * 19 + "XO" + "-" * 35 + " X"), "f4", {"a1"}),
    "a corner given": (OTHELLO("--OXO---" + "-" * 19 + "XO" + "-" * 35 + " X"), "b1", {"f1", "f4"}),
    "an open four": (gomoku_position("c15 d15 e15", "c14 d14 e14"), "b14", {"b15", "f15"}),
    "an open three": (gomoku_position("h8 k3", "c15 d15 f15"), "h9", {"b15", "e15", "g15"}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_weakest_levels_see_the_obvious_and_the_strong_may_sacrifice(case):
    position, tempting, sensible = CASES[case]
    net = ScriptedEvaluator(likes=[tempting, *sensible])
    engine = scripted_engine(position.game.name, net, Seed=1)

    def moves(level):
        return {engine.choose(position, level=level).move for _ in range(40)}

    assert moves(1) == moves(6) == sensible
    assert SIGHTS[position.game.name].is_oversight(position, tempting)
    assert not any(SIGHTS[position.game.name].is_oversight(position, x) for x in sensible)
    net.likes = [tempting]
    # No sacrifice is better than a sure win.
    assert (tempting in moves(7)) != bool(position.unstoppable_moves())


def test_a_weak_level_takes_a_prize_that_the_net_ranks_last():
    position, _, recaptures = CASES["a recapture"]
    net = ScriptedEvaluator(likes=set(position.legal_moves) - recaptures)
    engine = scripted_engine("shogi", net, Seed=1)
    assert {engine.choose(position, level=x).move for x in range(1, 7)} <= recaptures


def test_no_level_of_the_shipped_net_leaves_the_bishop():
    engine, (position, _, recaptures) = oneply.load("shogi", seed=1), CASES["a recapture"]
    for level in range(1, 10):
        assert {engine.choose(position, level=level).move for _ in range(30)} <= recaptures


def test_shogi_s_threats_are_the_captures_that_can_be_played_out():
    sight, agreed = SIGHTS["shogi"], []

    def won_by(position, move):
        child = position.play(move)
        replies = [sight.gain(child, x) for x in child.legal_moves if x[2:4] == move[2:4]]
        return sight.gain(position, move) - max(replies, default=0)

    for position in (x for seed in range(3) for x in random_game(GAMES["shogi"](), seed, 120)):
        if position.legal_moves and not position.board().is_check():
            captures = [x for x in position.legal_moves if sight.gain(position, x)]
            won = max((won_by(position, x) for x in captures), default=0)
            agreed.append((won >= sight.margin, sight.threat(position) >= sight.margin))
    # Pins, and pieces that stand behind the one that captures, are not obvious.
    assert sum(x == y for x, y in agreed) > 0.95 * len(agreed)
    assert 0.2 < sum(x for x, _ in agreed) / len(agreed) < 0.8


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_an_open_four_leaves_a_five_at_each_end(rule):
    game, found = GAMES["gomoku"]({"Size": 9, "Rule": rule}), 0

    def is_open_four(position, move):
        child, (x, y) = position.play(move), point_coordinates(move, 9)
        own, other = child.stones[position.turn], child.stones[child.turn]
        fives = game.winning_points(position.turn, own, other)
        ends = [
            point_coordinates(end, 9) for end in child.names(fives & whole_board(9) & ~own & ~other)
        ]
        lines = [(a, b, (c - a) // 5, (d - b) // 5) for a, b in ends for c, d in ends
                 if {abs(c - a), abs(d - b)} in ({5}, {0, 5})]  # fmt: skip
        runs = [[(a + n * dx, b + n * dy) for n in range(1, 5)] for a, b, dx, dy in lines]
        mark, rows = "XO"[position.turn], child.rows
        return any((x, y) in run and all(rows[j][i] == mark for i, j in run) for run in runs)

    for position in (x for seed in range(5) for x in list(random_game(game, seed))[10::4]):
        made = {x for x in position.legal_moves if SIGHTS["gomoku"].gain(position, x)}
        assert made == {x for x in position.legal_moves if is_open_four(position, x)}, position
        found += len(made)
    assert found > 5


def test_the_command_has_a_row_for_each_level():
    _, *rows = run_here("oneply", "levels", "othello", "--games", 1).stdout.splitlines()
    assert [row.split()[0] for row in rows] == [str(level) for level in range(1, 11)]
    assert "Elo" not in rows[0] and all("Elo" in row for row in rows[1:])
