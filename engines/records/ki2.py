"""Shogi games in KI2: moves as newspapers print them, with no source square."""

import re

from oneply.engines.errors import excerpt
from oneply.engines.game import Position
from oneply.engines.records import kifu
from oneply.engines.records.format import Entry, RecordFormat
from oneply.engines.records.record import Record
from oneply.engines.records.shogi_setup import pieces_of, square_name

_MARKS = "▲△☗☖"
_MOVE = re.compile(kifu.TARGET_AND_PIECE + "([右左直上引寄行入]*)(不成|生|成|打)?")
_ADVANCES = {"上": 1, "行": 1, "入": 1, "直": 1, "寄": 0, "引": -1}


def _read_move(position: Position, text: str) -> str:
    if not (move := _MOVE.fullmatch(text)):
        raise ValueError(f"move {position.ply + 1}, {excerpt(text)}, cannot be read")
    file, rank = target = kifu.read_target(position, move[1], move[2])
    piece, hints = kifu.PIECES[move[3]], move[4]
    ending = square_name(target) + "+" * (move[5] == "成")
    legal = position.legal_moves
    sources = [
        square
        for square, other in pieces_of(position.text).items()
        if other.upper() == piece and square_name(square) + ending in legal
    ]
    if move[5] == "打" or not (sources or hints or move[5]):
        return f"{piece}*{ending}"
    # The hints are from the mover's seat. Black sits at rank 9, with file 1 on the right.
    facing = -1 if position.turn else 1
    for hint in hints:
        if hint in _ADVANCES:
            sources = [
                x for x in sources if facing * ((x[1] > rank) - (x[1] < rank)) == _ADVANCES[hint]
            ]
    if "直" in hints:
        sources = [x for x in sources if x[0] == file]
    if sources and ("右" in hints or "左" in hints):
        outermost = (min if "右" in hints else max)(facing * x[0] for x in sources)
        sources = [x for x in sources if facing * x[0] == outermost]
    if len(sources) != 1:
        fault = "ambiguous" if sources else "illegal"
        raise ValueError(f"move {position.ply + 1}, {excerpt(text)}, is {fault}")
    return square_name(sources[0]) + ending


def _parse(entry: Entry) -> Record:
    lines = entry.text.splitlines()
    position, result = kifu.read_start(lines), None
    for line in lines:
        if line.startswith("まで"):
            result = kifu.read_verdict(position, line)
        elif line.startswith(tuple(_MARKS)):
            for mark, text in re.findall(f"([{_MARKS}])([^{_MARKS}]*)", line):
                if _MARKS.index(mark) % 2 != position.turn:
                    raise ValueError(f"move {position.ply + 1} is out of turn")
                position = position.play(_read_move(position, text.strip()))
    return kifu.kifu_record(lines, position, result)


def _recognises(head: str) -> bool:
    lines = map(kifu.plain, head.splitlines())
    return any(line[0] in _MARKS and _MOVE.match(line, 1) for line in lines if line)


KI2 = RecordFormat(_recognises, kifu.split_kifu, _parse)
