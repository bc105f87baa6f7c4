"""Human games and teachers' labels become one kind of thing: an Example."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oneply.engines.game import Position
from oneply.engines.records.record import Label, Record
from oneply.engines.scores import DRAW, LOSS, WIN
from oneply.nets.training.targets import preference

# A game's result says far less of a position than a teacher's score does.
_RESULT_WEIGHT = 0.15
_CHILD_SHARE = 0.3
_CHILD_TEMPERATURE = 0.2


class Example(NamedTuple):
    position: Position
    worth: Sequence[float]
    """For each legal move its `preference`, or -inf if it is not known. Empty for a value alone."""
    chances: tuple[float, ...] | None
    """Of a win, a draw and a loss for the side to move. Their sum is the target's weight."""


def _child(position: Position, label: Label, chance: random.Random) -> Iterator[Example]:
    """One scored child, bad ones included: the value picker meets them, and games do not."""
    scale = position.game.scale
    weights = [math.exp(preference(x, scale) / _CHILD_TEMPERATURE) for x in label.scores.values()]
    move = chance.choices(list(label.scores), weights if chance.random() < 0.6 else None)[0]
    child = position.play(move)
    if not child.outcome:
        yield Example(child, (), scale.chances(label.scores[move]).flipped())


def examples_of(record: Record, chance: random.Random) -> Iterator[Example]:
    for position, label in record.lessons():
        moves, scale = position.legal_moves, position.game.scale
        if not {label.move, *label.scores}.issubset(moves):
            raise ValueError(f"a label names a move that is illegal in {position.text}")
        if label.scores:
            worth = {move: preference(score, scale) for move, score in label.scores.items()}
            chances: tuple[float, ...] | None = scale.chances(max(label.scores.values()))
        else:
            worth = {label.move: 0.0}
            result = {1.0: WIN, 0.5: DRAW, 0.0: LOSS, None: None}[record.result]
            result = result.flipped() if result and position.turn else result
            chances = result and tuple(_RESULT_WEIGHT * chance for chance in result)
        if len(moves) > 1:
            yield Example(position, [worth.get(move, -math.inf) for move in moves], chances)
        elif chances:
            yield Example(position, (), chances)
        if len(label.scores) > 1 and chance.random() < _CHILD_SHARE:
            yield from _child(position, label, chance)
