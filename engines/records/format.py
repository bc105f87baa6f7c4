"""What a record format provides. Splitting is cheap and apart from parsing, which is not, so
that games can be shuffled, sampled and sent to workers before anyone pays to replay them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, NamedTuple

from oneply.engines.errors import RecordError
from oneply.engines.game import Position
from oneply.engines.records.record import Record


class Entry(NamedTuple):
    """The text of one game. A binary format gives its bytes in hex, and its number as the line."""

    line: int
    text: str
    context: tuple[str, ...] = ()
    """What the parser needs from the file's header."""


class RecordFormat(NamedTuple):
    recognises: Callable[[str], object]
    """True for the first few thousand characters of a file in this format."""
    split: Callable[[Iterable[str]], Iterator[Entry]]
    parse: Callable[[Entry], Record]
    """Raises ValueError, with the cause, for a damaged game."""


class BinaryFormat(NamedTuple):
    recognises: Callable[[bytes], object]
    split: Callable[[BinaryIO], Iterator[Entry]]
    parse: Callable[[Entry], Record]


def fixed_size(size: int, header: int = 0) -> Callable[[BinaryIO], Iterator[Entry]]:
    def split(stream: BinaryIO) -> Iterator[Entry]:
        stream.read(header)
        for number, content in enumerate(iter(lambda: stream.read(size), b""), 1):
            if len(content) < size:
                raise RecordError(f"it is cut off in record {number}")
            yield Entry(number, content.hex())

    return split


def result_of_lead(lead: float) -> float:
    """The result for side 0, from its lead in points."""
    return 0.5 if lead == 0 else float(lead > 0)


def starting_at(opening: re.Pattern[str]) -> Callable[[Iterable[str]], Iterator[Entry]]:
    """For formats whose games run from one match of `opening` to the next."""

    def split(lines: Iterable[str]) -> Iterator[Entry]:
        game: list[str] = []
        first_line = 0
        for number, line in enumerate(lines, 1):
            taken = 0
            for found in opening.finditer(line):
                if first_line:
                    yield Entry(first_line, "".join(game) + line[taken : found.start()])
                game, first_line, taken = [], number, found.start()
            game.append(line[taken:])
        if first_line:
            yield Entry(first_line, "".join(game))

    return split


def one_a_line(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield Entry(number, line.strip())


def play_with_implied_passes(position: Position, moves: Iterable[str]) -> Position:
    """Play moves from a notation that may leave forced passes out."""
    for move in moves:
        if position.must_pass and move.lower() not in position.legal_moves:
            position = position.play(position.legal_moves[0])
        position = position.play(move)
    return position
