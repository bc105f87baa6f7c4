"""How wrong a net is on a batch."""

from contextlib import nullcontext
from typing import NamedTuple

import torch
from torch import Tensor

from oneply.nets.training.batches import Lesson
from oneply.nets.training.networks.network import NEVER, Network
from oneply.nets.training.targets import SOFTNESS

REGRET_WEIGHT = 3.0
_VALUE_WEIGHT = 3.0
_MOVE_VALUES_WEIGHT = 30.0
# About ten pawns. Past it a score says how soon, not how surely, and that is the policy's business.
_SURE_MARGIN = 0.3


class Losses(NamedTuple):
    """One number for each position; 0 where it has no target of that kind."""

    policy: Tensor
    best_move: Tensor
    value: Tensor
    squared_error: Tensor
    move_values: Tensor
    """The mean squared error over the scored moves, for a net that judges them all."""
    expected_regret: Tensor
    regret: Tensor
    """The preference lost by the policy's favourite, where every move was scored."""
    has_policy: Tensor
    value_weight: Tensor
    fully_scored: Tensor
    forecast: Tensor
    """The expected result by the net."""
    outcome: Tensor
    """The same by the target."""

    def objective(self, squared_error: bool, regret_weight: float = REGRET_WEIGHT) -> Tensor:
        # Cross-entropy treats all wrong moves alike; the regret makes a blunder cost more.
        value = self.squared_error if squared_error else self.value
        values = _VALUE_WEIGHT * value + _MOVE_VALUES_WEIGHT * self.move_values
        return (self.policy + values + regret_weight * self.expected_regret).mean()


def measure(network: Network, lesson: Lesson, half_precision: bool = False) -> Losses:
    device = next(network.parameters()).device
    *inputs, slots, known, chances = (
        torch.from_numpy(array).to(device) for array in (*lesson.inputs, *lesson[1:4])
    )
    # A sampled move also stands for those like it that were left out.
    stands_for = torch.ones_like(known)
    if lesson.odds is not None:
        stands_for /= torch.from_numpy(lesson.odds).to(device)
    with torch.autocast(device.type, torch.bfloat16) if half_precision else nullcontext():
        logits, wdl, forecasts = network.answer(*inputs)
    logits, wdl = logits.float(), wdl.float()
    places = inputs[-1], slots
    grid = wdl.new_full((len(wdl), int(lesson.slots.max(initial=0)) + 1), NEVER)
    worth = grid.index_put(places, known.clamp(min=NEVER))
    weights = torch.zeros_like(grid).index_put(places, stands_for)
    log_policy = grid.index_put(places, logits + stands_for.log()).log_softmax(1)
    legal = weights > 0
    has_policy = legal[:, 0]
    fully_scored = has_policy & (legal == (worth > NEVER)).all(1)
    target = (worth / SOFTNESS + weights.clamp(min=1).log()).softmax(1) * has_policy[:, None]
    shortfall = worth.amax(1, keepdim=True) - worth
    regrets = shortfall.clamp(max=1) * (legal & fully_scored[:, None])
    favourite = log_policy.argmax(1, keepdim=True)
    move_values = torch.zeros_like(wdl[:, 0])
    if forecasts is not None:
        misses = grid.index_put(places, forecasts) - worth.clamp(-_SURE_MARGIN, 1 + _SURE_MARGIN)
        scored = (worth > NEVER) & (fully_scored & (chances.sum(1) > 0.5))[:, None]
        move_values = ((misses * scored).square() * weights).sum(1) / weights.sum(1).clamp(min=1)

    if network.architecture.result_classes == 2:
        chances = chances + chances[:, 1:2] * chances.new_tensor([0.5, -1, 0.5])
    weight = chances.sum(1)
    shares = chances / weight.clamp(min=1e-6)[:, None]
    forecast, outcome = (x[:, 0] + x[:, 1] / 2 for x in (wdl.softmax(1), shares))
    return Losses(
        policy=-(target * log_policy).sum(1),
        best_move=(shortfall.gather(1, favourite)[:, 0] == 0) & has_policy,
        # Less the target's own entropy, so that 0 is a perfect value.
        value=(torch.xlogy(chances, shares) - chances * wdl.log_softmax(1)).sum(1),
        squared_error=weight * (forecast - outcome) ** 2,
        move_values=move_values,
        expected_regret=(log_policy.exp() * regrets).sum(1),
        regret=regrets.gather(1, favourite)[:, 0],
        has_policy=has_policy,
        value_weight=weight,
        fully_scored=fully_scored,
        forecast=forecast,
        outcome=outcome,
    )
