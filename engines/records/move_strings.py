"""Othello games, one a line: `f5d6c3...`, with passes implied, then maybe a score, `33-31`."""

import re

from oneply.engines.games import GAMES
from oneply.engines.records.format import (
    Entry,
    RecordFormat,
    one_a_line,
    play_with_implied_passes,
    result_of_lead,
)
from oneply.engines.records.record import Record, record_line

_GAME = re.compile(r"((?:[a-h][1-8][\s,;]*)+)(?:(\d\d?)\s*-\s*(\d\d?))?", re.IGNORECASE)


def _parse(entry: Entry) -> Record:
    found = _GAME.fullmatch(entry.text)
    if not found:
        raise ValueError("expected moves such as f5d6c3, then maybe a score such as 33-31")
    moves = re.findall("[a-h][1-8]", found[1].lower())
    position = play_with_implied_passes(GAMES["othello"]().position(), moves)
    if found[2] is None:
        return record_line(position)
    return record_line(position, result_of_lead(int(found[2]) - int(found[3])))


def _recognises(head: str) -> bool:
    return any(_GAME.fullmatch(line.strip()) for line in head.splitlines())


MOVE_STRINGS = RecordFormat(_recognises, one_a_line, _parse)
