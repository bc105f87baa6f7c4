"""`oneply average`."""

import numpy as np
import pytest
import torch
from support import run_here

from oneply.engines.errors import OptionError
from oneply.nets.model_file import Card, read_net, stored_tensors
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames, bloom_filter
from oneply.nets.training.export import Exporter, build_network
from oneply.nets.weight_tensors import read_weights


def write(path, seed=0, times=1, game=0, bits=16, channels=16):
    torch.manual_seed(seed)
    shape = {"kind": "nnue", "channels": channels, "move_width": 32, "blocks": 1}
    runs = [{SEEN_GAMES: bloom_filter([x]), "data": []} for x in (99, game)]
    card = Card("gomoku", "gomoku-nnue-2", shape, [{"Size": 9 + game}], runs)
    network = build_network(card)
    weights = {name: times * x for name, x in network.state_dict().items()}
    Exporter(network, bits).write(card, path, weights)


@pytest.mark.parametrize("bits", [8, 16])
def test_the_mean_has_the_weights_the_games_and_the_rules_of_all(tmp_path, bits):
    write(tmp_path / "a", game=1)
    write(tmp_path / "b", times=4, game=2, bits=bits)
    run_here("oneply", "average", "a", "a", "b", "--out", "mean", cwd=tmp_path)
    first, mean = (read_net(tmp_path / name) for name in ("a", "mean"))
    weights = read_weights(mean)
    for name, weight in read_weights(first).items():
        np.testing.assert_allclose(weights[name], 2 * weight, atol=1e-3)
    assert ("token_table.int8" in stored_tensors(mean)) == (bits == 8)
    seen = SeenGames(mean.card.provenance)
    assert seen.is_complete and seen.include([99, 1, 2, 3]).tolist() == [True, True, True, False]
    assert len(mean.card.provenance) == 4 and mean.card.rules == [{"Size": 10}, {"Size": 11}]
    assert "mean of nets 3" in run_here("oneply", "info", tmp_path / "mean").stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("a --out mean", "at least two"),
        ("a stranger --out mean", "too little in common"),
        ("a wider --out mean", "differ in their encoder or shape"),
        ("tictactoe tictactoe --out mean", "is not an NNUE"),
        ("a a --out wider", "add --overwrite"),
        ("a a --out a --overwrite", "input"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, command, cause):
    write(tmp_path / "a")
    write(tmp_path / "stranger", seed=1)
    write(tmp_path / "wider", channels=32)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(OptionError, match=cause):
        run_here("oneply", "average", *command.split(), cwd=tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
