import json
import random

import pytest
import renju
from support import gomoku_position, shared

from oneply.engines.errors import IllegalMoveError, OptionError
from oneply.engines.games.gomoku import Gomoku, point_coordinates, point_name


@pytest.mark.parametrize(
    ("rule", "side", "wins"),
    [("freestyle", 0, True), ("standard", 0, False), ("standard", 1, False), ("renju", 1, True)],
)
def test_six_in_a_row(rule, side, wins):
    stones = ("a1 b1 c1 e1 f1", "")[:: -1 if side else 1]
    outcome = gomoku_position(*stones, turn=side, Rule=rule).play("d1").outcome
    assert (outcome and outcome.winner) == (side if wins else None)


def test_a_line_does_not_wrap_round_the_largest_board():
    assert gomoku_position("t5 u5 v5 w5", "", Size=22).endings().keys() == {"s5"}


def test_a_full_board_is_a_draw():
    position = Gomoku().position("XXOOX/OOXXO/XXOOX/OOXXO/XXOO1 X")
    assert position.endings()["e1"].winner is None


@pytest.mark.parametrize("size", [4, 23])
def test_sizes_are_5_to_22(size):
    with pytest.raises(OptionError, match="5 to 22"):
        Gomoku({"Size": size})


def test_a_forbidden_move_is_refused_to_black_alone():
    with pytest.raises(IllegalMoveError, match="renju forbids"):
        gomoku_position("f8 g8 h7 h6", "", Rule="renju").play("h8")
    assert "h8" in gomoku_position("", "f8 g8 h7 h6", turn=1, Rule="renju").legal_moves


def test_known_forbidden_points():
    cases = list(map(json.loads, shared("gomoku/renju_forbidden.jsonl").read_text().splitlines()))
    assert len(cases) == 58
    for case in cases:
        position = Gomoku({"Rule": "renju"}).position("/".join(case["rows"]) + " X")
        point = point_name(case["x"], case["y"], len(case["rows"]))
        assert (point in position.names(position.forbidden)) == case["forbidden"], case


def test_forbidden_points_are_those_of_the_renju_package():
    chance, found = random.Random(1), 0
    for _ in range(60):
        left, top = chance.randint(0, 6), chance.randint(0, 6)
        board = [[0] * 15 for _ in range(15)]
        colours = {}
        for _ in range(chance.randint(15, 40)):
            x, y = left + chance.randrange(9), top + chance.randrange(9)
            colours[point_name(x, y, 15)] = side = int(chance.random() < 0.25)
            board[x][y] = side + 1
        position = Gomoku({"Rule": "renju"}).set_up(colours, 0)
        if position.outcome:
            continue
        empty = set(Gomoku().position().legal_moves) - set(colours)
        theirs = {x for x in empty if renju.get_foul_type(board, *point_coordinates(x, 15))}
        assert set(position.names(position.forbidden)) == theirs, position.text
        found += len(theirs)
    assert found > 50
