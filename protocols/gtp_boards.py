"""What GTP needs to know of each game that it serves."""

from abc import ABC, abstractmethod

from oneply.engines.game import Game, Outcome, Position
from oneply.engines.games.gomoku import GomokuPosition
from oneply.engines.games.othello import OthelloPosition


class GtpBoard(ABC):
    names: tuple[str, ...]
    """The game's name in `list_games`, then the others that `set_game` accepts."""

    @abstractmethod
    def size(self, game: Game) -> int: ...

    @abstractmethod
    def marks(self, position: Position) -> list[str]:
        """The board as rows of X, O and dots, the row with the highest number first."""

    @abstractmethod
    def final_score(self, position: Position) -> str: ...

    def with_turn(self, position: Position, side: int) -> Position | None:
        """The same board with `side` to move, if the game allows a move out of turn."""
        return None


def _winner(outcome: Outcome | None) -> str:
    return "0" if outcome is None or outcome.winner is None else "BW"[outcome.winner] + "+"


class OthelloBoard(GtpBoard):
    names = ("Othello", "Reversi")

    def size(self, game: Game) -> int:
        return 8

    def marks(self, position: Position) -> list[str]:
        assert isinstance(position, OthelloPosition)
        cells = position.cells.replace("-", ".")
        return [cells[row : row + 8] for row in range(56, -1, -8)]

    def final_score(self, position: Position) -> str:
        assert isinstance(position, OthelloPosition)
        # Until the game is over, the empty squares are nobody's.
        black, white = position.score if position.outcome else map(int.bit_count, position.discs)
        return "0" if black == white else f"{'BW'[white > black]}+{abs(black - white)}"


class GomokuBoard(GtpBoard):
    names = ("Gomoku",)

    def size(self, game: Game) -> int:
        return int(game.rules["Size"])

    def marks(self, position: Position) -> list[str]:
        assert isinstance(position, GomokuPosition)
        return position.rows

    def final_score(self, position: Position) -> str:
        winner = _winner(position.outcome)
        return winner if winner == "0" else winner + "1"

    def with_turn(self, position: Position, side: int) -> Position:
        return position.game.position(f"{position.text[:-1]}{'XO'[side]}")


BOARDS: dict[str, GtpBoard] = {"othello": OthelloBoard(), "gomoku": GomokuBoard()}
