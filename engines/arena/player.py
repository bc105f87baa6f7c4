"""Anything that moves: our engine, an outside engine, a baseline."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from oneply.engines.game import Position

RESIGN = "resign"


class Advice(NamedTuple):
    move: str
    """A legal move, or RESIGN."""
    scores: Mapping[str, int] = MappingProxyType({})
    """For the moves that the player scored, their worth to it on the game's scale."""


class Player(ABC):
    name: str

    @abstractmethod
    def new_game(self, seed: int) -> None:
        """Forget the last game. Whatever is random follows from `seed`."""

    @abstractmethod
    def think(self, position: Position) -> Advice:
        """Raises PlayerError if the player fails, or names a move that is not legal."""

    def close(self) -> None:  # noqa: B027 - most players hold nothing
        """Release any process."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
