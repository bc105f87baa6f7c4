"""Shogi games in the CSA format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from oneply.engines.errors import excerpt
from oneply.engines.game import Position
from oneply.engines.games.shogi import IN_A_SET, START
from oneply.engines.records.format import Entry, RecordFormat
from oneply.engines.records.record import Record, record_line
from oneply.engines.records.shogi_setup import Setup, for_side, pieces_of, square_name

_PIECES = {"FU": "P", "KY": "L", "KE": "N", "GI": "S", "KI": "G", "KA": "B", "HI": "R", "OU": "K"}
_PIECES |= {"TO": "+P", "NY": "+L", "NK": "+N", "NG": "+S", "UM": "+B", "RY": "+R"}
_PLACED = re.compile(r"(\d)(\d)([A-Z]{2})")
_MOVE = re.compile(r"([-+])(\d)(\d)(\d)(\d)([A-Z]{2})")
_FOR_THE_MOVER = {
    "%TORYO": 0.0,
    "%TSUMI": 0.0,
    "%TIME_UP": 0.0,
    "%ILLEGAL_MOVE": 0.0,
    "%KACHI": 1.0,
}
_FOR_THE_MOVER |= dict.fromkeys(("%SENNICHITE", "%JISHOGI", "%HIKIWAKE", "%MAX_MOVES"), 0.5)
_FOR_BLACK = {"%+ILLEGAL_ACTION": 0.0, "%-ILLEGAL_ACTION": 1.0}


def _split(lines: Iterable[str]) -> Iterator[Entry]:
    game: list[str] = []
    first_line, has_turn = 0, False
    for number, line in enumerate(map(str.strip, lines), 1):
        if has_turn and line.startswith(("/", "V", "N", "P")):
            yield Entry(first_line, "\n".join(game))
            game, has_turn = [], False
        if line.startswith(("P", "+", "-", "%")):
            first_line = first_line if game else number
            has_turn |= line[0] in "+-"
            game += line.split(",")
    if game:
        yield Entry(first_line, "\n".join(game))


def _piece(name: str, side: int = 0) -> str:
    if name not in _PIECES:
        raise ValueError(f"{excerpt(name)} is no piece")
    return for_side(_PIECES[name], side)


def _place(setup: Setup, line: str) -> None:
    if line[1:2] == "I":
        setup.pieces = pieces_of(START)
        for file, rank, _ in _PLACED.findall(line):
            setup.pieces.pop((int(file), int(rank)), None)
    elif line[1:2].isdigit():
        cells = re.findall(r"[-+][A-Z]{2}|\*", line[2:])
        if len(cells) != 9:
            raise ValueError(f"{line[:2]} does not have 9 squares")
        for column, cell in enumerate(cells):
            if cell != "*":
                setup.pieces[9 - column, int(line[1])] = _piece(cell[1:], cell[0] == "-")
    else:
        side = int(line[1:2] == "-")
        for file, rank, name in _PLACED.findall(line):
            if name == "AL":
                used = Counter(
                    x[-1].lower() for x in [*setup.pieces.values(), *setup.hands.elements()]
                )
                rest = Counter(IN_A_SET) - used
                setup.hands.update({for_side(x, side): rest[x] for x in rest if x != "k"})
            elif file == "0":
                setup.hands[_piece(name, side)] += 1
            else:
                setup.pieces[int(file), int(rank)] = _piece(name, side)


def _play(position: Position, line: str) -> Position:
    if not (move := _MOVE.match(line)) or "+-".index(move[1]) != position.turn:
        raise ValueError(f"{excerpt(line)} is not a move of the side to move")
    source, target = (int(move[2]), int(move[3])), square_name((int(move[4]), int(move[5])))
    piece = _piece(move[6])
    if source == (0, 0):
        return position.play(f"{piece}*{target}")
    before = pieces_of(position.text).get(source, "?").upper()
    if piece not in (before, "+" + before):
        raise ValueError(f"{excerpt(line)} names a piece that is not there")
    return position.play(square_name(source) + target + ("" if piece == before else "+"))


def _parse(entry: Entry) -> Record:
    setup, position, result = Setup(), None, None
    for line in map(str.strip, entry.text.splitlines()):
        if line.startswith("P"):
            _place(setup, line)
        elif line in ("+", "-"):
            setup.turn = "+-".index(line)
            position = setup.position()
        elif line.startswith(("+", "-")) and position:
            position = _play(position, line)
        elif line.startswith("%") and position:
            result = _FOR_BLACK.get(line)
            if line in _FOR_THE_MOVER and not position.outcome:
                result = abs(position.turn - _FOR_THE_MOVER[line])
            break
    if position is None:
        raise ValueError("no line says which side moves first")
    return record_line(position, result)


CSA = RecordFormat(
    re.compile(r"(?m)^\s*P(?:I\b|I\d|1[-+ ]|[-+]\d\d[A-Z]{2})").search, _split, _parse
)
