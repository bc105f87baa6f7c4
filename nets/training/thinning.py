"""Training on a sample of each position's moves, for nets whose cost grows with their number."""

import numpy as np

from oneply.nets.encoders.encoder import Array, Batch

_SHARE_FOR_THE_BEST = 3
_CAPTURE_WEIGHT, _DROP_WEIGHT = 5.0, 0.5


def odds_of_keeping(batch: Batch, worth: Array, about: int) -> Array:
    """For each move. The best are certain, and captures, which mislead most, are likely."""
    owners, (source, target, _) = batch.owners, batch.moves.T
    size, counts = len(batch.cells), np.bincount(batch.owners, minlength=len(batch.cells))
    ranks = np.empty_like(owners)
    # Positions are far enough apart in this key that their moves never mingle.
    order = np.argsort(32.0 * owners - worth.clip(-9, 9))
    ranks[order] = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    certain = (ranks < max(1, about // _SHARE_FOR_THE_BEST)) & np.isfinite(worth)
    certain |= counts[owners] <= about
    weights = np.where(batch.cells[owners, target] != 0, _CAPTURE_WEIGHT, 1)
    weights = np.where(source == target, _DROP_WEIGHT, weights) * ~certain
    room = about - np.bincount(owners, certain, size)
    each = room / np.maximum(np.bincount(owners, weights, size), 1e-6)
    return np.where(certain, 1, np.minimum(1, weights * each[owners])).astype(np.float32)
