"""Feature factorization: the rows of an NNUE's table share what they learn with rows like them.

A feature is a number in mixed radix, such as a side, a piece, a rank and a file. While it is
trained, its row is a sum: a part of its own, and a factor for each digit and each pair of digits.
A rare feature thus gets what the commoner ones have learned. The net holds only the sum.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from oneply.engines.errors import OptionError
from oneply.nets.core.library import Family, feature_sets
from oneply.nets.encoder import Array, Encoder
from oneply.nets.nnue_encoder import NnueEncoder

_OWN_SHARE_OF_RATE, _FACTORS_SHARE_OF_RATE = 1 / 3, 1.5
# Factors are met far more often than rows, so they need less decay.
_FACTORS_SHARE_OF_DECAY = 0.1


def families_of(encoder: Encoder) -> list[list[Family]]:
    """Of a board's table, and of a move's."""
    if isinstance(encoder, NnueEncoder) and encoder.features.families(of_moves=False):
        return [encoder.features.families(of_moves) for of_moves in (False, True)]
    able = (name for name, features in feature_sets().items() if features.families(of_moves=False))
    raise OptionError(f"--factorize needs an NNUE on {' or '.join(able)}")


def _memberships(families: Sequence[Family]) -> Iterator[tuple[Array, Array, Array]]:
    """Rows, a factor of each, and its weight. The first digit is the side, which all keep."""
    count = 0
    for start, radices in families:
        digits = np.indices(radices).reshape(len(radices), -1)
        rows, others = start + np.arange(math.prod(radices)), range(1, len(radices))
        kinds = [
            (0, *x) for size in (1, 2) if size < len(others) for x in combinations(others, size)
        ]
        for kept in kinds:
            shape = [radices[x] for x in kept]
            factors = count + np.ravel_multi_index(tuple(digits[list(kept)]), shape)
            yield rows, factors, np.full(len(rows), len(kinds) ** -0.5, np.float32)
            count += math.prod(shape)


class _SparseMatrix:
    def __init__(
        self, rows: Array, columns: Array, weights: Array, height: int, like: Tensor
    ) -> None:
        order = np.argsort(rows, kind="stable")
        parts = columns[order], np.searchsorted(rows[order], np.arange(height)), weights[order]
        self._columns, self._offsets, self._weights = (
            torch.from_numpy(x).to(like.device) for x in parts
        )

    def __matmul__(self, dense: Tensor) -> Tensor:
        return embedding_bag(
            self._columns, dense, self._offsets, mode="sum", per_sample_weights=self._weights
        )


class FactorizedAdamW(torch.optim.Optimizer):
    def __init__(
        self, table: Tensor, families: Sequence[Family], eps: float, weight_decay: float
    ) -> None:
        super().__init__([table], {"lr": 0.0})
        rows, factors, weights = map(np.concatenate, zip(*_memberships(families), strict=True))
        count = int(factors.max()) + 1
        self._to_rows = _SparseMatrix(rows, factors, weights, len(table), table)
        self._to_factors = _SparseMatrix(factors, rows, weights, count, table)
        self._table, self._factors = table, table.new_zeros(count, table.shape[1])
        self._shared = torch.zeros_like(table)
        # The decay of a step stays what it would be at the whole rate.
        own = {"params": [table], "weight_decay": weight_decay / _OWN_SHARE_OF_RATE}
        shared = {"params": [self._factors], "weight_decay": weight_decay * _FACTORS_SHARE_OF_DECAY}
        self._adam = torch.optim.AdamW([own, shared], eps=eps, fused=True)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        if self._table.grad is None:
            return
        self._factors.grad = self._to_factors @ self._table.grad
        shares = _OWN_SHARE_OF_RATE, _FACTORS_SHARE_OF_RATE
        for group, share in zip(self._adam.param_groups, shares, strict=True):
            group["lr"] = self.param_groups[0]["lr"] * share
        self._table -= self._shared
        self._adam.step()
        self._share()
        self._table += self._shared

    def _share(self) -> None:
        """Many rows stand for features that no board has. Given weights, they would fill a file."""
        if moments := self._adam.state.get(self._table):
            unmet = (moments["exp_avg_sq"].amax(1) == 0).nonzero()[:, 0]
            self._shared = (self._to_rows @ self._factors).index_fill_(0, unmet, 0)

    def state_dict(self) -> dict[str, Any]:
        return {"factors": self._factors, "adam": self._adam.state_dict()}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._factors.copy_(state_dict["factors"])
        self._adam.load_state_dict(state_dict["adam"])
        self._share()
