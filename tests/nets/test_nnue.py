"""torch is the reference that the core is held to."""

import pytest
import torch
from core_support import sample
from nets_support import assert_served_as_in_torch

from oneply.nets.core.library import feature_sets
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import Card, read_net, shipped_net, write_net
from oneply.nets.runtime import load_evaluator
from oneply.nets.training.export import Exporter, build_network, import_net
from oneply.nets.training.models import native_trunk
from oneply.nets.training.models.feature_transformer import accumulate, accumulate_in_torch
from oneply.nets.web_model import with_eight_bit_weights


@pytest.mark.parametrize("name", feature_sets())
@pytest.mark.parametrize(("kind", "channels", "width"), [("nnue", 226, 40), ("tokens", 17, 3)])
def test_any_shape_is_served_as_in_torch(name, kind, channels, width, tmp_path):
    torch.manual_seed(0)
    shape = {"kind": kind, "channels": channels, "move_width": width, "blocks": 2}
    card = Card(name.partition("-")[0], name, shape, [], [])
    network = build_network(card)
    for output in network.value_output, network.move_output:
        torch.nn.init.normal_(output.weight, std=0.3)
    Exporter(network).write(card, tmp_path / "net")
    assert_served_as_in_torch(tmp_path / "net")


@pytest.mark.parametrize("used", [0, 1, 250])
def test_the_largest_dot_products_fit_in_the_integer_layers(used, tmp_path):
    """A product is largest when the weights point the same way as the inputs."""
    torch.manual_seed(0)
    shape = {"kind": "nnue", "channels": 16, "move_width": 250, "blocks": 1}
    network = build_network(card := Card("chess", "chess-nnue-2", shape, [], []))
    direction = (torch.arange(250) < used).float()
    with torch.no_grad():
        network.stem.weight.zero_(), network.narrow.weight.zero_()
        network.narrow.bias.copy_(direction)
        network.tower[0].weight.copy_(direction / max(used, 1))
        network.gates[0].weight.copy_(-direction / max(used, 1))
        network.value_output.weight.fill_(1 / 250)
    Exporter(network).write(card, tmp_path / "net")
    assert_served_as_in_torch(tmp_path / "net")


@pytest.mark.parametrize("game", ["chess", "shogi", "othello"])
def test_a_shipped_net_is_served_as_in_torch(game):
    assert_served_as_in_torch(shipped_net(game))


def test_a_child_s_chances_are_those_of_the_position_that_it_is():
    evaluator = load_evaluator("chess")
    for position in sample("chess", 1, 25):
        (answer,) = evaluator.evaluate([position])
        alone = evaluator.chances([position.play(move) for move in position.legal_moves])
        for chances, theirs in zip(answer.children, alone, strict=True):
            assert chances == pytest.approx(theirs.flipped(), abs=1e-6)


def test_rows_of_almost_nothing_take_no_room(tmp_path):
    torch.manual_seed(0)
    shape = {"kind": "nnue", "channels": 32, "move_width": 8, "blocks": 1}
    network = build_network(card := Card("chess", "chess-nnue-2", shape, [], []))
    torch.nn.init.normal_(network.value_output.weight, std=0.3)
    table = network.token_table.detach().mul_(10)
    Exporter(network, 8).write(card, whole := tmp_path / "whole")
    table[::3] /= 1000
    Exporter(network, 8).write(card, short := tmp_path / "short")
    assert whole.stat().st_size - short.stat().st_size > 0.99 * table[::3].numel()
    assert_served_as_in_torch(short)
    table[::3] = 0
    assert torch.allclose(import_net(read_net(short)).token_table, table, atol=0.003)


def test_eight_bit_weights_are_close(tmp_path):
    net = read_net(shipped_net("chess"))
    write_net(tmp_path / "net", net.card, with_eight_bit_weights(net.onnx))
    positions = sample("chess", 1, 25)[4:]
    exact, rounded = (
        load_evaluator("chess", x).chances(positions) for x in ("", str(tmp_path / "net"))
    )
    assert exact != rounded
    assert [x.expected for x in rounded] == pytest.approx([x.expected for x in exact], abs=0.03)


@pytest.mark.parametrize("channels", [5, 100])
def test_the_feature_transformer_and_its_gradient_are_torch_s_own(channels):
    torch.manual_seed(0)
    encoder = find_encoder("shogi-tokens-1")
    sparse = [*map(torch.from_numpy, encoder.inputs(encoder.batch(sample("shogi", 1, 40)))[:4])]
    table, slope = (
        torch.randn(encoder.features.sparse, channels),
        torch.randn(len(sparse[-1]), channels),
    )
    ours, theirs = (table.clone().requires_grad_() for _ in range(2))
    for _ in range(2):
        sums = accumulate(ours, *sparse), accumulate_in_torch(theirs, *sparse)
        torch.testing.assert_close(*sums, atol=1e-3, rtol=1e-4)
        torch.autograd.backward(sums, (slope, slope))
    torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize(("channels", "width", "blocks"), [(16, 7, 0), (48, 40, 2)])
def test_the_native_trunk_and_its_gradients_are_torch_s_own(channels, width, blocks, monkeypatch):
    monkeypatch.setattr(native_trunk, "_SURELY_TAKEN", 1e-9)
    torch.manual_seed(0)
    shape = {"kind": "nnue", "channels": channels, "move_width": width, "blocks": blocks}
    network = build_network(Card("shogi", "shogi-tokens-1", shape, [], []))
    inputs = network.encoder.inputs(network.encoder.batch(sample("shogi", 1, 40)))
    answers = []
    for is_native in True, False:
        network.train(is_native).zero_grad()
        logits, wdl = network(*map(torch.from_numpy, inputs))
        (logits.sin().mean() + wdl.square().mean()).backward()
        answers.append([logits, wdl, *(weight.grad for weight in network.parameters())])
    assert network._native.passes == 1
    torch.testing.assert_close(*answers, atol=1e-4, rtol=1e-3)


def test_the_rows_that_go_backwards_stand_for_all_of_them():
    torch.manual_seed(0)
    gradients = torch.rand(20_000, 3) * torch.rand(20_000, 1) ** 6
    gradients[::7] = 0
    chosen, scaled = native_trunk.sampled_rows(gradients)
    assert len(chosen) < 8_000 and (chosen % 7).all()
    torch.testing.assert_close(scaled.sum(0), gradients.sum(0), rtol=0.01, atol=0)
    assert not native_trunk.sampled_rows(torch.zeros(5, 3))[1].any()
