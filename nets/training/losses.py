"""How wrong a net is on a batch."""

from typing import NamedTuple

import torch
from torch import Tensor

from oneply.nets.training.batches import Lesson
from oneply.nets.training.network import Network
from oneply.nets.training.targets import SOFTNESS

_REGRET_WEIGHT = 3.0
_VALUE_WEIGHT = 3.0
_NEVER = -1e4


class Losses(NamedTuple):
    """Sums over a batch, then how many positions each sum is over."""

    policy: Tensor
    best_moves: Tensor
    value: Tensor
    expected_regret: Tensor
    regret: Tensor
    """The preference lost by the policy's favourite, where every move was scored."""
    with_policy: Tensor
    with_value: Tensor
    fully_scored: Tensor

    def objective(self) -> Tensor:
        # Cross-entropy treats all wrong moves alike; the regret makes a blunder cost more.
        return self.policy + _VALUE_WEIGHT * self.value + _REGRET_WEIGHT * self.expected_regret


def measure(network: Network, lesson: Lesson) -> Losses:
    logits, wdl = network(*map(torch.from_numpy, lesson.inputs))
    places = torch.from_numpy(lesson.inputs.move_owners), torch.from_numpy(lesson.slots)
    grid = torch.full((len(wdl), int(lesson.slots.max(initial=0)) + 1), _NEVER)
    known = torch.from_numpy(lesson.worth).clamp(min=_NEVER)
    worth = grid.index_put(places, known)
    log_policy = grid.index_put(places, logits).log_softmax(1)
    legal = torch.zeros_like(grid, dtype=torch.bool).index_put(places, torch.tensor(True))
    with_policy = legal[:, 0]
    fully_scored = with_policy & (legal == (worth > _NEVER)).all(1)
    target = (worth / SOFTNESS).softmax(1) * with_policy[:, None]
    shortfall = worth.amax(1, keepdim=True) - worth
    regrets = shortfall.clamp(max=1) * (legal & fully_scored[:, None])
    favourite = log_policy.argmax(1, keepdim=True)
    chances = torch.from_numpy(lesson.chances)
    weights = chances.sum(1, keepdim=True)
    shares = chances / weights.clamp(min=1e-6)
    return Losses(
        policy=-(target * log_policy).sum(),
        best_moves=((shortfall.gather(1, favourite)[:, 0] == 0) & with_policy).sum(),
        # Less the target's own entropy, so that 0 is a perfect value.
        value=(torch.xlogy(chances, shares) - chances * wdl.log_softmax(1)).sum(),
        expected_regret=(log_policy.exp() * regrets).sum(),
        regret=regrets.gather(1, favourite).sum(),
        with_policy=with_policy.sum(),
        with_value=weights.sum(),
        fully_scored=fully_scored.sum(),
    )
