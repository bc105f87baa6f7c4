"""A net with its optimisers, which takes one training step at a time."""

import json
from typing import Any

import torch

from oneply.engines.errors import ModelError, OptionError
from oneply.nets.model_file import Card
from oneply.nets.training.data.batches import Batch
from oneply.nets.training.distributed import ProcessGroup
from oneply.nets.training.factorizer import FactorizedAdamW, families_of
from oneply.nets.training.losses import compute_losses
from oneply.nets.training.models.network import Network
from oneply.nets.training.muon import Muon
from oneply.nets.training.settings import Hyperparameters

_ADAM_SHARE_OF_RATE = 0.3


def _optimisers(
    network: Network, hyper: Hyperparameters, only_table: bool
) -> list[tuple[torch.optim.Optimizer, float]]:
    """Each with its share of the learning rate."""
    if hyper.factorize and (only_table or hyper.optimiser == "adam"):
        raise OptionError("--factorize cannot be used with --freeze or --optimiser adam")
    families = families_of(network.encoder) if hyper.factorize else []
    if only_table:
        table = network.get_parameter("token_table")
        return [(torch.optim.Adam([table], eps=1e-6, fused=True), _ADAM_SHARE_OF_RATE)]
    if hyper.optimiser == "adam":
        return [(torch.optim.Adam(network.parameters(), weight_decay=hyper.weight_decay or 0), 1)]
    hidden: list[torch.Tensor] = []
    others: list[torch.Tensor] = []
    tables: list[torch.Tensor] = []
    for name, weight in network.named_parameters():
        if name.endswith("_table"):
            tables.append(weight)
        else:
            (hidden if weight.ndim in (2, 4) and "output" not in name else others).append(weight)
    decay = 0.03 if hyper.weight_decay is None else hyper.weight_decay
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=decay / 3)
    muon = [(Muon(hidden, hyper.learning_rate, decay), 1.0)] if hidden else []
    optimisers = [*muon, (adam, _ADAM_SHARE_OF_RATE)]
    # Most rows are seldom met, and would learn their few examples by heart without more decay.
    eps, decay = 1e-6, 10 * decay
    if families:
        for weights, each in zip(tables, families, strict=True):
            optimisers.append((FactorizedAdamW(weights, each, eps, decay), _ADAM_SHARE_OF_RATE))
    elif tables:
        rows = torch.optim.AdamW(tables, eps=eps, weight_decay=decay, fused=True)
        optimisers.append((rows, _ADAM_SHARE_OF_RATE))
    return optimisers


class Learner:
    def __init__(
        self,
        network: Network,
        hyper: Hyperparameters,
        group: ProcessGroup,
        frozen_rows: int = 0,
        shipped_parent: Card | None = None,
    ) -> None:
        """With `frozen_rows`, only the later rows of an NNUE's feature transformer are trained."""
        self.network = network
        self.hyper = hyper
        self.group = group
        self.half_precision = False
        self._shipped_parent = shipped_parent
        """Kept with the state, so that a run still resumes once another net is shipped."""
        self._frozen_rows = frozen_rows
        self._optimisers = _optimisers(network, hyper, bool(frozen_rows))
        # Tiny activations would otherwise slow some processors a hundredfold.
        torch.set_flush_denormal(True)

    def step(self, batch: Batch, share_of_rate: float) -> float:
        """Learn from one batch, and give its loss."""
        loss = compute_losses(self.network, batch, self.half_precision).objective(self.hyper)
        # Kept, since a table's gradient is added to in place and is slow to make anew.
        self.network.zero_grad(set_to_none=not self.network.is_nnue)
        loss.backward()  # type: ignore[no-untyped-call]
        loss = loss.detach()
        if self._frozen_rows:
            gradient = self.network.get_parameter("token_table").grad
            assert gradient is not None
            gradient[: self._frozen_rows] = 0
        self.group.average(
            [loss, *(x.grad for x in self.network.parameters() if x.grad is not None)]
        )
        if not loss.isfinite():
            raise ModelError("training diverged; try a lower learning rate")
        for optimiser, share in self._optimisers:
            optimiser.param_groups[0]["lr"] = self.hyper.learning_rate * share * share_of_rate
            optimiser.step()
        return float(loss)

    def state(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser, _ in self._optimisers]
        parent = json.dumps(self._shipped_parent and self._shipped_parent._asdict())
        return {
            "network": self.network.state_dict(),
            "optimisers": optimisers,
            "shipped parent": parent,
        }

    def restore(self, state: dict[str, Any]) -> None:
        if self.hyper.factorize and "factors" not in state["optimisers"][-1]:
            raise ModelError("it was begun without --factorize")
        self.network.load_state_dict(state["network"])
        for (optimiser, _), saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
