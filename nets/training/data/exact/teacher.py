"""What the exact teachers share."""

from collections.abc import Callable
from typing import ClassVar

from oneply.engines.arena.player import Player
from oneply.engines.game import Position


class ExactTeacher(Player):
    """It leaves to another teacher whatever it cannot prove."""

    has_tables: ClassVar[bool] = False
    """Whether there are positions that it `knows`."""

    def __init__(self, open_teacher: Callable[[], Player]) -> None:
        self.teacher = open_teacher()
        self.name = self.teacher.name

    def knows(self, position: Position) -> bool:
        """Whether it needs no other teacher for a game from here."""
        return False

    def new_game(self, seed: int) -> None:
        self.teacher.new_game(seed)

    def close(self) -> None:
        self.teacher.close()

    def kill(self) -> None:
        self.teacher.kill()
