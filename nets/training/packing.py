"""From records to arrays of packed examples."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from oneply.engines.records.record import Record
from oneply.engines.records.selection import Selection, Split
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.encoder import Array, Packed
from oneply.nets.training.examples import examples_of

MOVE = np.dtype([("move", "<u2", 3), ("worth", "<f2")])


class Kind(NamedTuple):
    """What the examples of one table have in common."""

    cells: int
    extras: int
    part: str
    phase: int

    @property
    def row(self) -> np.dtype[Any]:
        boards = [("cells", "u1", (self.cells,)), ("extras", "u1", (self.extras,))]
        moves = [("first", "<i8"), ("count", "<u2")]
        return np.dtype([*boards, *moves, ("symmetric", "?"), ("chances", "<f2", (3,))])


class Table(NamedTuple):
    """Each row points into `moves`. A row with no value has three zeros for its chances."""

    kind: Kind
    rows: Array
    moves: Array


class Packing(NamedTuple):
    encoder: str
    selection: Selection = Selection()
    split: Split = Split()
    heads: str = "both"
    excluded: frozenset[bytes] = frozenset()
    """The `board_of` each position that must never be trained on."""


class Pack(NamedTuple):
    tables: list[Table]
    games: int
    rules: set[str]
    teachers: set[str]
    players: set[str]
    """The names that a filter on players found."""


def board_of(packed: Packed, encoder: str) -> bytes:
    """What two positions share when they differ only in the moves that led to them."""
    return packed.cells + (b"" if find_encoder(encoder).sees_history else packed.extras)


def pack_record(packing: Packing, whole: Record) -> Pack:
    if not (record := packing.selection.apply(whole)):
        return join_packs([])
    encoder, part = find_encoder(packing.encoder), packing.split.part_of(record)
    rows: dict[Kind, list[tuple[Any, ...]]] = defaultdict(list)
    moves: dict[Kind, list[Array]] = defaultdict(list)
    # A net of tokens learns the value of every child from its parent's example.
    children = not encoder.tokens or packing.heads == "value"
    for position, worth, chances in examples_of(
        record, random.Random(record.fingerprint), children
    ):
        worth = () if packing.heads == "value" else worth
        chances = None if packing.heads == "policy" else chances
        packed = encoder.pack(position)
        if not (worth or chances) or board_of(packed, packing.encoder) in packing.excluded:
            continue
        kind = Kind(len(packed.cells), len(packed.extras), part, position.phase)
        boards = np.frombuffer(packed.cells, np.uint8), np.frombuffer(packed.extras, np.uint8)
        rows[kind].append((*boards, 0, len(worth), packed.symmetric, chances or 0))
        moves[kind].append(listed := np.zeros(len(worth), MOVE))
        if worth:
            listed["move"], listed["worth"] = encoder.pack_moves(position), worth
    tables = [Table(x, np.array(rows[x], x.row), np.concatenate(moves[x])) for x in rows]
    chosen = packing.selection.sides(record) if packing.selection.players else []
    return Pack(
        tables,
        bool(tables),
        {json.dumps(record.first_position().game.rules)},
        {record.teacher} - {""},
        {record.players[side] for side in chosen},
    )


def join_packs(packs: Iterable[Pack]) -> Pack:
    """One table of each kind, its rows pointing at their moves."""
    by_kind: dict[Kind, list[Table]] = defaultdict(list)
    whole, games = Pack([], 0, set(), set(), set()), 0
    for pack in packs:
        games += pack.games
        for names, more in zip(whole[2:], pack[2:], strict=True):
            names.update(more)
        for table in pack.tables:
            by_kind[table.kind].append(table)
    for kind, tables in by_kind.items():
        rows = np.concatenate([table.rows for table in tables])
        rows["first"] = rows["count"].cumsum(dtype=np.int64) - rows["count"]
        whole.tables.append(Table(kind, rows, np.concatenate([table.moves for table in tables])))
    return whole._replace(games=games)
