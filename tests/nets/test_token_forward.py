"""The compiled way of running a net of tokens, against the graph in the same file."""

import numpy as np
import pytest
from support import random_game

from oneply.engines.errors import ModelError
from oneply.engines.games import GAMES
from oneply.nets import token_forward
from oneply.nets.encoders.compiled import token_layers
from oneply.nets.model_file import read_net, shipped_net, write_net
from oneply.nets.protobuf import field, fields
from oneply.nets.runtime import OnnxEvaluator, load_evaluator
from oneply.nets.stored_weights import StoredWeights

CHESS = read_net(shipped_net("chess"))
pytestmark = pytest.mark.skipif(
    not token_forward.can_forward(CHESS), reason="oneply was installed without a C compiler"
)


def rewritten(folder, card=CHESS.card, model=CHESS.onnx):
    parts = (field(number, bytes(x)) for number, x in fields(memoryview(model)) if number != 14)
    write_net(folder / "net", card, b"".join(parts))
    return str(folder / "net")


@pytest.mark.parametrize("game", ["chess", "shogi", "othello"])
def test_it_answers_as_the_graph_does(game):
    lines = (list(random_game(GAMES[game](), seed, 160))[::7] for seed in range(3))
    positions = [x for line in lines for x in line if x.legal_moves]
    evaluators = load_evaluator(game), OnnxEvaluator(read_net(shipped_net(game)))
    assert not isinstance(evaluators[0], OnnxEvaluator)
    for ours, theirs in zip(*(x.evaluate(positions) for x in evaluators), strict=True):
        np.testing.assert_allclose(ours.log_policy, theirs.log_policy, atol=1e-3)
        np.testing.assert_allclose(ours.chances, theirs.chances, atol=1e-4)
    np.testing.assert_allclose(*(x.chances(positions) for x in evaluators), atol=1e-4)


@pytest.mark.parametrize("game", ["chess", "othello"])
def test_the_plain_source_means_the_same(monkeypatch, game):
    monkeypatch.setattr(token_forward, "_LAYERS", token_layers)
    few_moves = {"chess": "7k/8/8/8/8/8/r6P/K7 w - - 0 1", "othello": None}[game]
    evaluator, position = load_evaluator(game), GAMES[game]().position(few_moves)
    monkeypatch.undo()
    (plain,), (compiled,) = (x.evaluate([position]) for x in (evaluator, load_evaluator(game)))
    np.testing.assert_allclose(plain.log_policy, compiled.log_policy, atol=1e-3)


@pytest.mark.parametrize(
    "change",
    [
        {"channels": 16},
        {"channels": 0},
        {"move_width": 1024},
        {"move_width": -96},
        {"blocks": 40},
        {"kind": "tokens"},
    ],
    ids=str,
)
def test_weights_that_do_not_fit_the_card_are_refused(change, tmp_path):
    card = CHESS.card._replace(architecture=CHESS.card.architecture | change)
    with pytest.raises(ModelError, match="do not fit its architecture"):
        load_evaluator("chess", rewritten(tmp_path, card))


def test_an_encoder_of_planes_is_refused(tmp_path):
    with pytest.raises(ModelError, match="cannot read the encoder chess-1"):
        load_evaluator("chess", rewritten(tmp_path, CHESS.card._replace(encoder="chess-1")))


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_weights_that_are_not_numbers_are_refused(value, tmp_path):
    biases = StoredWeights(CHESS.onnx).read("value_output.bias", 2)
    model = CHESS.onnx.replace(biases.tobytes(), np.full_like(biases, value).tobytes())
    with pytest.raises(ModelError, match="not numbers"):
        load_evaluator("chess", rewritten(tmp_path, model=model))
