"""What the JSON routes accept."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.options import OptionValue

MOST_MOVES = 2_000
SHIPPED = "shipped"

_Word = Annotated[str, Field(max_length=255)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    game: _Word


class Line(Message):
    rules: dict[_Word, OptionValue] = {}
    start: Annotated[str, Field(max_length=1_000)] | None = None
    moves: Annotated[list[_Word], Field(max_length=MOST_MOVES)] = []

    def position(self) -> Position:
        return GAMES[self.game](self.rules).position(self.start).play_all(self.moves)


class ViewRequest(Line):
    ply: Annotated[int, Field(ge=0)] | None = None


class NetRequest(Line):
    net: _Word = SHIPPED


class MoveRequest(NetRequest):
    level: int | None = None
    picker: _Word | None = None
    temperature: float | None = None
    multipv: int | None = None


class RecordRequest(Line):
    players: Annotated[list[_Word], Field(min_length=2, max_length=2)] = ["", ""]
    resigned: Annotated[int, Field(ge=0, le=1)] | None = None
    save_as: Annotated[str, Field(pattern=r"^[0-9][0-9-]{0,30}$")] | None = None


class ReadRequest(Message):
    rules: dict[_Word, OptionValue] = {}
    text: str
