"""From whatever a player pastes to a line of play."""

import re

from oneply.engines.errors import (
    IllegalMoveError,
    InvalidPositionError,
    RecordError,
)
from oneply.engines.game import Game
from oneply.engines.records.format import play_with_implied_passes
from oneply.engines.records.reading import split_text
from oneply.engines.records.record import Record, record_line
from oneply.protocols.web.messages import MOST_MOVES


def _first_record(game: Game, text: str) -> Record | None:
    """None if the text is in no record format."""
    try:
        first = next(split_text("the record", text), None)
    except RecordError:
        return None
    faults: list[str] = []
    if first and not (record := first.parse(game.name, faults.append)):
        raise RecordError(faults[0])
    return record if first else None


def _read(game: Game, text: str) -> Record:
    try:
        return record_line(game.position(text))
    except InvalidPositionError as error:
        as_position = error
    # Move numbers, as in "1. e4" or "1.e4".
    moves = re.sub(r"(?<!\S)\d+\.+", " ", text).split(maxsplit=MOST_MOVES)
    try:
        return record_line(play_with_implied_passes(game.position(), moves))
    except IllegalMoveError as error:
        as_moves = error
    if record := _first_record(game, text):
        return record
    raise RecordError(f"this is no record, no position ({as_position}) and no moves ({as_moves})")


def read_pasted(game: Game, text: str) -> Record:
    """A position, a list of moves, or the first game of a record in any format."""
    record = _read(game, text.lstrip("\ufeff"))
    if len(record.moves) > MOST_MOVES:
        raise RecordError(f"the game has more than {MOST_MOVES:,} moves")
    record.last_position()  # A dataset's moves are not checked as it is read.
    return record
