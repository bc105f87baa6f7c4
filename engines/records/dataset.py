"""Our own dataset: a folder of gzipped shards, each a header line and then a record a line."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from oneply.engines.atomic import write_atomically
from oneply.engines.errors import RecordError
from oneply.engines.records.format import Entry, RecordFormat
from oneply.engines.records.record import Label, Record

FORMAT = "oneply-dataset"
VERSION = 1


def write_shard(path: Path, game: str, teacher: str, records: Iterable[Record]) -> None:
    header = {"format": FORMAT, "version": VERSION, "game": game, "teacher": teacher}
    rows = (
        {
            "start": record.start,
            "rules": dict(record.rules),
            "moves": record.moves,
            "result": record.result,
            "labels": [
                {"ply": label.ply, "move": label.move, "scores": dict(label.scores)}
                for label in record.labels
            ],
        }
        for record in records
    )
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in (header, *rows))
    write_atomically(path, gzip.compress(text.encode(), compresslevel=5, mtime=0))


def _split(lines: Iterable[str]) -> Iterator[Entry]:
    context: tuple[str, ...] = ()
    for number, line in enumerate(lines, 1):
        if context and line.strip():
            yield Entry(number, line, context)
        elif line.strip():
            try:
                header = json.loads(line)
                context, version = (str(header["game"]), str(header["teacher"])), header["version"]
            except (ValueError, KeyError):
                raise RecordError("the dataset's header is damaged") from None
            if version != VERSION:
                raise RecordError(f"dataset format {version} needs a newer oneply")


def _parse(entry: Entry) -> Record:
    row = json.loads(entry.text)
    moves = tuple(map(str, row["moves"]))
    labels = tuple(
        Label(int(x["ply"]), str(x["move"]), {move: int(s) for move, s in x["scores"].items()})
        for x in row["labels"]
    )
    if not all(0 <= label.ply <= len(moves) for label in labels):
        raise ValueError("a label lies outside the game")
    if row["result"] not in (None, 0, 0.5, 1):
        raise ValueError("the result is not 1, 0.5 or 0")
    start = None if row["start"] is None else str(row["start"])
    game, teacher = entry.context
    return Record(game, moves, start, dict(row["rules"]), row["result"], labels, teacher)


DATASET = RecordFormat(
    lambda head: f'"{FORMAT}"' in head.lstrip().partition("\n")[0], _split, _parse
)
