"""A net file's weights as arrays, in both directions. It needs the onnx package, but not torch."""

from collections.abc import Mapping

import onnx

from oneply.nets.encoder import Array
from oneply.nets.model_file import NetFile
from oneply.nets.quantisation import restored


def read_weights(net: NetFile) -> dict[str, Array]:
    """By their names in torch, however they are stored."""
    tensors = onnx.load_model_from_string(bytes(net.onnx)).graph.initializer
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in tensors}
    names = (name.removesuffix(".int8") for name in stored if not name.endswith(".scale"))
    return {name: restored(name, stored) for name in names}


def nnue_model() -> onnx.ModelProto:
    """The core runs an NNUE, so its graph has no nodes."""
    graph = onnx.helper.make_graph([], "nnue", [], [])
    return onnx.helper.make_model(
        graph, ir_version=10, opset_imports=[onnx.helper.make_opsetid("", 18)]
    )


def put_tensors(model: onnx.ModelProto, arrays: Mapping[str, Array]) -> None:
    """Each replaces any tensor of its name."""
    tensors = model.graph.initializer
    stored = {tensor.name: tensor for tensor in tensors}
    for name, array in arrays.items():
        place = stored[name] if name in stored else tensors.add()
        place.CopyFrom(onnx.numpy_helper.from_array(array, name))
