"""A net file's weights by name, read with no ONNX library."""

import numpy as np

from oneply.nets.encoders.encoder import Array
from oneply.nets.protobuf import fields

_GRAPH, _TENSOR, _NAME, _BYTES = 7, 5, 8, 9


class StoredWeights:
    def __init__(self, model: bytes) -> None:
        graphs = (content for number, content in fields(memoryview(model)) if number == _GRAPH)
        tensors = (dict(fields(x)) for y in graphs for number, x in fields(y) if number == _TENSOR)
        self._bytes = {bytes(x.get(_NAME, b"")): x.get(_BYTES, b"") for x in tensors}

    def read(self, name: str, *shape: int, stored_as: str = "<f4") -> Array:
        """As 32-bit floats. Raises ValueError unless it is there, and of just that size."""
        content = self._bytes.get(name.encode(), b"")
        if min(shape) < 1 or len(content) != np.prod(shape) * np.dtype(stored_as).itemsize:
            raise ValueError(f"its weights do not fit its architecture at {name}")
        return np.frombuffer(content, stored_as).astype(np.float32).reshape(shape)
