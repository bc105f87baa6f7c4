"""Shogi as tokens. A move's row starts with the very row of the position that it leads to."""

from oneply.nets.encoders.compiled import shogi_gallery
from oneply.nets.encoders.compiled.shogi_portrait import SLOTS, VOCABULARY
from oneply.nets.encoders.encoder import Batch, Features, Tokens
from oneply.nets.encoders.galleries import Curator
from oneply.nets.encoders.shogi import ShogiEncoder


class ShogiTokensEncoder(ShogiEncoder):
    tokens = Tokens(SLOTS, VOCABULARY)
    move_tokens = Tokens(shogi_gallery.MOVE_SLOTS, shogi_gallery.MOVE_VOCABULARY)
    curator = Curator("shogi", shogi_gallery)

    def expand(self, batch: Batch) -> Features:
        return self.curator.expand(batch)
