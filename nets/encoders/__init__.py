"""One file an encoding, registered here as GAME-VERSION or GAME-STYLE-VERSION.

A released version is kept for good. NAME+N is that encoder with the last N moves as well.
"""

from functools import cache

from oneply.engines.errors import ModelError
from oneply.engines.registry import Registry
from oneply.nets.encoders.encoder import Encoder

ENCODERS = Registry[type[Encoder]](
    "encoder",
    __name__,
    {
        "chess-1": "chess:ChessEncoder",
        "chess-codes-1": "chess_plain:ChessCodesEncoder",
        "chess-planes-1": "chess_plain:ChessPlanesEncoder",
        "chess-tokens-1": "chess_tokens:ChessTokensEncoder",
        "shogi-1": "shogi:ShogiEncoder",
        "shogi-planes-1": "shogi_plain:ShogiPlanesEncoder",
        "shogi-tokens-1": "shogi_tokens:ShogiTokensEncoder",
        "othello-1": "othello:OthelloEncoder",
        "othello-discs-1": "othello_plain:OthelloDiscsEncoder",
        "othello-tokens-1": "othello_tokens:OthelloTokensEncoder",
        "gomoku-1": "gomoku:GomokuEncoder",
        "gomoku-stones-1": "gomoku_plain:GomokuStonesEncoder",
        "tictactoe-1": "tictactoe:TicTacToeEncoder",
    },
)
LONGEST_HISTORY = 16


def encoders_of(game: str) -> list[str]:
    return [name for name in ENCODERS if name.partition("-")[0] == game]


def newest_encoder(game: str, kind: str | None = None) -> str:
    """One whose style is the first word of the kind of net, or else the game's fullest."""
    newest = {name.rpartition("-")[0]: name for name in encoders_of(game)}
    return newest.get(f"{game}-{str(kind).partition('-')[0]}", newest[game])


@cache
def find_encoder(name: str) -> Encoder:
    base, plus, plies = name.partition("+")
    if base not in ENCODERS or (plus and plies not in map(str, range(1, LONGEST_HISTORY + 1))):
        raise ModelError(f"its encoder, {name}, needs a newer oneply")
    if plus and ENCODERS[base].tokens:
        raise ModelError(f"the encoder {base} has no planes to show past moves on")
    if plus:
        from oneply.nets.encoders.history import WithHistory

        return WithHistory(ENCODERS[base](), int(plies))
    return ENCODERS[base]()
