"""A protocol as a state machine: a line in, lines out, and no I/O.

Whatever the line, `handle` returns. Where the protocol owes an answer it gives one, and after a
refused position it never plays from the one before.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from oneply.engines.engine import Engine
from oneply.engines.errors import OneplyError

NAME = "oneply"
AUTHOR = "the oneply developers"


def explain(error: Exception) -> str:
    """One line for the user. Even our own bug must not end a tournament game."""
    text = str(error) if isinstance(error, OneplyError) else f"internal error: {error!r}"
    return " ".join(text.split())


def seconds(milliseconds: str) -> float | None:
    """None for what is no number: a move is owed whatever the clock says."""
    try:
        return float(milliseconds) / 1000
    except ValueError:
        return None


class Session(ABC):
    fallback_encoding: ClassVar[str | None] = None
    """For lines that are not UTF-8; None is the system's own."""
    line_ends: ClassVar[bytes] = b"\n"
    """Any one of these ends a line."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.closed = False

    @abstractmethod
    def handle(self, line: str) -> list[str]: ...

    @abstractmethod
    def notice(self, text: str) -> list[str]:
        """Lines that tell the user something unasked; none if the protocol has no way to."""

    def refuse(self, replies: list[str], cause: str) -> list[str]:
        """The replies to a command that turned out to have failed."""
        return self.notice(cause) + replies
