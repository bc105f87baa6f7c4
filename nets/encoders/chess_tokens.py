"""Chess as tokens. A move's row starts with the very row of the position that it leads to."""

from oneply.nets.encoders.chess import ChessEncoder
from oneply.nets.encoders.compiled import chess_gallery
from oneply.nets.encoders.compiled.chess_families import VOCABULARY
from oneply.nets.encoders.compiled.chess_portrait import SLOTS
from oneply.nets.encoders.encoder import Batch, Features, Tokens
from oneply.nets.encoders.galleries import Curator


class ChessTokensEncoder(ChessEncoder):
    # The tokens are already the same in a mirror.
    symmetries = 1
    tokens = Tokens(SLOTS, VOCABULARY)
    curator = Curator("chess", chess_gallery)

    def expand(self, batch: Batch) -> Features:
        return self.curator.expand(batch)
