"""Gomoku games as Piskvork saves them: a header, then `x,y,milliseconds` counted from 1."""

import re

from oneply.engines.games.gomoku import Gomoku, point_name
from oneply.engines.records.format import Entry, RecordFormat, starting_at
from oneply.engines.records.record import Record, record_line

_HEADER = re.compile(r"(?im)^[^\S\n]*Piskvorky\s+(\d+)x(\d+)")
_MOVE = re.compile(r"(?m)^[^\S\n]*(\d+)\s*,\s*(\d+)\s*,\s*-?\d+\s*$")
_VERDICT = re.compile(r"(?m)^[^\S\n]*([012]),\s*([A-Za-z]+)\S*\s*$")


def _parse(entry: Entry) -> Record:
    width, height = _HEADER.findall(entry.text)[0]
    if width != height:
        raise ValueError(f"the board is {width}x{height}, not square")
    # Gomocup's files end with the league, which gives the rule, and with a winner. That number
    # is a brain's and not a colour, so only 0, a draw, tells us anything.
    winner, league = (_VERDICT.findall(entry.text) or [("", "")])[-1]
    rule = league.lower() if league.lower() in ("renju", "standard") else "freestyle"
    if league.lower() == "caro":
        raise ValueError("it is the variant caro")
    game = Gomoku({"Size": width, "Rule": rule})
    position = game.position()
    moves = [point_name(int(x) - 1, int(y) - 1, game.size) for x, y in _MOVE.findall(entry.text)]
    result = 0.5 if winner == "0" else None
    for ply, move in enumerate(moves, 1):
        if ply == len(moves) and position.turn == 0 and move in position.names(position.forbidden):
            result = 0.0  # Black lost by playing a forbidden point.
        else:
            position = position.play(move)
    # The brains' names follow the moves, but nothing says which had Black.
    return record_line(position, result)


PSQ = RecordFormat(_HEADER.search, starting_at(_HEADER), _parse)
