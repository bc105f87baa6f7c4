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
    tiers = dict.fromkeys(view.moves, _Tier.ORDINARY)
    # Usually the rules have a say in few moves, or in none.
    special = {*view.endings, *view.ceilings, *(tiers.keys() - opinion.merits.keys())}
    for move in view.moves if view.parries else special.intersection(tiers):
        tiers[move] = _tier(move, view, opinion)
    merits = {**dict.fromkeys(view.moves, 0.0), **view.log_policy, **opinion.merits}
    order = sorted(view.moves, key=merits.__getitem__, reverse=True)
    order.sort(key=tiers.__getitem__)
    best = order[0]
    if temperature > 0:
        rivals = [move for move in order if tiers[move] == tiers[best]]
        weights = [math.exp((merits[move] - merits[best]) / temperature) for move in rivals]
        best = chance.choices(rivals, weights)[0]
        order.remove(best)
        order.insert(0, best)
    policy = dict(zip(view.log_policy, map(math.exp, view.log_policy.values()), strict=True))
    columns = (map(known.get, order) for known in (view.chances, policy, view.endings))
    ranked = tuple(map(RankedMove._make, zip(order, *columns, strict=True)))
    return Choice(best, view.chances.get(best, opinion.outlook), ranked, view.nodes)
