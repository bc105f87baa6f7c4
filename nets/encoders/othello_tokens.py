"""Othello as tokens. A move's row starts with the very row of the position that it leads to."""

from oneply.nets.encoders.compiled import othello_gallery
from oneply.nets.encoders.compiled.othello_portrait import SLOTS, VOCABULARY
from oneply.nets.encoders.encoder import Batch, Features, Tokens
from oneply.nets.encoders.galleries import Curator
from oneply.nets.encoders.othello import OthelloEncoder


class OthelloTokensEncoder(OthelloEncoder):
    # The tokens are already the same under every symmetry.
    symmetries = 1
    tokens = Tokens(SLOTS, VOCABULARY)
    curator = Curator("othello", othello_gallery)

    def expand(self, batch: Batch) -> Features:
        return self.curator.expand(batch)
