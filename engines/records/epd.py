"""Chess positions, one a line, as EPD or FEN. `bm` names the best move and `ce` its score."""

import re

from oneply.engines.games import GAMES
from oneply.engines.records.format import Entry, RecordFormat, one_a_line
from oneply.engines.records.record import Label, Record, record_line
from oneply.engines.scores import estimate_score

_POSITION = re.compile(r"(?m)^[^\S\n]*(?:[pnbrqkPNBRQK1-8]+/){7}[pnbrqkPNBRQK1-8]+\s+[wb]\s")


def _parse(entry: Entry) -> Record:
    found = re.fullmatch(r"((?:\S+\s+){3}[^\s;]+(?:\s+\d+\s+\d+)?)(.*)", entry.text)
    if not found:
        raise ValueError("expected a board, the side to move, castling and en passant")
    position = GAMES["chess"]().position(found[1])
    fields = filter(None, map(str.split, re.sub(r'"[^"]*"', "", found[2]).split(";")))
    operations = {name.lower(): operands for name, *operands in fields}
    if not (best := [position.read_move(move) for move in operations.get("bm", [])]):
        return record_line(position)
    scores = {move: estimate_score(int(x)) for move in best for x in operations.get("ce", [])[:1]}
    return record_line(position, labels=(Label(0, best[0], scores),))


EPD = RecordFormat(_POSITION.search, one_a_line, _parse)
