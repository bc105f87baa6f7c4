"""One file a game, registered here."""

from oneply.engines.game import Game
from oneply.engines.registry import Registry

GAMES = Registry[type[Game]](
    "game",
    __name__,
    {
        "chess": "chess:Chess",
        "shogi": "shogi:Shogi",
        "othello": "othello:Othello",
        "gomoku": "gomoku:Gomoku",
        "tictactoe": "tictactoe:TicTacToe",
    },
)
