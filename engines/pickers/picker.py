"""What pickers share: the rules that outrank any net, the sampler, and the result."""

import math
import random
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import NamedTuple

from oneply.engines.pickers.choice import Choice
from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.scores import DRAW, LOSS, WIN, Wdl


class Opinion(NamedTuple):
    merits: Mapping[str, float]
    """Log-odds of each move at temperature 1. Moves that are left out rank last."""
    outlook: Wdl
    """The mover's chances if play goes on, which decide whether a draw is welcome."""


Picker = Callable[[Lookahead], Opinion]

# Between these the net's value is too unsure to overrule its choice of move.
_WELCOMES_A_DRAW_BELOW = 0.35
_AVOIDS_A_DRAW_ABOVE = 0.5
_NEGLIGIBLE = 1e-9


class _Tier(IntEnum):
    WINS = 0
    SAVES_A_DRAW = 1
    ORDINARY = 2
    THROWS_A_WIN_AWAY = 3
    UNCONSIDERED = 4
    INVITES_A_LOSS = 5
    LOSES = 6


def _tier(move: str, view: Lookahead, opinion: Opinion) -> _Tier:
    ending = view.chances[move] if move in view.endings else None
    if ending in (WIN, LOSS):
        return _Tier.WINS if ending == WIN else _Tier.LOSES
    if ending == DRAW and opinion.outlook.expected < _WELCOMES_A_DRAW_BELOW:
        return _Tier.SAVES_A_DRAW
    if (view.urgent and move not in view.urgent) or view.ceilings.get(move) == LOSS:
        return _Tier.INVITES_A_LOSS
    if move not in opinion.merits:
        return _Tier.UNCONSIDERED
    if view.may_draw(move) and opinion.outlook.expected > _AVOIDS_A_DRAW_ABOVE:
        return _Tier.THROWS_A_WIN_AWAY
    return _Tier.ORDINARY


def _ranking(view: Lookahead, opinion: Opinion) -> tuple[list[str], int]:
    """The moves from best to worst, and how many of them are in the best tier."""
    merits = opinion.merits
    if not (view.endings or view.ceilings or view.urgent):
        if merits is view.log_policy:
            return view.likeliest().copy(), len(view.moves)
        if merits.keys() >= set(view.moves):
            return sorted(view.moves, key=merits.__getitem__, reverse=True), len(view.moves)
    tiers = {move: _tier(move, view, opinion) for move in view.moves}
    order = sorted(view.moves, key=lambda x: (tiers[x], -merits.get(x, view.log_policy.get(x, 0))))
    return order, list(tiers.values()).count(tiers[order[0]])


def pick(picker: Picker, view: Lookahead, temperature: float, rng: random.Random) -> Choice:
    opinion = picker(view)
    order, rivals = _ranking(view, opinion)
    if temperature > 0:
        known = opinion.merits if order[0] in opinion.merits else view.log_policy
        top, weights = known.get(order[0], 0), []
        for move in order[:rivals]:
            if (weight := math.exp(min(0, known.get(move, 0) - top) / temperature)) < _NEGLIGIBLE:
                break
            weights.append(weight)
        if len(weights) > 1:
            order.insert(0, order.pop(rng.choices(range(len(weights)), weights)[0]))
    return Choice(order, view, opinion.outlook)


def analyse(picker: Picker, view: Lookahead) -> Choice:
    """No move gets a higher estimate than one ranked above it, since GUIs sort lines by score."""
    opinion = picker(view)
    order, _ = _ranking(view, opinion)
    ceiling = view.chances.get(order[0], opinion.outlook)
    for move in order:
        if move in view.chances and not view.may_draw(move):
            ceiling = view.chances[move] = min(
                view.chances[move], ceiling, key=lambda x: x.expected
            )
    return Choice(order, view, opinion.outlook)
