"""The core's feature sets as encoders, so that training reads the features that play does."""

import ctypes
import threading

import numpy as np

from oneply.engines.errors import RecordError
from oneply.nets.core.library import BAD_SIZE, SparseRows, core, feature_sets
from oneply.nets.encoder import Array, Encoder, NnueInputs, PackedBatch
from oneply.nets.packing import packer_of

# Room for a usual batch, which is doubled until the batch fits.
_ENTRIES_A_ROW, _SPARE_ENTRIES = 64, 4096


def sparse_rows(indices: Array, counts: Array, offsets: Array, rows: Array) -> SparseRows:
    """The core's view of these arrays, which must outlive it."""
    addresses = (array.ctypes.data for array in (indices, counts, offsets, rows))
    return SparseRows(*addresses, len(offsets) - 1, len(indices))


def _room_for(rows: int, entries: int) -> list[Array]:
    shapes = (
        (entries, np.int32),
        (entries, np.float32),
        (2 * rows + 2, np.int32),
        ((rows, 2), np.int32),
    )
    return [np.empty(shape, kind) for shape, kind in shapes]


def _filled(arrays: list[Array], bags: int) -> tuple[Array, Array, Array, Array]:
    indices, counts, offsets, rows = arrays
    return indices[: offsets[bags]], counts[: offsets[bags]], offsets[: bags + 1], rows


class _Extractor(threading.local):
    def __init__(self, features: int) -> None:
        self._memory = ctypes.create_string_buffer(core().oneply_extractor_size(features))
        self.address = core().oneply_extractor_init(self._memory, features)


class NnueEncoder(Encoder):
    """The features are already the same under a game's symmetries, so it needs none."""

    is_nnue = True
    fixed_side = None

    def __init__(self, name: str) -> None:
        self._name = name
        self.packer = packer_of(name)
        self.features = feature_sets()[name]
        self._extractor = _Extractor(self.features.address)
        self._entries_a_row = _ENTRIES_A_ROW

    def __reduce__(self) -> tuple[type["NnueEncoder"], tuple[str]]:
        return type(self), (self._name,)

    def inputs(self, batch: PackedBatch) -> NnueInputs:
        boards = np.ascontiguousarray(np.hstack([batch.cells, batch.extras]), np.uint8)
        moves, count = np.ascontiguousarray(batch.moves, np.uint16), len(boards)
        first = np.bincount(batch.owners + 1, minlength=count + 1).cumsum(dtype=np.int32)
        rows = count + len(moves)
        dense = np.empty((rows, self.features.dense), np.float32)
        move_dense = np.empty((len(moves), self.features.move_dense), np.float32)
        if first[0] or len(first) != count + 1 or first[-1] != len(moves):
            raise ValueError("every move must belong to one of the batch's positions")
        entries_a_row = self._entries_a_row
        while True:
            arrays = [_room_for(x, x * entries_a_row + _SPARE_ENTRIES) for x in (rows, len(moves))]
            sparse, move_sparse = (sparse_rows(*x) for x in arrays)
            given = boards.ctypes.data, boards.shape[1], count, moves.ctypes.data, first.ctypes.data
            wanted = (
                ctypes.byref(sparse),
                dense.ctypes.data,
                ctypes.byref(move_sparse),
                move_dense.ctypes.data,
            )
            status = core().oneply_extract(self._extractor.address, *given, *wanted)
            if status != BAD_SIZE:
                break
            self._entries_a_row = entries_a_row = 2 * entries_a_row
        if status:
            raise RecordError("an example's board or move is damaged")
        of_boards, of_moves = _filled(arrays[0], sparse.bags), _filled(arrays[1], move_sparse.bags)
        return NnueInputs(*of_boards, dense, *of_moves, move_dense, batch.owners.astype(np.int64))
