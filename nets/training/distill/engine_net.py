"""The weights of the teacher `nnue:FILE`, which are another engine's."""

import struct
from pathlib import Path

import numpy as np

from oneply.engines.errors import ModelError, OptionError
from oneply.nets.encoder import Array
from oneply.nets.training.distill.search import weights_size

# The format's version, a hash of the architecture, and the length of a description.
_HEADER = struct.Struct("<3I")
_HASH_SIZE, _CACHE_LINE = 4, 64
_KINDS = {
    "chess": (0x7AF32F20, 0x1C102EF2, "a net of Stockfish 15 or 15.1"),
    "shogi": (0x7AF32F16, 0x5C6464A9, "a K-P-256 net of YaneuraOu's"),
}


def read_engine_net(file: Path, encoder: str) -> Array:
    """As the core takes it."""
    if not (kind := _KINDS.get(encoder.partition("-")[0])):
        raise OptionError(f"only {' and '.join(_KINDS)} can learn from an engine's NNUE")
    size = weights_size(encoder)
    with file.open("rb") as stream:
        version, shape, described = _HEADER.unpack(stream.read(_HEADER.size).ljust(_HEADER.size))
        start = stream.seek(described + _HASH_SIZE, 1)
        if (version, shape) != kind[:2]:
            raise ModelError(f"{file} is not {kind[2]}")
        if file.stat().st_size != start + size:
            raise ModelError(f"{file} is cut short or damaged")
        room = np.empty(size + _CACHE_LINE, np.uint8)
        weights = room[-room.ctypes.data % _CACHE_LINE :][:size]
        stream.readinto(weights.data)
    return weights
