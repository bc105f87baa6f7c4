"""From records to tables: numpy arrays of packed examples."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from oneply.engines.files.paths import without_folders
from oneply.engines.game import Position
from oneply.engines.records.record import Record
from oneply.engines.records.selection import Selection, Split
from oneply.nets.encoder import Array
from oneply.nets.encoders import find_encoder
from oneply.nets.packing.packer import Packed
from oneply.nets.training.data.examples import examples_of

MOVE = np.dtype([("move", "<u2", 3), ("worth", "<f2")])
SAMPLED_MOVE = np.dtype([*MOVE.descr, ("odds", "<f2")])
"""For a table that holds a sample of each position's moves: the chance that each had."""
GAME = np.dtype("<u4")


class TableKind(NamedTuple):
    """What the examples of one table have in common."""

    cells: int
    extras: int
    part: str
    phase: int

    @property
    def row(self) -> np.dtype[Any]:
        boards = [("cells", "u1", (self.cells,)), ("extras", "u1", (self.extras,))]
        moves = [("first", "<i8"), ("count", "<u2")]
        flags = [("symmetric", "?"), ("is_scored", "?")]
        return np.dtype([*boards, *moves, *flags, ("chances", "<f2", (3,))])


class Table(NamedTuple):
    """Each row points into `moves`. A row with no value has three zeros for its chances."""

    kind: TableKind
    rows: Array
    moves: Array
    games: Array = np.zeros(0, GAME)
    """For each row, the fingerprint of the game that it came from."""


class PackSettings(NamedTuple):
    encoder: str
    selection: Selection = Selection()
    split: Split = Split()
    heads: str = "both"
    excluded: frozenset[bytes] = frozenset()
    """The `board_of` each position that must never be trained on."""


class PackedGames(NamedTuple):
    tables: list[Table]
    games: int
    rules: set[str]
    teachers: set[str]
    players: set[str]
    """The names that a filter on players found."""


def board_of(packed: Packed, encoder: str) -> bytes:
    """What two positions share when they differ only in the moves that led to them."""
    return packed.cells + (b"" if find_encoder(encoder).sees_history else packed.extras)


def without_excluded(table: Table, packing: PackSettings) -> Table:
    if not packing.excluded:
        return table
    rows = table.rows
    boards = map(Packed, map(bytes, rows["cells"]), map(bytes, rows["extras"]))
    kept = np.array([board_of(x, packing.encoder) not in packing.excluded for x in boards], bool)
    return Table(table.kind, rows[kept], table.moves[kept.repeat(rows["count"])], table.games[kept])


def pack_record(
    packing: PackSettings,
    whole: Record,
    sample: Callable[[Position, Array], Array] = lambda _, moves: moves,
) -> PackedGames:
    """`sample` may thin out a position's moves."""
    if not (record := packing.selection.apply(whole)):
        return join_packs([])
    encoder, part = find_encoder(packing.encoder), packing.split.part_of(record)
    rows: dict[TableKind, list[tuple[Any, ...]]] = defaultdict(list)
    moves: dict[TableKind, list[Array]] = defaultdict(list)
    # An NNUE learns the value of every child from its parent's example.
    children = not encoder.is_nnue or packing.heads == "value"
    game = record.fingerprint
    for position, worth, chances, is_scored in examples_of(record, random.Random(game), children):
        worth = () if packing.heads == "value" else worth
        chances = None if packing.heads == "policy" else chances
        packed = encoder.pack(position)
        if not (worth or chances) or board_of(packed, packing.encoder) in packing.excluded:
            continue
        kind = TableKind(len(packed.cells), len(packed.extras), part, position.phase)
        boards = np.frombuffer(packed.cells, np.uint8), np.frombuffer(packed.extras, np.uint8)
        listed = np.zeros(len(worth), MOVE)
        if worth:
            listed["move"], listed["worth"] = encoder.pack_moves(position), worth
        moves[kind].append(listed := sample(position, listed))
        rows[kind].append((*boards, 0, len(listed), packed.symmetric, is_scored, chances or 0))
    tables = [
        Table(
            x, np.array(rows[x], x.row), np.concatenate(moves[x]), np.full(len(rows[x]), game, GAME)
        )
        for x in rows
    ]
    chosen = packing.selection.sides(record) if packing.selection.players else []
    return PackedGames(
        tables,
        bool(tables),
        {json.dumps(record.first_position().game.rules)},
        {without_folders(record.teacher)} - {""},
        {record.players[side] for side in chosen},
    )


def join_packs(packs: Iterable[PackedGames]) -> PackedGames:
    """One table of each kind, its rows pointing at their moves."""
    by_kind: dict[TableKind, list[Table]] = defaultdict(list)
    whole, games = PackedGames([], 0, set(), set(), set()), 0
    for pack in packs:
        games += pack.games
        for names, more in zip(whole[2:], pack[2:], strict=True):
            names.update(more)
        for table in pack.tables:
            by_kind[table.kind].append(table)
    for kind, tables in by_kind.items():
        rows, moves, origins = map(np.concatenate, zip(*(x[1:] for x in tables), strict=True))
        rows["first"] = rows["count"].cumsum(dtype=np.int64) - rows["count"]
        whole.tables.append(Table(kind, rows, moves, origins))
    return whole._replace(games=games)
