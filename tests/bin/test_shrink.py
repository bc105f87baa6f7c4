"""`oneply shrink`."""

import numpy as np
import pytest
from support import ROOT, random_game, run_here

import oneply
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.nets.catalogue import list_nets
from oneply.nets.model_file import SHIPPED, read_net
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames

NNUE = SHIPPED / "gomoku.onnx"
SMALL = ROOT / "tests/stored/goldens-1/othello-tokens-gated.onnx"


def shrink(folder, *arguments):
    return run_here("oneply", "shrink", *arguments, "--games", 8, cwd=folder).stdout


def test_a_shrunk_net_fits_its_size_and_answers_much_as_before(tmp_path):
    small = tmp_path / "small.onnx.gz"
    shrink(tmp_path, NNUE, "--megabytes", 0.6, "--out", small)
    assert 580_000 < small.stat().st_size <= 600_000
    positions = list(random_game(GAMES["gomoku"](), 1, 20))[:-1]
    before, after = (
        [x.chances.expected for x in oneply.load("gomoku", model=net).evaluator.evaluate(positions)]
        for net in (NNUE, small)
    )
    assert 0 < np.abs(np.subtract(before, after)).mean() < 0.01
    assert not SeenGames(read_net(small).card.provenance).is_complete
    assert not any(SEEN_GAMES in run for run in read_net(small).card.provenance)
    assert "shrunk to megabytes 0.6" in run_here("oneply", "info", small).stdout
    assert small in list_nets([small])["gomoku"].values()


@pytest.mark.parametrize(
    ("net", "flags", "cause"),
    [
        ("tictactoe", "--out a.gz", "is not an NNUE"),
        (SMALL, "--out taken", "add --overwrite"),
        (SMALL, "--out a.gz --megabytes 0.0001", "even with empty tables"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, net, flags, cause):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(OptionError, match=cause):
        shrink(tmp_path, net, *flags.split())
    assert [(x.name, x.read_text()) for x in tmp_path.iterdir()] == [("taken", "mine")]
