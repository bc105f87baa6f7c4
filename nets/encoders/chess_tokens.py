"""Chess as tokens. A move's row starts with the very row of the position that it leads to."""

import threading

import numpy as np

from oneply.nets.encoders.chess import ChessEncoder
from oneply.nets.encoders.compiled import chess_gallery, native_module
from oneply.nets.encoders.compiled.chess_gallery import MOVE_NUMBERS
from oneply.nets.encoders.compiled.chess_portrait import NUMBERS, SLOTS, VOCABULARY
from oneply.nets.encoders.encoder import Batch, Features, Tokens

_GALLERY = (native_module() or chess_gallery).Gallery()
_GALLERY_IN_USE = threading.Lock()


class ChessTokensEncoder(ChessEncoder):
    # The tokens are already the same in a mirror.
    symmetries = 1
    tokens = Tokens(SLOTS, VOCABULARY)

    def expand(self, batch: Batch) -> Features:
        size = len(batch.cells)
        boards = np.empty((size, SLOTS + NUMBERS), np.float32)
        after = np.empty((len(batch.moves), SLOTS + NUMBERS + MOVE_NUMBERS), np.float32)
        moves, owners = (np.ascontiguousarray(x, np.int64) for x in (batch.moves, batch.owners))
        with _GALLERY_IN_USE:
            _GALLERY.hang(np.ascontiguousarray(batch.cells), moves, owners, boards, after)
        return Features(np.zeros((size, 1, 8, 8), np.float32), boards, after)
