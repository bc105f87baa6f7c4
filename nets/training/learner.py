"""A net with its optimisers: one step at a time."""

from dataclasses import dataclass
from typing import Any

import torch

from oneply.engines.errors import ModelError
from oneply.nets.training.batches import Lesson
from oneply.nets.training.losses import REGRET_WEIGHT, Losses, measure
from oneply.nets.training.muon import Muon
from oneply.nets.training.networks.network import Network
from oneply.nets.training.team import Team

_ADAM_SHARE_OF_RATE = 0.3


@dataclass(frozen=True)
class Method:
    learning_rate: float
    optimiser: str = "muon"
    weight_decay: float | None = None
    """With Adam this is an L2 penalty."""
    squared_error: bool = False
    """Whether the value's loss is that, and not cross-entropy."""
    regret_weight: float = REGRET_WEIGHT

    def objective(self, losses: Losses) -> torch.Tensor:
        return losses.objective(self.squared_error, self.regret_weight)


def _optimisers(network: Network, method: Method) -> list[tuple[torch.optim.Optimizer, float]]:
    """Each with its share of the learning rate."""
    if method.optimiser == "adam":
        return [(torch.optim.Adam(network.parameters(), weight_decay=method.weight_decay or 0), 1)]
    hidden: list[torch.Tensor] = []
    others: list[torch.Tensor] = []
    tables: list[torch.Tensor] = []
    for name, weight in network.named_parameters():
        if name.endswith("_table"):
            tables.append(weight)
        else:
            (hidden if weight.ndim in (2, 4) and "output" not in name else others).append(weight)
    decay = 0.03 if method.weight_decay is None else method.weight_decay
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=decay / 3)
    muon = [(Muon(hidden, method.learning_rate, decay), 1.0)] if hidden else []
    optimisers = [*muon, (adam, _ADAM_SHARE_OF_RATE)]
    if tables:
        # Most rows are seldom met, and would learn their few examples by heart without more decay.
        rows = torch.optim.AdamW(tables, eps=1e-6, weight_decay=10 * decay, fused=True)
        optimisers.append((rows, _ADAM_SHARE_OF_RATE))
    return optimisers


class Learner:
    def __init__(self, network: Network, method: Method, team: Team) -> None:
        self.network = network
        self.method = method
        self.team = team
        self.half_precision = False
        self._optimisers = _optimisers(network, method)
        # Tiny activations would otherwise slow some processors a hundredfold.
        torch.set_flush_denormal(True)

    def step(self, lesson: Lesson, share_of_rate: float) -> float:
        """Learn from one batch, and give its loss."""
        loss = self.method.objective(measure(self.network, lesson, self.half_precision))
        # Kept, since a table's gradient is added to in place and is slow to make anew.
        self.network.zero_grad(set_to_none=not self.network.reads_tokens)
        loss.backward()  # type: ignore[no-untyped-call]
        loss = loss.detach()
        self.team.average(
            [loss, *(x.grad for x in self.network.parameters() if x.grad is not None)]
        )
        if not loss.isfinite():
            raise ModelError("training diverged; try a lower learning rate")
        for optimiser, share in self._optimisers:
            optimiser.param_groups[0]["lr"] = self.method.learning_rate * share * share_of_rate
            optimiser.step()
        return float(loss)

    def state(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser, _ in self._optimisers]
        return {"network": self.network.state_dict(), "optimisers": optimisers}

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        for (optimiser, _), saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
