"""Weights in 8 bits. The tensor NAME is stored as NAME.int8, with a NAME.scale for each row."""

import numpy as np

from oneply.nets.encoder import Array

# Smaller tensors would save little, and biases are the ones that rounding hurts most.
LEAST_WEIGHTS = 1024
_FINEST_STEP = 1 / 32000


def quantised(name: str, weights: Array, least_steps: Array | None = None) -> dict[str, Array]:
    """With `least_steps`, one for each row, the result is made to compress well."""
    weights = weights.astype(np.float32)
    peaks = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
    # The core rounds no finer than this, and rows that were never trained become zeros.
    scale = np.maximum(peaks / np.float32(127), max(peaks.max() * _FINEST_STEP, 1e-14))
    if least_steps is not None:
        fraction, exponent = np.frexp(np.maximum(scale, least_steps))
        scale = np.ldexp(np.ceil(4 * fraction) / 4, exponent).astype(np.float32)
    steps = np.round(weights / scale).astype(np.int8)
    if least_steps is not None:
        scale *= steps.any(1, keepdims=True)
    return {f"{name}.int8": steps, f"{name}.scale": scale}


def restored(name: str, tensors: dict[str, Array]) -> Array:
    """From a file's tensors, in whichever way it is stored."""
    return tensors[name] if name in tensors else tensors[f"{name}.int8"] * tensors[f"{name}.scale"]
