"""What the encoders of tokens share: a game's gallery, compiled or plain, drawing a batch."""

import threading
from types import ModuleType

import numpy as np

from oneply.nets.encoders.compiled import native_module
from oneply.nets.encoders.encoder import Batch, Features


class Curator:
    def __init__(self, game: str, plain: ModuleType) -> None:
        self.gallery = (native_module(game) or plain).Gallery()
        self._width: int = plain.SLOTS + plain.NUMBERS
        self._move_numbers: int = plain.MOVE_NUMBERS
        self._in_use = threading.Lock()

    def expand(self, batch: Batch) -> Features:
        size = len(batch.cells)
        boards = np.empty((size, self._width), np.float32)
        after = np.empty((len(batch.moves), self._width + self._move_numbers), np.float32)
        moves, owners = (np.ascontiguousarray(x, np.int64) for x in (batch.moves, batch.owners))
        cells = np.hstack([batch.cells, batch.extras]) if batch.extras.size else batch.cells
        with self._in_use:
            self.gallery.hang(np.ascontiguousarray(cells), moves, owners, boards, after)
        return Features(np.zeros((size, 1, batch.side, batch.side), np.float32), boards, after)
