"""What pickers share: the rules that outrank any net, the sampler, and the result."""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from oneply.engines.game import Outcome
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


class RankedMove(NamedTuple):
    move: str
    chances: Wdl | None
    """The mover's chances after this move, where they were judged."""
    policy: float | None
    """The policy's probability, where the policy was asked."""
    ending: Outcome | None
    """How the game ends, if this move ends it."""


@dataclass(frozen=True, slots=True)
class Choice:
    move: str
    chances: Wdl
    """The mover's chances after `move`, or else in the position."""
    ranked: tuple[RankedMove, ...]
    """Every legal move: the one played, then the others from best to worst."""
    nodes: int
    """How many positions the net was asked about."""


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
    if (view.parries and move not in view.parries) or view.ceilings.get(move) == LOSS:
        return _Tier.INVITES_A_LOSS
    if move not in opinion.merits:
        return _Tier.UNCONSIDERED
    if view.may_draw(move) and opinion.outlook.expected > _AVOIDS_A_DRAW_ABOVE:
        return _Tier.THROWS_A_WIN_AWAY
    return _Tier.ORDINARY


def pick(picker: Picker, view: Lookahead, temperature: float, chance: random.Random) -> Choice:
    opinion = picker(view)
    tiers = {move: _tier(move, view, opinion) for move in view.moves}
    merits = {move: opinion.merits.get(move, view.log_policy.get(move, 0.0)) for move in view.moves}
    order = sorted(view.moves, key=lambda move: (tiers[move], -merits[move]))
    best = order[0]
    if temperature > 0:
        rivals = [move for move in order if tiers[move] == tiers[best]]
        weights = [math.exp((merits[move] - merits[best]) / temperature) for move in rivals]
        best = chance.choices(rivals, weights)[0]
        order.remove(best)
        order.insert(0, best)
    policy = {move: math.exp(value) for move, value in view.log_policy.items()}
    ranked = tuple(
        RankedMove(move, view.chances.get(move), policy.get(move), view.endings.get(move))
        for move in order
    )
    return Choice(best, view.chances.get(best, opinion.outlook), ranked, view.nodes)
