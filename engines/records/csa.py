"""Shogi games in the CSA format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from oneply.engines.errors import excerpt
from oneply.engines.game import Position
from oneply.engines.games.shogi import DECLARE_WIN, IN_A_SET, START
from oneply.engines.records.format import Entry, RecordFormat, Writer
from oneply.engines.records.record import Record, for_side_0, record_line
from oneply.engines.records.shogi_setup import Setup, for_side, japanese, pieces_of, square_name

_PIECES = {"FU": "P", "KY": "L", "KE": "N", "GI": "S", "KI": "G", "KA": "B", "HI": "R", "OU": "K"}
_PIECES |= {"TO": "+P", "NY": "+L", "NK": "+N", "NG": "+S", "UM": "+B", "RY": "+R"}
_PLACED = re.compile(r"(\d)(\d)([A-Z]{2})")
_MOVE = re.compile(r"([-+])(\d)(\d)(\d)(\d)([A-Z]{2})")
_NAME = re.compile(r"(?m)^N([-+])(.*)")
_RATING = re.compile(r"(?m)^'(black|white)_rate:.*:([\d.]+)$")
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
        first_line = first_line if game else number
        if line.startswith(("P", "+", "-", "%")):
            has_turn |= line[0] in "+-"
            game += line.split(",")
        elif _RATING.match(line) or (not has_turn and _NAME.match(line)):
            game.append(japanese(line))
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
                rest = Counter(IN_A_SET)
                for piece, count in (Counter(setup.pieces.values()) + setup.hands).items():
                    rest -= Counter({piece[-1].lower(): count})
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
                result = for_side_0(_FOR_THE_MOVER[line], position)
            break
    if position is None:
        raise ValueError("no line says which side moves first")
    names, ratings = dict(_NAME.findall(entry.text)), dict(_RATING.findall(entry.text))
    record = record_line(position, result)
    return record.played_by(map(names.get, "+-"), map(ratings.get, ("black", "white")))


def _write(record: Record, reason: str) -> str:
    from oneply.engines.games.shogi_position import ShogiPosition

    positions = [x for x in record.positions() if x.last_move != DECLARE_WIN]
    start, last = positions[0], positions[-1]
    assert isinstance(start, ShogiPosition)
    lines = ["V2.2", *(f"N{sign}{x}" for sign, x in zip("+-", record.players, strict=True))]
    lines += start.board().csa_pos().splitlines() if record.start else ["PI", "+"]
    names = {piece: name for name, piece in _PIECES.items()}
    for move, after in zip(record.moves, positions[1:], strict=False):
        source = "00" if move[1] == "*" else f"{move[0]}{ord(move[1]) - ord('a') + 1}"
        file, rank = int(move[2]), ord(move[3]) - ord("a") + 1
        piece = names[pieces_of(after.text)[file, rank].upper()]
        lines.append(f"{'-+'[after.turn]}{source}{file}{rank}{piece}")
    if record.result is None or record.result == 0.5:
        ending = (
            "%SENNICHITE" if last.repetitions >= 3 else "%HIKIWAKE" if record.result else "%CHUDAN"
        )
    elif last.repetitions >= 3:
        ending = "%-ILLEGAL_ACTION" if record.result else "%+ILLEGAL_ACTION"
    else:
        ending = "%KACHI" if for_side_0(record.result, last) else "%TORYO"
    return "\n".join([*lines, ending, f"'{reason}", "/\n"])


CSA = RecordFormat(
    re.compile(r"(?m)^[^\S\n]*P(?:I\b|I\d|1[-+ ]|[-+]\d\d[A-Z]{2})").search,
    _split,
    _parse,
    Writer(".csa", _write),
)
