"""A net for downloading: with no card, and if asked with 8-bit weights that load as floats."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Smaller tensors would save little, and biases are the ones that rounding hurts most.
_LEAST_WEIGHTS = 1024


def _load(model: bytes) -> onnx.ModelProto:
    loaded = onnx.load_model_from_string(model)
    # The card names the trainer's files and players, and the page has no use for it.
    loaded.ClearField("metadata_props")
    return loaded


def without_card(model: bytes) -> bytes:
    stripped: bytes = _load(model).SerializeToString()
    return stripped


def with_eight_bit_weights(model: bytes) -> bytes:
    loaded = _load(model)
    graph = loaded.graph
    restoring, scales = [], []
    for tensor in graph.initializer:
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype.kind != "f" or weights.ndim < 2 or weights.size < _LEAST_WEIGHTS:
            continue
        weights = weights.astype(np.float32)
        peaks = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
        scale = np.maximum(peaks, 1e-12) / np.float32(127)
        small = np.round(weights / scale).astype(np.int8)
        tensor.CopyFrom(numpy_helper.from_array(small, f"{name}.int8"))
        scales.append(numpy_helper.from_array(scale, f"{name}.scale"))
        restoring += [
            helper.make_node("Cast", [f"{name}.int8"], [f"{name}.cast"], to=onnx.TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}.cast", f"{name}.scale"], [name]),
        ]
    graph.initializer.extend(scales)
    for node in reversed(restoring):
        graph.node.insert(0, node)
    packed: bytes = loaded.SerializeToString()
    return packed
