"""A net file as an Evaluator. This is the one module that imports onnxruntime."""

import math
import os
from collections.abc import Sequence
from itertools import accumulate, pairwise

from oneply.engines.errors import MissingDependencyError, ModelError
from oneply.engines.evaluator import Evaluation
from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.scores import Wdl
from oneply.nets.architecture import HEADS
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import NetFile, net_file, read_net

# Official builds send telemetry unless this is set before the first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

# On Windows they also report through the system's event tracing.
onnxruntime.disable_telemetry_events()
_ONLY_FATAL_ERRORS = 4
# Larger runs are no quicker, and onnxruntime keeps the memory that the largest one took.
_POSITIONS_A_RUN = 24


# In plain Python, since on so few numbers numpy's calls cost more than their work.
def _log_softmax(logits: list[float]) -> list[float]:
    if not math.isfinite(sum(logits)):
        raise ModelError("the net's answers are not numbers")
    peak = max(logits, default=0.0)
    total = peak + math.log(sum(math.exp(logit - peak) for logit in logits) or 1)
    return [logit - total for logit in logits]


class OnnxEvaluator:
    def __init__(self, net: NetFile, threads: int = 1) -> None:
        self._encoder = find_encoder(net.card.encoder)
        if (heads := net.card.architecture.get("heads", "both")) not in HEADS:
            raise ModelError("its heads need a newer oneply")
        self.only_picker: str | None = None if heads == "both" else heads
        onnxruntime.set_default_logger_severity(_ONLY_FATAL_ERRORS)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _ONLY_FATAL_ERRORS
        options.intra_op_num_threads = min(threads, os.cpu_count() or 1)
        # Spinning would take the opponent's cores between our moves.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry("session.load_model_format", "ONNX")
        # Nearly every call has its own number of moves, so remembered layouts would pile up.
        options.enable_mem_pattern = False
        # The fallback prints to stdout, which belongs to the protocol. A net's own settings could
        # have files written.
        self._session = onnxruntime.InferenceSession(
            net.onnx,
            options,
            providers=["CPUExecutionProvider"],
            enable_fallback=False,
            read_config_from_model=False,
        )

    def _run(
        self, positions: Sequence[Position], with_moves: bool
    ) -> tuple[list[float], list[Wdl]]:
        inputs = self._encoder.inputs(self._encoder.batch(positions, with_moves))
        moves, results = self._session.run(["policy", "wdl"], inputs._asdict())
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


def load_evaluator(game: str, path: str = "", threads: int = 1) -> OnnxEvaluator:
    """The net at `path`, or the shipped one. It has answered once before it is returned."""
    file = net_file(game, path)
    net = read_net(file, game)
    try:
        evaluator = OnnxEvaluator(net, threads)
        evaluator.evaluate([GAMES[game](find_encoder(net.card.encoder).needed_rules).position()])
    except MissingDependencyError:
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise ModelError(f"cannot load {file}: {' '.join(str(error).split())[:200]}") from None
    return evaluator
