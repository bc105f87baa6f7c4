"""The two short cuts in training a net of tokens, against the long way."""

import numpy as np
import torch
from support import random_game
from torch.nn.functional import embedding_bag

from oneply.engines.games import GAMES
from oneply.nets.architecture import Architecture
from oneply.nets.training.batches import endless_lessons
from oneply.nets.training.losses import measure
from oneply.nets.training.networks import NETWORKS
from oneply.nets.training.networks.row_sums import sum_of_rows
from oneply.nets.training.packing import MOVE, Kind, Table


def test_a_table_s_sums_and_gradient_are_torch_s_own():
    torch.manual_seed(0)
    tokens, slope = torch.randint(9, (20, 6), dtype=torch.int32), torch.randn(20, 5)
    table = torch.randn(9, 5).index_fill(0, torch.tensor(0), 0)
    ours, theirs = (table.clone().requires_grad_() for _ in range(2))
    for _ in range(2):
        sums = sum_of_rows(ours, tokens), embedding_bag(tokens, theirs, mode="sum", padding_idx=0)
        torch.testing.assert_close(*sums)
        torch.autograd.backward(sums, (slope, slope))
    torch.testing.assert_close(ours.grad, theirs.grad)


def test_a_sample_of_moves_keeps_the_best_and_gives_about_the_same_loss():
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    network = NETWORKS["tokens"]("shogi", "shogi-tokens-1", Architecture(1, 8, 8, "tokens"))
    position = max(random_game(GAMES["shogi"](), 0, 120), key=lambda x: len(x.legal_moves))
    moves = np.zeros(len(position.legal_moves), MOVE)
    moves["move"], moves["worth"] = network.encoder.pack_moves(position), chance.random(len(moves))
    kind, (cells, extras, _) = Kind(81, 14, "training", 0), network.encoder.pack(position)
    rows = np.array([(list(cells), list(extras), 0, len(moves), True, (1, 0, 0))], kind.row)
    whole, thin = (
        next(
            endless_lessons(
                network.encoder, [Table(kind, rows, moves)], [1], size, chance, True, most
            )
        )
        for size, most in [(1, 0), (100, 24)]
    )
    assert len(moves) > 60 and 22 < len(thin.worth) / 100 < 26
    assert (thin.worth == whole.worth.max()).sum() == 100
    exact, sampled = (measure(network, x).objective(False).item() for x in (whole, thin))
    assert abs(sampled - exact) < 0.03 * exact
