"""One game or problem, whatever file it came from. Records hold moves, never tensors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple, Self

from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.options import OptionValue


def _rating(text: object) -> int | None:
    # A spreadsheet may have set the thousands apart.
    found = re.match(r"\s*([1-9])(?:[\s,.'](\d{3})|(\d{0,4}))(?!\d)", str(text))
    return int("".join(found.groups(""))) if found else None


class Label(NamedTuple):
    """What a teacher, or a problem's solution, says of the position after `ply` moves."""

    ply: int
    move: str
    scores: Mapping[str, int]
    """Scores for the side to move, of all its moves, some or none."""
    value: int | None = None
    """The position's own score, where `move` is only what was played."""
    policy: Mapping[str, float] | None = None
    """The share that a search gave each move."""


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
    players: tuple[str, str] = ("", "")
    """By side; empty where a name is not known."""
    ratings: tuple[int | None, int | None] = (None, None)
    is_problem: bool = False
    """Whether the labels are one solution, to be found whole."""

    def played_by(
        self, players: Iterable[object], ratings: Iterable[object] = (None, None)
    ) -> Self:
        """With names and ratings as a file gives them: None, blank and `?` are unknown."""
        first, second = (str(name or "").strip().strip("?") for name in players)
        one, other = map(_rating, ratings)
        return replace(self, players=(first, second), ratings=(one, other))

    @property
    def fingerprint(self) -> int:
        """32 bits from the moves alone, so that a game is the same in every file that has it."""
        digest = blake2b(repr((self.start, self.moves)).encode(), digest_size=4).digest()
        return int.from_bytes(digest)

    def first_position(self) -> Position:
        return GAMES[self.game](self.rules).position(self.start)

    def last_position(self) -> Position:
        return self.first_position().play_all(self.moves)

    def positions(self) -> Iterator[Position]:
        """The start, and the position after each move."""
        return accumulate(self.moves, Position.play, initial=self.first_position())

    def labels_or_moves(self) -> tuple[Label, ...]:
        return self.labels or tuple(Label(ply, move, {}) for ply, move in enumerate(self.moves))

    def lessons(self) -> Iterator[tuple[Position, Label]]:
        """Each labelled position; or, where there are no labels, each move that was played."""
        by_ply = {label.ply: label for label in self.labels_or_moves()}
        for ply, position in zip(
            range(max(by_ply, default=-1) + 1), self.positions(), strict=False
        ):
            if ply in by_ply:
                yield position, by_ply[ply]


def for_side_0(result: float, position: Position) -> float:
    """A result for the side to move, as side 0 sees it."""
    return 1 - result if position.turn else result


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
