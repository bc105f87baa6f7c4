"""An engine's marks on a test set of games or problems."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from oneply.engines.engine import Engine
from oneply.engines.game import Position
from oneply.engines.records.record import Label, Record, for_side_0

MOVES = "Moves matched"
RECORDS = "Problems solved, whole lines"
RESULTS = "Moves that keep the result"
WINNERS = "Winners named, draws left out"
MAJORITY = "The same by always naming the commoner winner"
WINS = "Wins in one found"
POLICY_WINS = "Wins in one that the bare policy finds"


class Mark(NamedTuple):
    name: str
    right: int
    asked: int

    @property
    def margin(self) -> float:
        """Half of the 95% interval of the share, were the questions independent."""
        share = self.right / self.asked
        return 1.96 * math.sqrt(share * (1 - share) / self.asked)

    def __str__(self) -> str:
        share = self.right / self.asked
        return f"{self.name}: {self.right:,} of {self.asked:,}, {share:.1%} +-{self.margin:.1%}"


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)


def _answers(engine: Engine, position: Position, label: Label | None) -> dict[str, bool]:
    choice = engine.choose(position, temperature=0)
    move, marks = choice.move, {}
    wins = {x.move for x in choice.ranked if x.ending and x.ending.winner == position.turn}
    if label:
        # Another mate, or a move that scores as much, is as good as the one on record.
        best = max(label.scores.values(), default=None)
        marks[MOVES] = move == label.move or (move in wins and label.move in wins)
        if best is not None and move in label.scores:
            marks[MOVES] |= label.scores[move] == best
        if best is not None and len(label.scores) == len(choice.ranked):
            marks[RESULTS] = _sign(label.scores[move]) == _sign(best)
    else:
        policy = engine.evaluator.evaluate([position])[0].log_policy
        favourite = max(zip(policy, position.legal_moves, strict=True))[1]
        marks |= {WINS: move in wins, POLICY_WINS: favourite in wins}
    return marks


def _forecast(engine: Engine, position: Position, result: float | None) -> dict[str, bool]:
    """Whether the value favours the side that won."""
    if result is None or result == 0.5 or engine.evaluator.only_picker == "policy":
        return {}
    chances = position.outcome.chances(position.turn) if position.outcome else None
    forecast = for_side_0((chances or engine.evaluator.chances([position])[0]).expected, position)
    return {WINNERS: (forecast > 0.5) == (result > 0.5), MAJORITY: result > 0.5}


def examine(engine: Engine, records: Iterable[Record]) -> list[Mark]:
    """A record with no moves, labels or result is a problem whose answer is to win at once."""
    right, asked = Counter[str](), Counter[str]()
    for record in records:
        questions: Iterable[tuple[Position, Label | None]] = record.lessons()
        if not record.moves and not record.labels:
            questions = [(record.first_position(), None)]
        answers = []
        for position, label in questions:
            answers.append(_forecast(engine, position, record.result))
            if (label or record.result is None) and position.legal_moves and not position.must_pass:
                answers[-1] |= _answers(engine, position, label)
        if record.is_problem:
            answers.append({RECORDS: all(answer.get(MOVES, True) for answer in answers)})
        for answer in answers:
            asked.update(answer.keys())
            right.update(name for name, correct in answer.items() if correct)
    right[MAJORITY] = max(right[MAJORITY], asked[MAJORITY] - right[MAJORITY])
    return [Mark(name, right[name], count) for name, count in asked.items()]
