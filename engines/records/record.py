"""One game or problem, whatever file it came from. Records hold moves, never tensors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.options import OptionValue


class Label(NamedTuple):
    """What a teacher, or a problem's solution, says of the position after `ply` moves."""

    ply: int
    move: str
    scores: Mapping[str, int]
    """Scores for the side to move, of all its moves, some or none."""


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    moves: tuple[str, ...] = ()
    start: str | None = None
    rules: Mapping[str, OptionValue] = field(default_factory=dict)
    result: float | None = None
    """1, 0.5 or 0 for side 0."""
    labels: tuple[Label, ...] = ()
    teacher: str = ""
    """The program that made the labels."""

    def first_position(self) -> Position:
        return GAMES[self.game](self.rules).position(self.start)

    def last_position(self) -> Position:
        return self.first_position().play_all(self.moves)

    def positions(self) -> Iterator[Position]:
        """The start, and the position after each move."""
        return accumulate(self.moves, Position.play, initial=self.first_position())

    def lessons(self) -> Iterator[tuple[Position, Label]]:
        """Each labelled position; or, where there are no labels, each move that was played."""
        labels = self.labels or [Label(ply, move, {}) for ply, move in enumerate(self.moves)]
        by_ply = {label.ply: label for label in labels}
        for ply, position in zip(
            range(max(by_ply, default=-1) + 1), self.positions(), strict=False
        ):
            if ply in by_ply:
                yield position, by_ply[ply]


def record_line(
    position: Position, result: float | None = None, labels: tuple[Label, ...] = ()
) -> Record:
    """The record of the line that led to `position`. A finished game supplies its own result."""
    start, moves = position.line()
    game = position.game
    if result is None and (outcome := position.outcome):
        result = outcome.chances(0).expected
    defaults = type(game)().rules
    rules = {name: value for name, value in game.rules.items() if value != defaults[name]}
    text = None if start.text == game.position().text else start.text
    return Record(game.name, tuple(moves), text, rules, result, labels)
