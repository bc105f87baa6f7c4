"""What every client of an outside engine shares."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from oneply.engines.arena.player import RESIGN, Advice, Player
from oneply.engines.errors import IllegalMoveError, OptionError, PlayerError
from oneply.engines.game import Game, Position
from oneply.engines.options import Option
from oneply.protocols.clients.process import EngineProcess

LIMITS = (
    Option("depth", "integer", 0, "plies a move", 1, 1000),
    Option("nodes", "integer", 0, "nodes a move", 1, 10**12),
    Option("movetime", "integer", 0, "milliseconds a move", 1, 10**8),
    Option("lines", "integer", 1, "how many moves to score", 1, 1000),
    Option("history", "switch", True, "whether to send the moves so far, where there is a choice"),
    Option("timeout", "integer", 60, "seconds of silence that count as a hang", 1, 10**6),
)
DEFAULT_MOVETIME = 100


class Client(Player):
    games: ClassVar[tuple[str, ...]]
    farewell: ClassVar[str] = "quit"
    understood_limits: ClassVar[tuple[str, ...]] = ("depth", "nodes", "movetime")

    def __init__(self, game: Game, command: str, settings: Mapping[str, str]) -> None:
        """Settings that are not in LIMITS are the outside engine's own options."""
        if game.name not in self.games:
            raise OptionError(f"the protocol of {command} is for {' and '.join(self.games)}")
        self.name = command
        self.options = dict(settings)
        self.limits = {
            limit.name: int(limit.parse(self.options.pop(limit.name)))
            for limit in LIMITS
            if limit.name in self.options
        }
        self.lines = self.limits.pop("lines", 1)
        self.sends_history = bool(self.limits.pop("history", True))
        patience = self.limits.pop("timeout", 60) + self.limits.get("movetime", 0) / 1000
        for limit in self.limits.keys() - set(self.understood_limits):
            raise OptionError(f"this protocol has no {limit} limit; pass {command} its own flag")
        self.process = EngineProcess(command, patience)
        try:
            self.greet(game)
        except BaseException:
            self.close()
            raise

    @abstractmethod
    def greet(self, game: Game) -> None:
        """Shake hands, learn the engine's name and set its options."""

    @abstractmethod
    def ask(self, position: Position) -> Advice:
        """The engine's answer, not yet checked against the rules."""

    def ask_move(self, position: Position) -> Advice:
        """`ask`, which may leave out the scores to be quicker."""
        return self.ask(position)

    def _checked(self, ask: Callable[[Position], Advice], position: Position) -> Advice:
        if position.must_pass:
            return Advice(position.legal_moves[0])
        try:
            advice = ask(position)
            move = RESIGN if advice.move == RESIGN else position.read_move(advice.move)
        except IllegalMoveError as error:
            raise PlayerError(f"{self.name} played an {error}") from None
        except (ValueError, IndexError) as error:
            raise PlayerError(f"{self.name} gave an answer that makes no sense: {error}") from None
        return advice if move == advice.move else advice._replace(move=move)

    def move(self, position: Position) -> str:
        return self._checked(self.ask_move, position).move

    def think(self, position: Position) -> Advice:
        move, scores = self._checked(self.ask, position)
        # Fairy-Stockfish lists pawn-drop mates among its lines.
        legal = [move] if scores.keys() <= {move} - {RESIGN} else position.legal_moves
        return Advice(move, {move: scores[move] for move in legal if move in scores})

    def clock(self) -> float:
        return self.process.waited

    def kill(self) -> None:
        self.process.kill()

    def close(self) -> None:
        self.process.close(self.farewell)
