"""embedding_bag, whose own backward pass on a CPU takes many times as long as this one."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding, embedding_bag

from oneply.nets.encoders.compiled import native_module

_NATIVE = native_module("table")


class _SumOfRows(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, tokens: Tensor) -> Tensor:
        context.table, context.tokens = table, tokens
        return embedding_bag(tokens, table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, None]:
        # Added in place, since the table is far larger than the part of it that a batch meets.
        table = context.table
        if table.grad is None:
            table.grad = torch.zeros_like(table)
        assert _NATIVE
        arrays = context.tokens, gradient.float().contiguous(), table.grad
        _NATIVE.RowAdder().add(*(x.numpy() for x in arrays))
        return None, None


def sum_of_rows(table: Tensor, tokens: Tensor) -> Tensor:
    """Token 0 is a blank, whose row stays zero."""
    if torch.compiler.is_exporting():
        # ONNX can only gather and then sum, which is quicker in pieces that fit the cache.
        first, *others = (embedding(part, table).sum(1) for part in torch.split(tokens, 32, 1))
        return sum(others, first)
    if _NATIVE and tokens.is_cpu:
        summed: Tensor = _SumOfRows.apply(table, tokens)  # type: ignore[no-untyped-call]
        return summed
    return embedding_bag(tokens, table, mode="sum", padding_idx=0)
