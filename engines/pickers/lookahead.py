"""All that a picker may know: the position, and the positions that its moves lead to.

Pickers reach the net only through this class, which is where the no-search line is held.
"""

from collections.abc import Iterable, Sequence

from oneply.engines.evaluator import Evaluation, Evaluator
from oneply.engines.game import Position
from oneply.engines.scores import Wdl


class Lookahead:
    def __init__(
        self, position: Position, evaluator: Evaluator, moves: Sequence[str], lines: int
    ) -> None:
        self.position = position
        self.moves = moves
        self.lines = lines
        """How many moves the user wants a value for."""
        self.nodes = 0
        """How many boards the net has judged."""
        self.endings = position.endings()
        repeats = [*position.repeating_moves().items(), *position.moves_allowing_repetition()]
        self.ceilings = {
            move: outcome.chances(position.turn)
            for winner in (None, 1 - position.turn)  # A loss overrules a draw.
            for move, outcome in repeats
            if outcome.winner == winner
        }
        """The best that a move can bring if it repeats, or lets the opponent do so for good."""
        self.chances = {
            move: outcome.chances(position.turn) for move, outcome in self.endings.items()
        }
        """The mover's chances after each move that has been judged, by rule or by the net."""
        self.log_policy: dict[str, float] = {}
        """Empty until the net has been asked about the position itself."""
        urgent = position.urgent_moves()
        self.urgent = set(urgent).intersection(moves) if urgent else set()
        """These come first by rule, since a net that is sure to win may see no hurry."""
        self.has_policy = evaluator.only_picker != "value"
        self._evaluator = evaluator
        self._root: Evaluation | None = None
        self._from_batch: Evaluation | None = None
        self._likeliest: list[str] = []

    @staticmethod
    def evaluate_together(views: Iterable["Lookahead"]) -> None:
        """Ask about these positions in as few batches as can be, before any picker does."""
        batches: dict[object, list[Lookahead]] = {}
        for view in views:
            # The rules include the size of the board.
            kind = id(view._evaluator), *view.position.game.rules.values()
            batches.setdefault(kind, []).append(view)
        for batch in batches.values():
            answers = batch[0]._evaluator.evaluate([view.position for view in batch])
            for view, answer in zip(batch, answers, strict=True):
                view._from_batch = answer

    @property
    def root(self) -> Evaluation:
        if self._root is None:
            self._root = self._from_batch or self._evaluator.evaluate([self.position])[0]
            self.nodes += 1 + len(self._root.children)
            self.log_policy = dict(
                zip(self.position.legal_moves, self._root.log_policy, strict=True)
            )
        return self._root

    def likeliest(self) -> list[str]:
        """The moves by policy, with any urgent ones first."""
        if not self._likeliest:
            _ = self.root
            self._likeliest = sorted(self.moves, key=self.log_policy.__getitem__, reverse=True)
            if self.urgent:
                self._likeliest.sort(key=lambda move: move not in self.urgent)
        return self._likeliest

    def split_draws(self, moves: list[str]) -> tuple[list[str], list[str]]:
        """Those that `may_draw`, and the others."""
        if not self.endings and not self.ceilings:
            return [], moves
        return list(filter(self.may_draw, moves)), [x for x in moves if not self.may_draw(x)]

    def may_draw(self, move: str) -> bool:
        """Whether the rules, and not the net, have the last word on this move."""
        return move in self.endings or move in self.ceilings

    def _ask_about(self, moves: Sequence[str]) -> dict[str, Wdl]:
        """The mover's chances after each move, looking through a forced pass."""
        position, known = self.position, {}
        if moves and self._evaluator.judges_children:
            children, legal = self.root.children, position.legal_moves
            passes = position.forcing_passes()
            if len(moves) == 1 and not passes:
                return {moves[0]: children[legal.index(moves[0])]}
            places = dict(zip(legal, range(len(legal)), strict=True))
            known = {move: children[places[move]] for move in moves if move not in passes}
        if rest := [move for move in moves if move not in known]:
            boards = [position.play(move) for move in rest]
            boards = [x.play(x.legal_moves[0]) if x.must_pass else x for x in boards]
            self.nodes += len(boards)
            for move, board, verdict in zip(
                rest, boards, self._evaluator.chances(boards), strict=True
            ):
                known[move] = verdict if board.turn == position.turn else verdict.flipped()
        return known

    def judge(self, moves: Iterable[str]) -> None:
        """Fill in `chances` for these moves, in one batch. A picker calls this at most once."""
        self.chances |= self._ask_about([x for x in dict.fromkeys(moves) if x not in self.chances])
        for move, ceiling in self.ceilings.items():
            if move in self.chances and ceiling.expected < self.chances[move].expected:
                self.chances[move] = ceiling
