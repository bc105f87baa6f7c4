"""The processes that `torchrun` starts, or this one alone."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

import torch
import torch.distributed as distributed

# The others wait for as long as the leader reads games.
_PATIENCE = timedelta(days=7)


class Team(NamedTuple):
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """The leader writes every file, keeps the clock and decides when to stop."""
        return self.rank == 0

    def average(self, tensors: Iterable[torch.Tensor]) -> None:
        if self.size > 1:
            tensors = list(tensors)
            joined = torch.cat([tensor.flatten() for tensor in tensors]) / self.size
            distributed.all_reduce(joined)
            for tensor, part in zip(
                tensors, torch.split(joined, [x.numel() for x in tensors]), strict=True
            ):
                tensor.copy_(part.view(tensor.shape))

    def leaders(self, number: float) -> float:
        """The leader's `number`. Every member must ask, so this is also a meeting point."""
        if self.size == 1:
            return number
        shared = torch.tensor([number], dtype=torch.float64)
        distributed.broadcast(shared, 0)
        return float(shared)


@contextmanager
def joined_team(device: torch.device) -> Iterator[Team]:
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Team()
        return
    backend = "cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo"
    distributed.init_process_group(backend, timeout=_PATIENCE)
    try:
        yield Team(distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
