"""Judge the position after each move, and leave the opponent the worst."""

from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Opinion

# At temperature 1, a move that is this much worse in expected score is e times rarer.
VALUE_UNIT = 0.04


def by_value(view: Lookahead) -> Opinion:
    shortlist = view.position.game.value_shortlist
    if shortlist and view.has_policy and len(view.moves) > shortlist:
        view.judge(view.likeliest()[: max(shortlist, view.lines)])
    else:
        view.judge(view.moves)
    judged = {move: view.chances[move] for move in view.moves if move in view.chances}
    merits = {move: chances.expected / VALUE_UNIT for move, chances in judged.items()}
    return Opinion(merits, judged[max(merits, key=merits.__getitem__)])
