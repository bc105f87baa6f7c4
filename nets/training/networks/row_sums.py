"""embedding_bag, which on a CPU takes many times as long as this."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from oneply.nets.encoders.compiled import native_module

_NATIVE = native_module("table")


class _SumOfRows(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, tokens: Tensor) -> Tensor:
        context.table, context.tokens = table, tokens
        sums = table.new_empty(len(tokens), table.shape[1])
        assert _NATIVE
        arrays = tokens, table.detach(), sums
        _NATIVE.RowAdder().total(*(x.numpy() for x in arrays), np.zeros(len(table), np.intc))
        return sums

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, None]:
        # Added in place, since the table is far larger than the part of it that a batch meets.
        table = context.table
        if table.grad is None:
            table.grad = torch.zeros_like(table)
        assert _NATIVE
        spare = gradient.to(torch.float32, copy=True, memory_format=torch.contiguous_format)
        arrays = context.tokens, spare, table.grad
        _NATIVE.RowAdder().spread(*(x.numpy() for x in arrays), np.zeros(len(table), np.intc))
        return None, None


def _by_counts(table: Tensor, tokens: Tensor) -> Tensor:
    """ONNX has no embedding_bag. A position's children share most tokens, so rather than gather
    every board's rows, this gathers each row once and multiplies by how often each board has it."""
    listed = tokens.flatten()
    met = listed.new_zeros(len(table), dtype=torch.int32).scatter(0, listed, 1).nonzero()[:, 0]
    place_of = listed.new_zeros(len(table)).scatter(0, met, torch.arange(met.shape[0]))
    places = place_of.gather(0, listed).view_as(tokens)
    counts = table.new_zeros(tokens.shape[0], met.shape[0])
    return counts.scatter_add(1, places, table.new_ones(tokens.shape)) @ table.index_select(0, met)


def sum_of_rows(table: Tensor, tokens: Tensor) -> Tensor:
    """Token 0 is a blank, whose row stays zero."""
    if torch.compiler.is_exporting():
        return _by_counts(table, tokens.long())
    if _NATIVE and tokens.is_cpu:
        summed: Tensor = _SumOfRows.apply(table, tokens)  # type: ignore[no-untyped-call]
        return summed
    return embedding_bag(tokens, table, mode="sum", padding_idx=0)
