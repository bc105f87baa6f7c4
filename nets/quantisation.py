"""Weights in 8 bits. The tensor NAME is stored as NAME.int8, with a NAME.scale for each row.

NAME.int8 may leave out all the rows whose scale is 0.
"""

import numpy as np

from oneply.nets.encoder import Array

# Smaller tensors would save little, and biases are the ones that rounding hurts most.
LEAST_WEIGHTS = 1024
_FINEST_STEP = 1 / 32000
# Of the largest weight. Weight decay takes a row that training never meets below this.
_NEGLIGIBLE = 0.005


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


def quantised_table(name: str, weights: Array) -> dict[str, Array]:
    """Many of a table's rows stand for features that no board has, and those take no room."""
    steps, scale = quantised(name, weights).values()
    is_kept = scale[:, 0] >= _NEGLIGIBLE * scale.max()
    return {f"{name}.int8": steps[is_kept], f"{name}.scale": scale * is_kept[:, None]}


def restored(name: str, tensors: dict[str, Array]) -> Array:
    """From a file's tensors, in whichever way it is stored."""
    if name in tensors:
        return tensors[name]
    steps, scale = tensors[f"{name}.int8"], tensors[f"{name}.scale"]
    if len(steps) < len(scale):
        kept, steps = steps, np.zeros((len(scale), *steps.shape[1:]), np.int8)
        steps[scale.ravel() != 0] = kept
    weights: Array = steps * scale
    return weights
