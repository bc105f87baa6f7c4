from dataclasses import asdict

import pytest
import torch
from nets_support import assert_torch_and_onnxruntime_agree
from support import random_game

from oneply.engines.arena.workers import Pool
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.lots import Reading
from oneply.engines.records.record import record_line
from oneply.engines.records.selection import Split
from oneply.nets.architecture import Architecture
from oneply.nets.encoders import newest_encoder
from oneply.nets.model_file import Card, read_net
from oneply.nets.runtime import OnnxEvaluator
from oneply.nets.training.export import Exporter, build_network
from oneply.nets.training.feed import Diet, feed
from oneply.nets.training.learner import Learner, Method
from oneply.nets.training.losses import measure
from oneply.nets.training.packing import Packing
from oneply.nets.training.tables import load_source
from oneply.nets.training.team import Team
from oneply.nets.training.trainer import Schedule, Trainer
from oneply.nets.web_model import with_eight_bit_weights


def prepare(folder, game="othello", encoder="othello-1", held_out=0.4, **shape):
    """Random games, from which there is nothing general to learn."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    records = [
        record_line(list(random_game(GAMES[game](), seed, 20))[-1], seed % 2) for seed in range(12)
    ]
    write_shard(folder / "games", game, "", records)
    packing = Packing(encoder, split=Split(held_out))
    source = load_source(
        "games",
        Reading(game, [folder / "games"]),
        packing,
        folder / "cache",
        Pool(),
        pytest.fail,
        int,
    )
    card = Card(game, encoder, asdict(Architecture(1, 8, 8, **shape)), [], [])
    return (
        Learner(build_network(card), Method(0.02), Team()),
        Diet(encoder, [source], [1], 32),
        card,
    )


def test_it_stops_early_and_keeps_the_best_weights(tmp_path):
    learner, diet, _ = prepare(tmp_path)
    trainer = Trainer(learner, diet, Schedule(3600, patience=3), tmp_path / "checkpoint")
    trainer.run(int)
    progress = trainer.progress
    best = progress.best_check
    assert progress.stopped_early and progress.examples >= best["examples"] + 3 * diet.size
    trainer._check()
    assert progress.checks[-1]["loss"] == pytest.approx(best["loss"])


def test_with_no_games_held_out_it_does_not_spend_the_budget(tmp_path):
    learner, diet, _ = prepare(tmp_path, held_out=0)
    trainer = Trainer(learner, diet, Schedule(3600, patience=1), tmp_path / "checkpoint")
    trainer.run(int)
    assert 0 <= trainer.progress.examples - 5 * diet.size < diet.batch_size


@pytest.mark.long
def test_attention_with_history_learns_and_serves_any_size(tmp_path):
    learner, diet, card = prepare(tmp_path, "gomoku", "gomoku-1+2", kind="attention")
    lesson, _ = next(feed(diet._replace(batch_size=8), [0], 0, 0))
    losses = [learner.step(lesson, 1) for _ in range(40)]
    assert losses[-1] < 0.8 * losses[0]
    Exporter(learner.network).write(card, tmp_path / "net")
    assert_torch_and_onnxruntime_agree(tmp_path / "net", {"Size": 9})


@pytest.mark.parametrize(("game", "kind"), [("chess", "tokens"), ("shogi", "tokens-gated")])
def test_a_net_of_tokens_learns_and_serves(tmp_path, game, kind):
    learner, diet, card = prepare(tmp_path, game, newest_encoder(game, kind), kind=kind)
    lesson, _ = next(feed(diet._replace(batch_size=8), [0], 0, 0))
    losses = [learner.step(lesson, 1) for _ in range(40)]
    assert losses[-1] < 0.8 * losses[0] and not learner.network.token_table[0].any()
    full, half = (measure(learner.network, lesson, x).policy.mean().item() for x in (False, True))
    assert half == pytest.approx(full, abs=0.2)
    Exporter(learner.network).write(card, tmp_path / "net")
    assert_torch_and_onnxruntime_agree(tmp_path / "net")
    net, weights = read_net(tmp_path / "net"), sum(x.numel() for x in learner.network.parameters())
    small = net._replace(onnx=with_eight_bit_weights(net.onnx))
    assert len(small.onnx) < len(net.onnx) < 3 * weights
    start = [GAMES[game]().position()]
    exact, rough = (OnnxEvaluator(x).chances(start)[0] for x in (net, small))
    assert rough == pytest.approx(exact, abs=0.02)


def test_the_regret_counts_by_its_weight(tmp_path):
    learner, diet, _ = prepare(tmp_path)
    lesson, _ = next(feed(diet, [0], 0, 0))
    losses = measure(learner.network, lesson._replace(worth=lesson.worth.clip(-0.5)))
    light, heavy = (Method(0.01, regret_weight=x).objective(losses).item() for x in (0, 10))
    assert 0 < heavy - light == pytest.approx(10 * losses.expected_regret.mean().item(), abs=1e-4)


def test_every_tensor_follows_the_net_to_its_device(tmp_path):
    learner, diet, _ = prepare(tmp_path, result_classes=2)
    lesson, _ = next(feed(diet, [0], 0, 0))
    full, half = (measure(learner.network, lesson, x).objective(True).item() for x in (False, True))
    assert half == pytest.approx(full, rel=0.05) and half != full
    assert all(x.is_meta for x in measure(learner.network.to("meta"), lesson))


@pytest.mark.parametrize(
    ("layers", "cause"), [("conv2:8", "is no layer"), ("dense:8 conv3:8", "cannot follow")]
)
def test_wrong_layers_are_named(layers, cause):
    with pytest.raises(OptionError, match=cause):
        build_network(Card("chess", "chess-codes-1", {"kind": "plain", "layers": layers}, [], []))
