"""Packed examples on disk, memory-mapped: a cache that can always be made again from records."""

import json
import random
import shutil
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from oneply.engines.arena.workers import run_jobs
from oneply.engines.atomic import write_atomically
from oneply.engines.records.reading import Complain, Unparsed, files_in, split_games
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.encoder import Array
from oneply.nets.training.examples import Example, examples_of

VERSION = 1
MOVE = np.dtype([("move", "<u2", 3), ("worth", "<f2")])
_GAMES_A_JOB = 100
_ONE_GAME_IN = 40

Shape = tuple[int, int, bool]
"""Cells, extras, and whether the examples are held out for validation."""


def _row(shape: Sequence[int]) -> np.dtype[Any]:
    boards = [("cells", "u1", (shape[0],)), ("extras", "u1", (shape[1],))]
    moves = [("first", "<i8"), ("count", "<u2")]
    return np.dtype([*boards, *moves, ("symmetric", "?"), ("chances", "<f2", (3,))])


class Table(NamedTuple):
    """Examples of one board size. Each row points into `moves`; no value is three zeros."""

    rows: Array
    moves: Array
    held_out: bool


class Source(NamedTuple):
    name: str
    tables: list[Table]
    rules: list[dict[str, Any]]
    teachers: list[str]


class Packing(NamedTuple):
    game: str
    encoder: str
    excluded: frozenset[bytes]
    """Packed positions that must never be trained on."""


class _Packed(NamedTuple):
    games: int
    tables: dict[Shape, tuple[Array, Array]]
    rules: set[str]
    teachers: set[str]
    complaints: list[str]


def _pack(job: tuple[Packing, list[Unparsed]]) -> _Packed:
    packing, games = job
    encoder = find_encoder(packing.encoder)
    done = _Packed(len(games), {}, set(), set(), [])
    rows: dict[Shape, list[tuple[Any, ...]]] = defaultdict(list)
    with_moves: dict[Shape, list[Example]] = defaultdict(list)
    for game in games:
        if not (record := game.parse(packing.game, done.complaints.append)):
            continue
        # From the moves, so that a game lands on one side of the split in every file that has it.
        identity = zlib.crc32(repr((record.start, record.moves)).encode())
        try:
            examples = list(examples_of(record, random.Random(identity)))
        except ValueError as error:
            game.skip(str(error), done.complaints.append)
            continue
        done.teachers.update([record.teacher] if record.teacher else [])
        done.rules.update(json.dumps(x.position.game.rules) for x in examples[:1])
        for example in examples:
            cells, extras, symmetric = encoder.pack(example.position)
            if cells + extras not in packing.excluded:
                shape = len(cells), len(extras), identity % _ONE_GAME_IN == 0
                boards = np.frombuffer(cells, np.uint8), np.frombuffer(extras, np.uint8)
                rows[shape].append(
                    (*boards, 0, len(example.worth), symmetric, example.chances or 0)
                )
                with_moves[shape] += [example] if example.worth else []
    for shape, fields in rows.items():
        table = np.array(fields, _row(shape))
        table["first"] = table["count"].cumsum(dtype=np.int64) - table["count"]
        moves = np.zeros(table["count"].sum(), MOVE)
        if examples := with_moves[shape]:
            moves["move"] = np.concatenate([encoder.pack_moves(x.position) for x in examples])
            moves["worth"] = np.concatenate([x.worth for x in examples])
        done.tables[shape] = table, moves
    return done


def _jobs(packing: Packing, games: Iterator[Unparsed]) -> Iterator[tuple[Packing, list[Unparsed]]]:
    while some := list(islice(games, _GAMES_A_JOB)):
        yield packing, some


def _file(folder: Path, shape: Sequence[int], part: str) -> Path:
    return folder / f"{shape[0]}-{shape[1]}-{int(shape[2])}.{part}"


def _write(folder: Path, packed: Iterator[_Packed], complain: Complain) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    moves_so_far: dict[Shape, int] = defaultdict(int)
    rules: set[str] = set()
    teachers: set[str] = set()
    for part in packed:
        for complaint in part.complaints:
            complain(complaint)
        rules |= part.rules
        teachers |= part.teachers
        for shape, (rows, moves) in part.tables.items():
            rows["first"] += moves_so_far[shape]
            moves_so_far[shape] += len(moves)
            for name, array in ("rows", rows), ("moves", moves):
                with _file(folder, shape, name).open("ab") as file:
                    file.write(array.tobytes())
    index = {
        "version": VERSION,
        "shapes": sorted(moves_so_far),
        "rules": [json.loads(text) for text in sorted(rules)],
        "teachers": sorted(teachers),
    }
    # Written last: a folder with no index is unfinished, and is made again.
    write_atomically(folder / "index.json", json.dumps(index).encode())


def _mapped(file: Path, dtype: np.dtype[Any]) -> Array:
    return np.asarray(np.memmap(file, dtype, "r")) if file.stat().st_size else np.zeros(0, dtype)


def load_source(
    path: Path,
    packing: Packing,
    cache: Path,
    executor: Executor | None,
    complain: Complain,
    advance: Callable[[int], object],
) -> Source:
    """The examples in a file or folder. `advance` is told of each lot of games that is packed."""
    files = [(str(x.resolve()), x.stat().st_size, x.stat().st_mtime_ns) for x in files_in(path)]
    identity = repr((VERSION, files, packing.encoder, sorted(packing.excluded)))
    folder = cache / sha256(identity.encode()).hexdigest()[:16]

    def packed() -> Iterator[_Packed]:
        for part in run_jobs(_pack, _jobs(packing, split_games([path], complain)), executor):
            advance(part.games)
            yield part

    if not (folder / "index.json").exists():
        _write(folder, packed(), complain)
    index = json.loads((folder / "index.json").read_bytes())
    tables = [
        Table(
            _mapped(_file(folder, x, "rows"), _row(x)),
            _mapped(_file(folder, x, "moves"), MOVE),
            x[2],
        )
        for x in index["shapes"]
    ]
    if all(table.held_out for table in tables):
        # So few games that none can be spared.
        tables = [table._replace(held_out=False) for table in tables]
    return Source(path.resolve().name, tables, index["rules"], index["teachers"])
