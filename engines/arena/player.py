"""Anything that moves: our engine, an outside engine, a baseline."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, NamedTuple, Self

from oneply.engines.arena.time_control import GameClock
from oneply.engines.game import Position
from oneply.engines.options import Option

RESIGN = "resign"


class Reply(NamedTuple):
    move: str
    score: int | None = None
    depth: int | None = None


class Advice(NamedTuple):
    move: str
    """A legal move, or RESIGN."""
    scores: Mapping[str, int] = MappingProxyType({})
    """For the moves that the player scored, their worth to it on the game's scale."""
    policy: Mapping[str, float] | None = None
    """Each move's probability, from a net that has weighed its moves in no other way."""

    @property
    def reply(self) -> Reply:
        return Reply(self.move, self.scores.get(self.move))


class Player(ABC):
    name: str
    settings: ClassVar[tuple[Option, ...]] = ()
    """The keywords that a baseline's constructor takes, after the game."""

    @abstractmethod
    def new_game(self, seed: int) -> None:
        """Forget the last game. Whatever is random follows from `seed`."""

    @abstractmethod
    def think(self, position: Position) -> Advice:
        """Raises PlayerError if the player fails, or names a move that is not legal."""

    def think_many(self, positions: Sequence[Position]) -> Iterator[Advice]:
        """`think` for each, in order. A net does it in batches."""
        return map(self.think, positions)

    def reply(self, position: Position) -> Reply:
        """`think` with only the score of the move that is played, as a referee needs it."""
        return self.think(position).reply

    def move(self, position: Position) -> str:
        return self.reply(position).move

    def prepare(self, position: Position, own: GameClock, other: GameClock | None) -> None:  # noqa: B027
        """Comes before each move that is timed, and is not timed itself."""

    def clock(self) -> float:
        """Seconds, on a clock that runs during `think` only while the time is the player's own."""
        return time.perf_counter()

    def close(self) -> None:  # noqa: B027 - most players hold nothing
        """Release any process."""

    def kill(self) -> None:  # noqa: B027
        """End any process now. This may be called from any thread, or from a signal handler."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
