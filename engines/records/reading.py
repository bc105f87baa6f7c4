"""From paths to records: folders, text encodings, and the choice of format."""

import io
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from oneply.engines.errors import RecordError
from oneply.engines.limits import LARGEST_GAME, MOST_PLIES, TOO_MANY_PLIES
from oneply.engines.records import FORMATS
from oneply.engines.records.allowance import Allowance
from oneply.engines.records.archives import UNPACKING_ERRORS, Member, among, plain_name, unpack
from oneply.engines.records.format import BinaryFormat, Entry, RecordFormat
from oneply.engines.records.record import Record

Complain = Callable[[str], None]
"""Receives the file, line and cause of each thing that is skipped."""

_HEAD_LENGTH = 16_384
_SAMPLE = 20
_LINE_OVERHEAD = 32
_BYTE_ORDER_MARK = "\ufeff"


class Unparsed(NamedTuple):
    """One game as its file holds it."""

    file: str
    format: str
    entry: Entry

    def parse(self, game: str | None, complain: Complain) -> Record | None:
        """The record, if it is sound and, where `game` is given, of that game."""
        try:
            record = FORMATS[self.format].parse(self.entry)
            if len(record.moves) > MOST_PLIES:
                raise ValueError(TOO_MANY_PLIES)
            if game in (None, record.game):
                return record
            self.skip(f"it is {record.game}, not {game}", complain)
        except json.JSONDecodeError as error:
            self.skip(f"it is not one JSON object ({error.msg})", complain)
        except KeyError as missing:
            self.skip(f"{missing} is missing", complain)
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            self.skip(str(error), complain)
        return None

    def skip(self, cause: str, complain: Complain) -> None:
        complain(f"{self.file}:{self.entry.line}: {cause}")


def files_in(path: Path) -> list[Path]:
    """A file itself, or every file below a folder except hidden ones."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise RecordError(f"{path}: no such file or folder")
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    )


class _Lines:
    """A file's lines. No reader is handed more than LARGEST_GAME without finding a game in it."""

    def __init__(self, stream: io.BufferedReader, wide: bool) -> None:
        # Bytes that are not UTF-8 are kept as they are, for formats that know their own encoding.
        encoding, errors = ("utf-16", "replace") if wide else ("utf-8", "surrogateescape")
        self._text = io.TextIOWrapper(stream, encoding, errors)
        self._room = LARGEST_GAME

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(LARGEST_GAME):
            # Blank lines are slow to pass over, so each line counts for more than its length.
            self._room -= len(line) + _LINE_OVERHEAD
            if self._room < 0:
                raise RecordError(f"a game or a line is over {LARGEST_GAME >> 20} MiB")
            yield line.lstrip(_BYTE_ORDER_MARK).replace("\x1a", "")

    def counting(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            self._room = LARGEST_GAME
            yield entry


@cache
def _companions() -> frozenset[str]:
    formats = (FORMATS[name] for name in FORMATS)
    return frozenset(x for one in formats if isinstance(one, BinaryFormat) for x in one.companions)


def without_companions(paths: Iterable[Path]) -> list[Path]:
    """Leave out files such as `target_value.txt`, which are read with the file beside them."""
    paths = list(paths)
    return [path for path in paths if plain_name(path.name) not in _companions()] or paths


def _split_file(member: Member) -> Iterator[Unparsed]:
    file, stream, beside = member
    if plain_name(file) in _companions():
        return iter(())
    start = stream.peek(_HEAD_LENGTH)
    wide = start[:2] in (b"\xff\xfe", b"\xfe\xff")
    if b"\0" in start:
        for name in FORMATS:
            if isinstance(binary := FORMATS[name], BinaryFormat) and binary.recognises(start):
                return (Unparsed(file, name, entry) for entry in binary.split(stream, beside))
    lines, head, length = _Lines(stream, wide), [], 0
    for line in lines:
        head.append(line)
        if (length := length + len(line)) > _HEAD_LENGTH:
            break
    text = "".join(head)[:_HEAD_LENGTH]
    for name in FORMATS:
        if isinstance(plain := FORMATS[name], RecordFormat) and plain.recognises(text):
            entries = lines.counting(plain.split(chain(head, lines)))
            return (Unparsed(file, name, entry) for entry in entries)
    known = ", ".join(FORMATS)
    raise RecordError(f"not in a known format ({known})" if text.strip() else "it is empty")


def split_text(name: str, text: str) -> Iterator[Unparsed]:
    """The games of a text that was pasted."""
    content = io.BytesIO(text.encode(errors="replace"))
    return _split_file(Member(name, io.BufferedReader(content), lambda _: None))


def _split_container(file: Path, complain: Complain) -> Iterator[Unparsed]:
    try:
        allowance = Allowance(file.stat().st_size)
        beside = among(file.parent.iterdir, str, lambda x: x.open("rb"), file.parent, allowance)
        with file.open("rb") as stream:
            for member in unpack(str(file), stream, beside, allowance):
                try:
                    yield from _split_file(member)
                except RecordError as error:
                    complain(f"{member.name}: {error}")
                    if allowance.is_spent:
                        return
    except (RecordError, *UNPACKING_ERRORS) as error:
        complain(f"{file}: {str(error) or 'it is damaged'}")


def split_games(paths: Iterable[Path], complain: Complain) -> Iterator[Unparsed]:
    """Every game under `paths`. A bad file is skipped, but a path with no game is an error."""
    for path, files in [(path, files_in(path)) for path in without_companions(paths)]:
        faults: list[str] = []
        found = False
        for file in files:
            for game in _split_container(file, faults.append):
                found = True
                yield game
        for fault in faults if found else faults[:-1]:
            complain(fault)
        if not found:
            raise RecordError(faults[-1] if faults else f"{path} holds no games")


def game_in(paths: Iterable[Path]) -> str:
    """The game that most of the first records are of."""
    faults: list[str] = []
    records = filter(
        None, (x.parse(None, faults.append) for x in split_games(paths, faults.append))
    )
    for game, _ in Counter(x.game for x in islice(records, _SAMPLE)).most_common(1):
        return game
    raise RecordError(f"no game can be read: {faults[0]}")


def read_records(game: str, paths: Iterable[Path], complain: Complain) -> Iterator[Record]:
    for unparsed in split_games(paths, complain):
        if record := unparsed.parse(game, complain):
            yield record
