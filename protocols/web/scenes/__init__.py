"""One file a game, registered here: what the page draws, and which gestures make which moves."""

from oneply.engines.registry import Registry
from oneply.protocols.web.scenes.scene import Scene

SCENES = Registry[type[Scene]](
    "game",
    __name__,
    {
        "chess": "chess:ChessScene",
        "shogi": "shogi:ShogiScene",
        "othello": "othello:OthelloScene",
        "gomoku": "gomoku:GomokuScene",
        "tictactoe": "tictactoe:TicTacToeScene",
    },
)
