"""What every client of an outside engine shares."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from oneply.engines.arena.player import RESIGN, Advice, Player, Reply
from oneply.engines.arena.time_control import MOVETIME, GameClock
from oneply.engines.errors import IllegalMoveError, OptionError, PlayerError
from oneply.engines.game import DECLARE_WIN, Game, Position
from oneply.engines.options import Option
from oneply.engines.scores import mate_score
from oneply.protocols.clients.launch import from_anywhere
from oneply.protocols.clients.process import EngineProcess

LIMITS = (
    Option("depth", "integer", 0, "plies a move", 1, 1000),
    Option("nodes", "integer", 0, "nodes a move", 1, 10**12),
    MOVETIME,
    Option("lines", "integer", 1, "how many moves to score", 1, 1000),
    Option("history", "switch", True, "whether to send the moves so far, where there is a choice"),
    Option("timeout", "integer", 60, "seconds of silence that count as a hang", 1, 10**6),
)
DEFAULT_MOVETIME = 100

Answer = TypeVar("Answer", Advice, Reply)


def milliseconds(seconds: float) -> int:
    """At least 1, since many engines take 0 for no limit."""
    return max(1, round(1000 * seconds))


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
        self._patience = self.limits.pop("timeout", 60) + self.limits.get("movetime", 0) / 1000
        for limit in self.limits.keys() - set(self.understood_limits):
            raise OptionError(f"this protocol has no {limit} limit; pass {command} its own flag")
        self.own_clock: GameClock | None = None
        self.process = EngineProcess(command, self._patience)
        if self.process.folder:
            self.options = {name: from_anywhere(value) for name, value in self.options.items()}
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

    def ask_reply(self, position: Position) -> Reply:
        """`ask`, which may be quicker for wanting only one score, and may give its depth."""
        return self.ask(position).reply

    def ask_move(self, position: Position) -> Reply:
        """`ask_reply`, which may leave out the score to be quicker still."""
        return self.ask_reply(position)

    @abstractmethod
    def tell_time(self, position: Position, own: GameClock, other: GameClock | None) -> None:
        """Do whatever comes before the request for a timed move."""

    def prepare(self, position: Position, own: GameClock, other: GameClock | None) -> None:
        self.own_clock = own
        self.tell_time(position, own, other)

    def _checked(self, ask: Callable[[Position], Answer], position: Position) -> Answer:
        if clock := self.own_clock:
            self.process.patience = clock.available + clock.margin
        try:
            answer = ask(position)
            move = RESIGN if answer.move == RESIGN else position.read_move(answer.move)
        except IllegalMoveError as error:
            raise PlayerError(f"{self.name} played an {error}") from None
        except (ValueError, IndexError) as error:
            raise PlayerError(f"{self.name} gave an answer that makes no sense: {error}") from None
        finally:
            self.process.patience = self._patience
        return answer if move == answer.move else answer._replace(move=move)

    def reply(self, position: Position) -> Reply:
        if position.must_pass:
            return Reply(position.legal_moves[0])
        return self._checked(self.ask_reply, position)

    def move(self, position: Position) -> str:
        if position.must_pass:
            return position.legal_moves[0]
        return self._checked(self.ask_move, position).move

    def think(self, position: Position) -> Advice:
        if position.must_pass:
            return Advice(position.legal_moves[0])
        move, scores, _ = self._checked(self.ask, position)
        if move == DECLARE_WIN:
            scores = {**scores, move: mate_score(1, winning=True)}
        if scores.keys() <= {move} - {RESIGN}:
            return Advice(move, scores)
        # Fairy-Stockfish lists pawn-drop mates among its lines.
        return Advice(move, {move: scores[move] for move in position.legal_moves if move in scores})

    def clock(self) -> float:
        return self.process.waited

    def kill(self) -> None:
        self.process.kill()

    def close(self) -> None:
        self.process.close(self.farewell)
