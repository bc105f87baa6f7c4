"""Lichess tables: games (SAN under `moves`, and `winner`) and puzzles (`FEN` and `Moves`)."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from oneply.engines.games import GAMES
from oneply.engines.records.format import Entry, RecordFormat, western
from oneply.engines.records.record import Label, Record, record_line

_MOST_LINES_A_ROW = 5
_SIDES = ("white", "black")
_RESULTS = {"white": 1.0, "draw": 0.5, "black": 0.0}


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [
            cell.strip()
            for cell in next(csv.reader([" ".join(line.splitlines())], delimiter=separator), [])
        ]
    except csv.Error as error:
        raise ValueError(error) from None


def _header(line: str) -> tuple[str, ...]:
    """The separator and then the column names; nothing if `line` is not the header."""
    for separator in ",;\t|" if re.search("(?i)moves", line) and len(line) < 2000 else "":
        names = [name.lower().replace(" ", "_") for name in _cells(line, separator)]
        if "moves" in names and ("winner" in names or "fen" in names):
            return (separator, *names)
    return ()


def _split(lines: Iterable[str]) -> Iterator[Entry]:
    header: tuple[str, ...] = ()
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        # A quoted cell may hold line breaks. A stray quote must not swallow the file.
        for _ in range(_MOST_LINES_A_ROW):
            if header and line.count('"') % 2:
                line += next(numbered, (0, '"'))[1]
        if names := _header(line):
            header = names
        elif header and line.strip(f' \t\r\n"{header[0]}'):
            yield Entry(number, line, header)


def _parse(entry: Entry) -> Record:
    separator, *names = entry.context
    row = dict(zip(names, _cells(entry.text, separator), strict=False))
    if not row.get("moves"):
        raise ValueError("the row has no moves")
    position = GAMES["chess"]().position(row.get("fen") or None).play_all(row["moves"].split())
    if "winner" in names:
        if row["winner"] and row["winner"].lower() not in _RESULTS:
            raise ValueError(f"the winner is {row['winner']!r}, not white, black or draw")
        return record_line(position, _RESULTS.get(row["winner"].lower())).played_by(
            (western(row.get(f"{side}_id", "")) for side in _SIDES),
            (row.get(f"{side}_rating") for side in _SIDES),
        )
    # A puzzle opens with the opponent's move; every second one after it is the solver's.
    solution = list(enumerate(position.line()[1]))[1::2]
    labels = tuple(Label(ply, move, {}) for ply, move in solution)
    return replace(record_line(position, labels=labels), is_problem=True)


LICHESS_CSV = RecordFormat(lambda head: any(map(_header, head.splitlines())), _split, _parse)
