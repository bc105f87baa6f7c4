"""Players, and matches between them. A baseline is one file, registered here."""

from oneply.engines.arena.player import Player
from oneply.engines.registry import Registry

BASELINES = Registry[type[Player]](
    "baseline",
    __name__,
    {
        "random": "random_player:RandomPlayer",
        "greedy": "greedy_gomoku:GreedyGomokuPlayer",
        "alphabeta": "alphabeta:AlphaBetaPlayer",
        "mcts": "plain_mcts:MctsPlayer",
    },
)
