"""Chess games in PGN: where each one starts and ends."""

import re
from collections.abc import Iterable, Iterator

from oneply.engines.records.format import Entry, RecordFormat, Writer, western
from oneply.engines.records.record import Record

_TAG = re.compile(r'\s*\[\w+\s+"')
# The second form is for files that do not escape their quotes and backslashes.
_WHOLE_TAG = re.compile(r'[^[]*+(\[\w+\s+"(?:(?:[^"\\]|\\.)*+|.*?)"\s*\])')
_LAST_TOKEN = re.compile(r"(?:^|\s)(?:1-0|0-1|1/2-1/2|\*)\s*$")
_COMMENT = re.compile(r"\{[^}]*(?:\}|$)|;.*")


def _recognises(head: str) -> object:
    return re.search(r'(?m)^[^\S\n]*(?:\[\w+\s+".*"\s*\]|1\.\s*(?:[a-h][34]|N[acfh]3)\b)', head)


def split_pgn(lines: Iterable[str]) -> Iterator[Entry]:
    game: list[str] = []
    first_line, in_moves, in_comment, ended = 0, False, False, False
    for number, line in enumerate(lines, 1):
        # Blank lines go, because python-chess would end the game at one.
        if not line.strip() or line.startswith("%"):
            continue
        is_tag = _TAG.match(line) and (not in_comment or line.startswith("[Event "))
        if (is_tag and in_moves) or (ended and re.match(r"\s*1\.", line)):
            yield Entry(first_line, "".join(game))
            game, in_moves, in_comment, ended = [], False, False, False
        if not game:
            if not is_tag and not re.match(r"\s*(?:1\.|\{)", line):
                continue
            first_line = number
        if is_tag:
            end = 0
            while tag := _WHOLE_TAG.match(line, end):
                game.append(f"{tag[1]}\n")
                end = tag.end()
            line = line[end:] if end else ""
        if line.strip():
            game.append(line)
            in_moves = True
            text = "{" + line if in_comment else line
            comments = _COMMENT.findall(text.rstrip("\n"))
            in_comment = bool(comments) and comments[-1][0] == "{" and comments[-1][-1] != "}"
            ended = bool(_LAST_TOKEN.search(_COMMENT.sub(" ", text)))
    if game:
        yield Entry(first_line, "".join(game))


def _parse(entry: Entry) -> Record:
    # Here, so that a user of another game never waits for python-chess.
    from oneply.engines.records.pgn_game import read_game

    return read_game(western(entry.text))


def _write(record: Record, reason: str) -> str:
    from oneply.engines.records.pgn_game import write_game

    return write_game(record, reason)


PGN = RecordFormat(_recognises, split_pgn, _parse, Writer(".pgn", _write))
