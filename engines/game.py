"""The rules interface. Positions are immutable, and moves are text in the game's notation."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple, Self

from oneply.engines.errors import (
    IllegalMoveError,
    InvalidPositionError,
    OptionError,
    excerpt,
    type_of,
)
from oneply.engines.limits import MOST_PLIES, TOO_MANY_PLIES
from oneply.engines.options import Option, OptionValue, fold
from oneply.engines.scores import DRAW, LOSS, WIN, ScoreScale, Wdl

PASS = "pass"
DECLARE_WIN = "win"
"""Shogi's entering-king declaration. It is a legal move exactly when it wins."""
PHASES = ("opening", "middlegame", "ending")


class Outcome(NamedTuple):
    winner: int | None
    """0 for the side that opens an even game, 1 for the other, None for a draw."""
    reason: str

    def chances(self, side: int) -> Wdl:
        return DRAW if self.winner is None else WIN if self.winner == side else LOSS


class Position(ABC):
    """A position and the line that led to it.

    Two are equal if their rules and `text` are, so a cache of what depends on the line, such as
    repetitions, needs another key.
    """

    __slots__ = ("_game", "_last_move", "_parent", "_ply", "_turn")

    def __init__(
        self, game: "Game", turn: int, parent: Self | None = None, last_move: str | None = None
    ) -> None:
        self._game = game
        self._turn = turn
        self._parent = parent
        self._last_move = last_move
        self._ply: int = 0 if parent is None else parent._ply + 1

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def turn(self) -> int:
        """The side to move, numbered as in `Outcome.winner`."""
        return self._turn

    @property
    def parent(self) -> Self | None:
        return self._parent

    @property
    def last_move(self) -> str | None:
        return self._last_move

    @property
    def ply(self) -> int:
        """Moves played since the position that the line started from."""
        return self._ply

    @property
    @abstractmethod
    def text(self) -> str:
        """What `Game.position` reads back: FEN, SFEN and their kin. It drops the history."""

    @property
    @abstractmethod
    def legal_moves(self) -> tuple[str, ...]:
        """Empty when the game is over, except where players could play on past `outcome`."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """The result by rule, draws that must be claimed included."""

    @abstractmethod
    def diagram(self) -> str:
        """The board in ASCII."""

    @abstractmethod
    def _after(self, move: str) -> Self:
        """The position after a move that `read_move` returned."""

    @property
    def plies_played(self) -> int:
        """Plies since the game began, as far as `text` tells: the line may have started later."""
        return self._ply

    @property
    def fingerprint(self) -> int:
        """64 bits that are the same where `text` is."""
        from hashlib import blake2b  # Imported late: it is slow, and play never needs it.

        return int.from_bytes(blake2b(self._identity().encode(), digest_size=8).digest())

    def _identity(self) -> str:
        return self.text

    @property
    def phase(self) -> int:
        """An index into PHASES."""
        return sum(self.plies_played >= first for first in self._game.phase_starts)

    @property
    def lead(self) -> int:
        """A plain count, such as material, for the side to move. Only baselines use it."""
        return 0

    @property
    def repetitions(self) -> int:
        """How often this position stood earlier in the line."""
        return 0

    @property
    def must_pass(self) -> bool:
        return False

    @property
    def is_handicap(self) -> bool:
        """Whether the game began with pieces left out, so that one side is behind by agreement."""
        return False

    def forcing_passes(self) -> Collection[str]:
        """The moves after which the opponent has to pass."""
        return ()

    def parries(self) -> tuple[str, ...]:
        """Where the board itself shows a threat to win at once, the moves that meet it."""
        return ()

    def unstoppable_moves(self) -> tuple[str, ...]:
        """The moves whose pattern threatens to win at once in more ways than one move can meet."""
        return ()

    def urgent_moves(self) -> tuple[str, ...]:
        """Those that need no thought. Only a win at once outranks them."""
        return self.parries() or self.unstoppable_moves()

    def plausible_moves(self) -> tuple[str, ...]:
        """The moves worth drawing at random, for varied openings and instructive mistakes."""
        return self.legal_moves

    def endings(self) -> Mapping[str, Outcome]:
        """The moves that finish the game. Games override this only to be quicker."""
        outcomes = ((move, self._after(move).outcome) for move in self.legal_moves)
        return {move: outcome for move, outcome in outcomes if outcome}

    def repeating_moves(self) -> Mapping[str, Outcome]:
        """The moves back to a position that stood before, and how repeating it would end."""
        return {}

    def moves_allowing_repetition(self) -> Iterator[tuple[str, Outcome]]:
        """The moves after which the opponent could end the game by repetition, and how.

        A child is compared with the game's earlier boards, and the reply is not made.
        """
        return iter(())

    def read_move(self, text: str) -> str:
        """The legal move that `text` names, spelled as in `legal_moves`."""
        if text.lower() not in self.legal_moves:
            raise self._illegal(text)
        return text.lower()

    def spell(self, move: str) -> str:
        """A legal move as players write it. `read_move` reads it back."""
        return move

    def play(self, move: object) -> Self:
        """`move` is text, or a move of the game's usual library."""
        if self._ply >= MOST_PLIES:
            raise IllegalMoveError(TOO_MANY_PLIES)
        text = move if isinstance(move, str) else self._game.move_text(move)
        return self._after(self.read_move(text))

    def play_all(self, moves: Iterable[object]) -> Self:
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def line(self) -> tuple[Self, list[str]]:
        """The starting position, and the moves from there to here."""
        position, moves = self, []
        while position._parent is not None and position._last_move is not None:
            moves.append(position._last_move)
            position = position._parent
        return position, moves[::-1]

    def positions(self) -> list[Self]:
        """The starting position, and each one from there to here."""
        positions = [self]
        while parent := positions[-1]._parent:
            positions.append(parent)
        return positions[::-1]

    def _illegal(self, text: str) -> IllegalMoveError:
        return IllegalMoveError(f"illegal move {excerpt(text)} in {self.text}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position) or type(other) is not type(self):
            return NotImplemented
        return self._identity() == other._identity() and self._game.rules == other._game.rules

    def __hash__(self) -> int:
        return hash(self._identity())

    def svg(self, moves: Mapping[str, str]) -> str | None:
        """A drawing, with these moves in these colours. None if the game has no layout."""
        # Imported late: play never needs them.
        from oneply.engines.diagrams import draw
        from oneply.engines.grid import grid_of

        grid = grid_of(self._game.name, self.text)
        return draw(grid, moves) if grid else None

    def _repr_svg_(self) -> str | None:
        """For notebooks."""
        return self.svg({self._last_move: "#1565c0"} if self._last_move else {})

    def __repr__(self) -> str:
        return f"<{self.game.name} position {self.text}>"


class Game(ABC):
    """A game under one choice of its rules."""

    name: ClassVar[str]
    sides: ClassVar[tuple[str, str]]
    scale: ClassVar[ScoreScale]
    most_moves: ClassVar[int]
    """No position has more legal moves."""
    phase_starts: ClassVar[tuple[int, int]]
    """The plies at which the middlegame and the ending begin."""
    record_format: ClassVar[str] = "oneply dataset"
    """The format that its games are written in."""
    search_depth: ClassVar[int] = 2
    """The plies that the alpha-beta baseline searches unless it is told otherwise."""
    can_resign: ClassVar[bool] = False
    """Whether its protocol lets an engine resign."""
    rule_options: ClassVar[tuple[Option, ...]] = ()
    won_endings: ClassVar[tuple[str, ...]] = ()
    """Pieces for `scattered` with which side 0 should always win."""

    def __init__(self, rules: Mapping[str, object] | None = None) -> None:
        options = {fold(option.name): option for option in self.rule_options}
        self._rules = {option.name: option.default for option in self.rule_options}
        self._chosen: set[str] = set()
        for name, value in (rules or {}).items():
            if fold(name) not in options:
                known = ", ".join(self._rules) or "none"
                raise OptionError(f"{self.name} has no rule {excerpt(name)}; it has {known}")
            option = options[fold(name)]
            self._rules[option.name] = option.parse(value)
            self._chosen.add(option.name)

    @property
    def rules(self) -> dict[str, OptionValue]:
        return dict(self._rules)

    @property
    def chosen_rules(self) -> dict[str, OptionValue]:
        """Those that were given, not left to their defaults."""
        return {name: self._rules[name] for name in self._chosen}

    def with_rules(self, rules: Mapping[str, object]) -> Self:
        return type(self)({**self._rules, **rules})

    def scattered(self, pieces: str, rng: random.Random) -> Position:
        """An unfinished position with these pieces, spelled as in `Position.text`, at random."""
        raise OptionError(f"{self.name} has no endings that can be set up from a list of pieces")

    def move_text(self, move: object) -> str:
        """From text, or from a move of the game's usual library. It may not be legal."""
        if isinstance(move, str):
            return move
        raise IllegalMoveError(f"{type_of(move)} is not a type of {self.name} move")

    def from_board(
        self, board: object, replay: Callable[[Position, Iterable[str]], Position]
    ) -> Position:
        """From a board of the game's usual library. `replay` plays its history from its start."""
        raise InvalidPositionError(f"{type_of(board)} is not a type of {self.name} position")

    @abstractmethod
    def position(self, text: str | None = None) -> Position:
        """The position that `text` describes, or the usual start."""
