"""Running a net file's graph. This is the one module that imports onnxruntime."""

import os

from oneply.nets.encoders.encoder import Array, NetInputs

# Official builds send telemetry unless this is set before the first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

# On Windows they also report through the system's event tracing.
onnxruntime.disable_telemetry_events()
_ONLY_FATAL_ERRORS = 4


class OnnxGraph:
    def __init__(self, model: bytes, threads: int) -> None:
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
            model,
            options,
            providers=["CPUExecutionProvider"],
            enable_fallback=False,
            read_config_from_model=False,
        )

    def __call__(self, inputs: NetInputs) -> tuple[Array, Array]:
        moves, results = self._session.run(["policy", "wdl"], inputs._asdict())
        return moves, results
