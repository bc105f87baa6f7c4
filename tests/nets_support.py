"""What the tests that need torch share."""

import numpy as np
import torch
from support import random_game

from oneply.engines.games import GAMES
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import read_net
from oneply.nets.runtime import OnnxEvaluator, load_evaluator
from oneply.nets.training.export import import_net


def assert_torch_and_onnxruntime_agree(path, rules=None):
    net = read_net(path)
    positions = list(random_game(GAMES[net.card.game](rules), 1, 40))[:-1:5]
    encoder = find_encoder(net.card.encoder)
    with torch.no_grad():
        moves, wdl = import_net(net)(
            *map(torch.from_numpy, encoder.inputs(encoder.batch(positions)))
        )
    policies = moves.split([len(position.legal_moves) for position in positions])
    for evaluator in OnnxEvaluator(net), load_evaluator(net.card.game, str(path)):
        for served, logits in zip(evaluator.evaluate(positions), policies, strict=True):
            np.testing.assert_allclose(served.log_policy, logits.log_softmax(0), atol=1e-3)
        np.testing.assert_allclose(evaluator.chances(positions), wdl.softmax(1), atol=1e-4)
