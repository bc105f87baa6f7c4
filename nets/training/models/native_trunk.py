"""An NNUE's feature transformer and trunk, run forwards and backwards by the core.

On a processor that is about twice as fast as torch, whose activations do not stay in the cache.
"""

import ctypes
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from oneply.nets.architecture import Architecture
from oneply.nets.core.library import FeatureSet, core
from oneply.nets.nnue import CoreNet, tensor_names
from oneply.nets.nnue_encoder import sparse_rows

_PARTS = ("stem", "narrow", "tower", "gates")
_PADDING, _SPARE_ROWS = 16, 12
# Of the mean size of a row's gradient. A row with less is only sometimes taken. At 1 or 1.4 a step
# is quicker, but it learns less.
_SURELY_TAKEN = 0.7


def sampled_rows(gradients: Tensor) -> tuple[Tensor, Tensor]:
    """The numbers of some rows, and their gradients, scaled to stand for those that are left out.

    Most moves are plainly bad, so their gradients are tiny and not worth a backward pass each.
    """
    sizes = torch.linalg.vector_norm(gradients, dim=1).double()
    odds = (sizes / (_SURELY_TAKEN * sizes.mean())).nan_to_num(1).clamp(max=1)
    # Systematic sampling needs no random numbers, so a resumed run repeats itself.
    chosen = pad((odds.cumsum(0) + 0.5).floor(), (1, 0)).diff().nonzero()[:, 0]
    return chosen.int(), gradients.index_select(0, chosen).div_(odds[chosen, None].float())


class NativeTrunk:
    def __init__(self, features: FeatureSet, shape: Architecture) -> None:
        self._net = CoreNet(features, shape)
        self._width = shape.move_width
        self._names = {
            x: name for x, name in tensor_names(shape, features) if name.startswith(_PARTS)
        }
        self._saved = torch.zeros(0)
        self.passes = 0
        """A backward pass needs the activations of the latest forward one."""
        self.is_usable = bool(core().oneply_saved_size(self._net.address, 1))

    def __call__(self, network: nn.Module, dense: Tensor, *sparse: Tensor) -> Tensor:
        weights = map(network.get_parameter, ["token_table", *self._names.values()])
        hidden: Tensor = _Trunk.apply(self, dense, sparse, *weights)  # type: ignore[no-untyped-call]
        return hidden

    def _arguments(
        self, dense: Tensor, sparse: tuple[Tensor, ...], table: Tensor
    ) -> tuple[Any, ...]:
        rows = sparse_rows(*(x.numpy() for x in sparse))
        return (
            self._net.address,
            rows,
            dense.data_ptr(),
            len(dense),
            table.data_ptr(),
            self._saved.data_ptr(),
        )

    def forward(
        self, dense: Tensor, sparse: tuple[Tensor, ...], table: Tensor, *weights: Tensor
    ) -> Tensor:
        if (size := core().oneply_saved_size(self._net.address, len(dense))) > len(self._saved):
            self._saved = torch.zeros(size + size // 8)
        self.passes += 1
        hidden = dense.new_empty(len(dense), self._width)
        for number, weight in zip(self._names, weights, strict=True):
            if core().oneply_net_load(
                self._net.address, number, weight.data_ptr(), weight.nbytes, None, 0
            ):
                return hidden.fill_(torch.nan)
        core().oneply_trunk(*self._arguments(dense, sparse, table), hidden.data_ptr())
        return hidden

    def backward(
        self,
        to_hidden: Tensor,
        dense: Tensor,
        sparse: tuple[Tensor, ...],
        table: Tensor,
        *weights: Tensor,
    ) -> list[Tensor]:
        """Gives the gradients of `weights`. That of the table is added in place, since the table is
        far larger than the part of it that a batch meets."""
        layers: dict[int, tuple[Tensor, Tensor, Tensor]] = {}
        gradients = []
        for number, weight in zip(self._names, weights, strict=True):
            if weight.ndim == 2:
                padded = pad(weight, (0, -weight.shape[1] % _PADDING))
                to_weights = weight.new_zeros(len(weight) + _SPARE_ROWS, padded.shape[1])
                layers[number // 2 - 1] = padded, to_weights, weight.new_zeros(len(weight))
                gradients.append(to_weights[: len(weight), : weight.shape[1]])
            else:
                gradients.append(layers[number // 2 - 1][2])
        addresses = (ctypes.c_void_p * 3 * (max(layers) + 1))()
        for number, tensors in layers.items():
            addresses[number][:] = [tensor.data_ptr() for tensor in tensors]
        if table.grad is None:
            table.grad = torch.zeros_like(table)
        chosen, to_hidden = sampled_rows(to_hidden.float())
        given = self._arguments(dense, sparse, table.grad)
        core().oneply_trunk_backward(
            *given, chosen.data_ptr(), len(chosen), to_hidden.data_ptr(), addresses
        )
        return gradients


class _Trunk(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, trunk: NativeTrunk, *inputs: Any) -> Tensor:
        hidden = trunk.forward(*inputs)
        context.trunk, context.inputs, context.passes = trunk, inputs, trunk.passes
        return hidden

    @staticmethod
    def backward(context: Any, to_hidden: Tensor) -> tuple[Tensor | None, ...]:
        assert context.passes == context.trunk.passes, "another batch came between"
        return None, None, None, None, *context.trunk.backward(to_hidden, *context.inputs)
