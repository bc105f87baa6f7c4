"""Judge the position after each move, and leave the opponent the worst."""

import math

from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Opinion
from oneply.engines.scores import Wdl
from oneply.engines.tuning import tuning_of

# At temperature 1 in a level game, a move this much worse in expected score is e times rarer.
VALUE_UNIT = 0.04
_LEAST_CHANCE = 1e-38


def _merit(chances: Wdl) -> float:
    """By log-odds, since in a won game all expected scores are too close to sample by. There the
    mover's is rounded to 1, and only the opponent's still tells the moves apart."""
    ours, theirs = (max(x.expected, _LEAST_CHANCE) for x in (chances, chances.flipped()))
    return math.log(ours / theirs) / (4 * VALUE_UNIT)


def by_value(view: Lookahead) -> Opinion:
    shortlist = tuning_of(view.position.game.name).value_shortlist
    if shortlist and view.has_policy and len(view.moves) > shortlist:
        likeliest = view.likeliest()
        view.judge(likeliest[: max(shortlist, view.lines)])
        candidates = {*likeliest[:shortlist], *view.endings}
    else:
        view.judge(view.moves)
        candidates = set(view.moves)
    judged = {move: view.chances[move] for move in view.moves if move in candidates}
    merits = {move: _merit(chances) for move, chances in judged.items()}
    return Opinion(merits, judged[max(merits, key=merits.__getitem__)])
