"""Othello games in the PGN-like form of the WTHOR base: `1. F5 D6`, and a result in discs."""

import re

from oneply.engines.errors import excerpt
from oneply.engines.games import GAMES
from oneply.engines.records.format import (
    Entry,
    RecordFormat,
    play_with_implied_passes,
    result_of_lead,
    western,
)
from oneply.engines.records.pgn import split_pgn
from oneply.engines.records.record import Record, record_line

# No chess game opens with f5 or e6. One with d3 or c4 is told apart by its result.
_SIGNS = re.compile(
    r'(?m)^[^\S\n]*1\.\s*(?:f5|e6|F5|E6|D3|C4)\b|^\[Result\s+"(?:\d\d-\d+|\d-\d\d)"'
)
_NOT_MOVES = re.compile(r"(?m:^\[.*)|\[[^][]*\]|\{[^{}]*\}|(?<!\d)\d++(?:\.+|-\d+)|\*")


def _parse(entry: Entry) -> Record:
    words = _NOT_MOVES.sub(" ", entry.text).lower().split()
    for word in words:
        if not re.fullmatch("[a-h][1-8]|pass", word):
            raise ValueError(f"{excerpt(word)} is not an Othello move")
    position = play_with_implied_passes(GAMES["othello"]().position(), words)
    discs = re.search(r'\[Result\s+"(\d+)-(\d+)"', entry.text)
    record = record_line(position, result_of_lead(int(discs[1]) - int(discs[2])) if discs else None)
    names = dict(re.findall(r'(?m)^\[(Black|White)\s+"(.*)"', western(entry.text)))
    return record.played_by(map(names.get, ("Black", "White")))


OTHELLO_PGN = RecordFormat(
    lambda head: "[FEN " not in head and _SIGNS.search(head), split_pgn, _parse
)
