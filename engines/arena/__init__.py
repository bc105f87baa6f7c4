"""Players, and matches between them. A baseline is one file, registered here."""

from collections.abc import Callable

from oneply.engines.arena.player import Player
from oneply.engines.game import Game
from oneply.engines.registry import Registry

BASELINES = Registry[Callable[[Game], Player]](
    "baseline",
    __name__,
    {"random": "random_player:RandomPlayer", "greedy": "greedy_gomoku:GreedyGomokuPlayer"},
)
