"""All that a picker may know: the position, and the positions that its moves lead to.

Pickers reach the net only through this class, which is where the no-search line is held.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from oneply.engines.evaluator import Evaluation, Evaluator
from oneply.engines.game import Position
from oneply.engines.scores import WIN, Wdl


class Lookahead:
    def __init__(
        self, position: Position, evaluator: Evaluator, moves: Sequence[str], lines: int
    ) -> None:
        self.position = position
        self.moves = moves
        self.lines = lines
        """How many moves the user wants a value for."""
        self.nodes = 0
        self.endings = position.endings()
        self.ceilings = {
            move: outcome.chances(position.turn)
            for move, outcome in position.repeating_moves().items()
            if outcome.winner != position.turn
        }
        """The best that a repeating move can bring, since the opponent can repeat again."""
        self.chances = {
            move: outcome.chances(position.turn) for move, outcome in self.endings.items()
        }
        """The mover's chances after each move that has been judged, by rule or by the net."""
        self.log_policy: dict[str, float] = {}
        """Empty until the net has been asked about the position itself."""
        self.parries = set(position.parries()).intersection(moves)
        self.has_policy = evaluator.only_picker != "value"
        self._evaluator = evaluator

    @cached_property
    def root(self) -> Evaluation:
        self.nodes += 1
        evaluation = self._evaluator.evaluate([self.position])[0]
        self.log_policy = dict(zip(self.position.legal_moves, evaluation.log_policy, strict=True))
        return evaluation

    def likeliest(self) -> list[str]:
        """The moves by policy, with any parries first."""
        _ = self.root
        ranked = sorted(self.moves, key=self.log_policy.__getitem__, reverse=True)
        return sorted(ranked, key=lambda move: move not in self.parries) if self.parries else ranked

    def may_draw(self, move: str) -> bool:
        """Whether the rules, and not the net, have the last word on this move."""
        return move in self.endings or move in self.ceilings

    def judge(self, moves: Iterable[str]) -> None:
        """Fill in `chances` for these moves, in one batch. A picker calls this at most once."""
        unjudged = [move for move in dict.fromkeys(moves) if move not in self.chances]
        children = [self.position.play(move) for move in unjudged]
        children = [x.play(x.legal_moves[0]) if x.must_pass else x for x in children]
        self.nodes += len(children)
        verdicts: list[Wdl] = self._evaluator.chances(children) if children else []
        for move, child, verdict in zip(unjudged, children, verdicts, strict=True):
            chances = verdict if child.turn == self.position.turn else verdict.flipped()
            self.chances[move] = min(
                chances, self.ceilings.get(move, WIN), key=lambda x: x.expected
            )
