"""Crosses and rings."""

from oneply.engines.game import Position
from oneply.protocols.web.scenes.scene import Board, Piece, Scene, marks


class TicTacToeScene(Scene):
    title = "Tic-tac-toe"
    style = "hash"

    def pieces(self) -> dict[str, Piece]:
        return {"X": Piece("X", 0, "cross"), "O": Piece("O", 1, "ring")}

    def board(self, position: Position) -> Board:
        return Board("abc", "321", marks(position.text[:9]))
