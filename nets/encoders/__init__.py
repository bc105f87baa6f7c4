"""One file a game, registered here as GAME-VERSION. A released version is kept for good."""

from functools import cache

from oneply.engines.errors import ModelError
from oneply.engines.registry import Registry
from oneply.nets.encoders.encoder import Encoder

ENCODERS = Registry[type[Encoder]](
    "encoder",
    __name__,
    {
        "chess-1": "chess:ChessEncoder",
        "shogi-1": "shogi:ShogiEncoder",
        "othello-1": "othello:OthelloEncoder",
        "gomoku-1": "gomoku:GomokuEncoder",
    },
)


def newest_encoder(game: str) -> str:
    return [name for name in ENCODERS if name.rpartition("-")[0] == game][-1]


@cache
def find_encoder(name: str) -> Encoder:
    if name not in ENCODERS:
        raise ModelError(f"its encoder, {name}, needs a newer oneply")
    return ENCODERS[name]()
