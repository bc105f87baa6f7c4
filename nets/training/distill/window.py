"""The replay window: the latest rounds' examples, in memory and in one file for each round."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from oneply.engines.errors import RecordError
from oneply.engines.files.atomic import write_atomically
from oneply.nets.encoder import Array
from oneply.nets.training.data.batches import Picks, random_picks
from oneply.nets.training.data.tables import PackedGames, Table, TableKind, join_packs

# A prime above any table's length, so that steps of this size visit each row once.
_STRIDE = 2_654_435_761
# Adding to a table copies it, so a longer one is left as it is.
_MOST_ROWS = 1 << 18


def _read_tables(file: Path) -> list[Table]:
    try:
        with np.load(file) as stored:
            arrays = [stored[f"arr_{index}"] for index in range(len(stored.files))]
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        raise RecordError(f"{file} is damaged; delete it to go on without it") from None
    return [
        Table(
            TableKind(rows["cells"].shape[1], rows["extras"].shape[1], "training", 0), rows, moves
        )
        for rows, moves in zip(arrays[::2], arrays[1::2], strict=True)
    ]


class ReplayWindow:
    def __init__(self, folder: Path, length: int, rounds_done: int, draws: Sequence[int]) -> None:
        self._folder = folder
        self._length = length
        files = {int(x.stem.removeprefix("round-")): x for x in folder.glob("round-*.npz")}
        kept = [number for number in sorted(files) if number <= rounds_done][-length:]
        self._rounds = {number: _read_tables(files[number]) for number in kept}
        self._full: list[Table] = []
        self._newest = join_packs([])
        self.draws = list(draws)
        """How many rows each of `tables` has given."""

    @property
    def tables(self) -> list[Table]:
        return [*chain(*self._rounds.values()), *self._full, *self._newest.tables]

    def picks(self, size: int, rng: np.random.Generator) -> Picks:
        """Without replacement, since a random draw would miss many rows and repeat others."""
        tables = self.tables
        sizes = [len(table.rows) for table in tables]
        self.draws += [0] * (len(tables) - len(self.draws))

        def draw(table: int, count: int) -> Array:
            self.draws[table] += int(count)
            return np.arange(self.draws[table] - count, self.draws[table]) * _STRIDE % sizes[table]

        return random_picks(tables, sizes, size, rng, draw)

    def add(self, pack: PackedGames) -> None:
        # Phases are not balanced here, and fewer tables make a batch quicker to draw.
        tables = [x._replace(kind=x.kind._replace(phase=0)) for x in pack.tables]
        if sum(len(x.rows) for x in self._newest.tables) > _MOST_ROWS:
            self._full, self._newest = self._full + self._newest.tables, join_packs([])
        self._newest = join_packs([self._newest, pack._replace(tables=tables)])

    def close_round(self, number: int) -> None:
        tables = self._rounds[number] = self._full + self._newest.tables
        self._full, self._newest = [], join_packs([])
        np.savez(content := BytesIO(), *(x for table in tables for x in (table.rows, table.moves)))
        write_atomically(self._file(number), content.getvalue())
        for old in sorted(self._rounds)[: -self._length]:
            del self.draws[: len(self._rounds.pop(old))]
            self._file(old).unlink()

    def _file(self, number: int) -> Path:
        return self._folder / f"round-{number:05d}.npz"
