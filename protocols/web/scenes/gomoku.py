"""Stones on points, and the points that renju forbids."""

from types import MappingProxyType

from oneply.engines.game import Position
from oneply.engines.games.gomoku import BLACK, COLUMNS, GomokuPosition
from oneply.engines.games.gomoku_lines import LARGEST_SIZE
from oneply.protocols.web.scenes.scene import Board, Piece, Scene, marks


class GomokuScene(Scene):
    title = "Gomoku"
    style = "points"
    settings = MappingProxyType(
        {"Size": range(5, LARGEST_SIZE + 1), "Rule": ("freestyle", "standard", "renju")}
    )

    def pieces(self) -> dict[str, Piece]:
        return {"X": Piece("black stone", 0, "stone"), "O": Piece("white stone", 1, "stone")}

    def board(self, position: Position) -> Board:
        assert isinstance(position, GomokuPosition)
        size = position.game.size
        applies = position.turn == BLACK and not position.outcome
        return Board(
            COLUMNS[:size],
            [str(rank) for rank in range(size, 0, -1)],
            marks("".join(position.rows)),
            forbidden=position.names(position.forbidden) if applies else (),
        )
