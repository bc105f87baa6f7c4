"""Let the policy propose a few moves, and the value of where they lead weigh them again."""

import math

from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Opinion

_CANDIDATES = 8
_LEAST_SHARE_OF_FAVOURITE = 0.02


def by_blend(view: Lookahead) -> Opinion:
    likeliest = view.likeliest()
    # Moves that draw must not crowd out the ones that play on.
    draws = [move for move in likeliest if view.may_draw(move)]
    others = [move for move in likeliest if not view.may_draw(move)]
    floor = view.log_policy[(others or draws)[0]] + math.log(_LEAST_SHARE_OF_FAVOURITE)
    candidates = [move for move in others[:_CANDIDATES] if view.log_policy[move] >= floor]
    view.judge(draws + candidates + others[: view.lines])
    weight = view.position.game.value_weight
    merits = {
        move: view.log_policy[move] + weight * view.chances[move].expected
        for move in draws + candidates
    }
    return Opinion(merits, view.chances[max(candidates or draws, key=merits.__getitem__)])
