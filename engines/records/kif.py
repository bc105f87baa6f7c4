"""Shogi games in KIF: numbered moves that give their source square."""

import re

from oneply.engines.errors import excerpt
from oneply.engines.records import kifu
from oneply.engines.records.format import Entry, RecordFormat
from oneply.engines.records.record import Record
from oneply.engines.records.shogi_setup import pieces_of, square_name

_NUMBERED = re.compile(r"(\d+)\s+[▲△☗☖]?([^\d\s].*|\d\S.*)")
_MOVE = re.compile(
    kifu.TARGET_AND_PIECE + r"[右左直上引寄行入]*(不成|成)?(?:打|\(([1-9])([1-9])\))"
)
_ENDS = "投了|詰み|不詰|中断|千日手|持将棋|切れ負け|時間切れ|反則|入玉|不戦|封じ手"


def _recognises(head: str) -> bool:
    lines = map(kifu.plain, head.splitlines())
    numbered = (found[2] for line in lines if (found := _NUMBERED.match(line)))
    return head.startswith("#KIF") or any(map(_MOVE.match, numbered))


def _parse(entry: Entry) -> Record:
    lines = entry.text.splitlines()
    position, result, expected = kifu.read_start(lines), None, None
    for number, text in (found.groups() for line in lines if (found := _NUMBERED.match(line))):
        if expected not in (None, int(number)):
            raise ValueError(f"move {expected} is missing")
        expected = int(number) + 1
        if re.match(_ENDS, text):
            result = kifu.read_verdict(position, text)
            break
        if not (move := _MOVE.match(text)):
            raise ValueError(f"move {number}, {excerpt(text)}, cannot be read")
        target, piece = (
            square_name(kifu.read_target(position, move[1], move[2])),
            kifu.PIECES[move[3]],
        )
        if not move[5]:
            position = position.play(f"{piece}*{target}")
            continue
        source = int(move[5]), int(move[6])
        if pieces_of(position.text).get(source, "").upper() != piece:
            raise ValueError(f"move {number} names a piece that is not there")
        position = position.play(square_name(source) + target + "+" * (move[4] == "成"))
    for line in lines:
        if result is None and line.startswith("まで"):
            result = kifu.read_verdict(position, line)
    return kifu.kifu_record(lines, position, result)


KIF = RecordFormat(_recognises, kifu.split_kifu, _parse)
