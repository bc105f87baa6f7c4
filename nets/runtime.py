"""A net file as an Evaluator."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from oneply.engines.errors import MissingDependencyError, ModelError
from oneply.engines.evaluator import Evaluation
from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.scores import Wdl
from oneply.nets.architecture import HEADS
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.encoder import Array, NetInputs
from oneply.nets.model_file import NetFile, net_file, read_net
from oneply.nets.token_forward import TokenForward, can_forward

Forward = Callable[[NetInputs], tuple[Array, Array]]
"""Gives the logits of each move, and of each position's result."""
# Larger runs are no quicker, and onnxruntime keeps the memory that the largest one took.
_POSITIONS_A_RUN = 24


# In plain Python, since on so few numbers numpy's calls cost more than their work.
def _log_softmax(logits: list[float]) -> list[float]:
    if not math.isfinite(sum(logits)):
        raise ModelError("the net's answers are not numbers")
    peak = max(logits, default=0.0)
    total = peak + math.log(sum(math.exp(logit - peak) for logit in logits) or 1)
    return [logit - total for logit in logits]


class NetEvaluator:
    def __init__(self, net: NetFile, forward: Forward) -> None:
        self._encoder = find_encoder(net.card.encoder)
        if (heads := net.card.architecture.get("heads", "both")) not in HEADS:
            raise ModelError("its heads need a newer oneply")
        self.only_picker: str | None = None if heads == "both" else heads
        self._forward = forward

    def _run(
        self, positions: Sequence[Position], with_moves: bool
    ) -> tuple[list[float], list[Wdl]]:
        inputs = self._encoder.inputs(self._encoder.batch(positions, with_moves))
        moves, results = self._forward(inputs)
        if (moves.shape, results.shape) != (inputs.move_owners.shape, (len(positions), 3)):
            raise ModelError("the net's answers are not one for each move and position")
        return moves.tolist(), [Wdl(*map(math.exp, _log_softmax(x))) for x in results.tolist()]

    def evaluate(self, positions: Sequence[Position]) -> list[Evaluation]:
        logits, chances = self._run(positions, with_moves=True)
        ends = accumulate((len(position.legal_moves) for position in positions), initial=0)
        policies = (_log_softmax(logits[start:end]) for start, end in pairwise(ends))
        return [Evaluation(*pair) for pair in zip(policies, chances, strict=True)]

    def chances(self, positions: Sequence[Position]) -> list[Wdl]:
        starts = range(0, len(positions), _POSITIONS_A_RUN)
        parts = (positions[start : start + _POSITIONS_A_RUN] for start in starts)
        return [chances for part in parts for chances in self._run(part, with_moves=False)[1]]


class OnnxEvaluator(NetEvaluator):
    """Runs the file's own graph, as it can for every kind of net."""

    def __init__(self, net: NetFile, threads: int = 1) -> None:
        # Imported late: it is slow, and a net of tokens seldom needs it.
        from oneply.nets.onnx_graph import OnnxGraph

        super().__init__(net, OnnxGraph(net.onnx, threads))


def load_evaluator(game: str, path: str = "", threads: int = 1) -> NetEvaluator:
    """The net at `path`, or the shipped one. It has answered once before it is returned."""
    file = net_file(game, path)
    net = read_net(file, game)
    try:
        encoder = find_encoder(net.card.encoder)
        start = [GAMES[game](encoder.needed_rules).position()]
        if can_forward(net):
            evaluator = NetEvaluator(net, TokenForward(net, encoder.inputs(encoder.batch(start))))
        else:
            evaluator = OnnxEvaluator(net, threads)
        evaluator.evaluate(start)
    except MissingDependencyError:
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise ModelError(f"cannot load {file}: {' '.join(str(error).split())[:200]}") from None
    return evaluator
