import math
import random

import pytest

from oneply.engines.games import GAMES
from oneply.engines.records.record import Label, Record
from oneply.engines.scores import MATE
from oneply.nets.encoders import find_encoder
from oneply.nets.training.examples import examples_of
from oneply.nets.training.tables import Packing, load_source
from oneply.nets.training.targets import preference


def test_won_positions_still_have_better_and_worse_moves():
    scores = [2 - MATE, 8 - MATE, -3000, -1500, 0, 1500, 3000, MATE - 9, MATE - 3, MATE - 1]
    worth = [preference(score, GAMES["chess"].scale) for score in scores]
    assert all(better - worse > 0.04 for worse, better in zip(worth, worth[1:], strict=False))  # noqa: RUF007


def test_a_result_is_seen_from_the_movers_side():
    black, white = examples_of(Record("othello", ("f5", "d6"), result=1.0), random.Random())
    assert black.worth == [-math.inf, -math.inf, 0, -math.inf]
    assert black.chances[0] == white.chances[2] == sum(black.chances) > 0


def test_a_childs_value_is_the_opponents():
    record = Record("othello", labels=(Label(0, "f5", {"f5": 900, "d3": 800}),))
    examples = [x for seed in range(30) for x in examples_of(record, random.Random(seed))]
    assert {x.position.ply for x in examples} == {0, 1}
    assert all((x.chances.expected > 0.5) == (x.position.ply == 0) for x in examples)


def test_an_illegal_label_is_refused():
    with pytest.raises(ValueError, match="illegal"):
        list(examples_of(Record("othello", labels=(Label(0, "a1", {}),)), random.Random()))


def test_excluded_positions_are_not_packed(tmp_path):
    (tmp_path / "games.txt").write_text("f5d6c3\n")
    test_position = find_encoder("othello-1").pack(GAMES["othello"]().position().play("f5")).cells
    packing = Packing("othello", "othello-1", frozenset([test_position]))
    source = load_source(
        tmp_path / "games.txt", packing, tmp_path / "cache", None, pytest.fail, int
    )
    stored = [bytes(cells) for table in source.tables for cells in table.rows["cells"]]
    assert len(stored) == 2 and test_position not in stored
