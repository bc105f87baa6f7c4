"""A game, a net, a picker and typed options. Usable without any protocol."""

import random
from collections.abc import Callable, Iterable, Mapping

from oneply.engines.clock import CHEAPEST_PICKER, Clock
from oneply.engines.errors import GameOverError, OptionError, excerpt
from oneply.engines.evaluator import Evaluator
from oneply.engines.game import Game, Position
from oneply.engines.levels import FULL_STRENGTH, handicapped
from oneply.engines.options import Option, OptionValue, fold
from oneply.engines.pickers import PICKERS
from oneply.engines.pickers.lookahead import Lookahead
from oneply.engines.pickers.picker import Choice, pick

LoadNet = Callable[[str, int], Evaluator]
"""From a path, empty for the shipped net, and a thread count. Raises ModelError."""

LARGEST_SEED = 2**31 - 1
_OPTIONS_OF_ONE_CHOICE = ("Level", "Picker", "Temperature", "MultiPV")
_OPENING_TEMPERATURE = 0.25


def _common_options(game: Game) -> tuple[Option, ...]:
    return (
        Option("Model", "file", "", "a net file; empty for the shipped net"),
        Option("Level", "integer", FULL_STRENGTH, "1 suits a beginner", 1, FULL_STRENGTH),
        Option(
            "Picker", "choice", game.usual_picker, "how a move is chosen", choices=tuple(PICKERS)
        ),
        Option("Temperature", "number", 0.05, "0 always plays the best move; 1 is loose", 0, 100),
        Option("Seed", "integer", -1, "repeats a run's games; -1 is random", -1, LARGEST_SEED),
        Option("MultiPV", "integer", 1, "how many moves to report", 1, game.most_moves),
        Option("Threads", "integer", 1, "threads for the net", 1, 256),
        Option("LogFile", "file", "", "a file that the dialogue is appended to"),
    )


def _words(moves: Iterable[str] | str) -> Iterable[str]:
    return moves.split() if isinstance(moves, str) else moves


def _is_opening(position: Position) -> bool:
    game = position.game
    return position.ply < game.varied_plies and position.line()[0].text == game.position().text


class Engine:
    def __init__(self, game: Game, load_net: LoadNet) -> None:
        self._game = game
        self._load_net = load_net
        self._evaluator: Evaluator | None = None
        self.chance = random.Random()
        """The one source of randomness, which `Seed` sets."""
        self._options: dict[str, Option] = {}
        self._values: dict[str, OptionValue] = game.rules
        self.declare((*_common_options(game), *game.rule_options))

    @property
    def game(self) -> Game:
        """The game, under the rules that the options set."""
        return self._game

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(self._options.values())

    @property
    def evaluator(self) -> Evaluator:
        """The net. It is loaded on first use, so that a handshake never waits for it."""
        if self._evaluator is None:
            self._evaluator = self._load(self._values)
        return self._evaluator

    def _load(self, values: Mapping[str, OptionValue]) -> Evaluator:
        return self._load_net(str(values["Model"]), int(values["Threads"]))

    def declare(self, options: Iterable[Option]) -> None:
        """Add a protocol's own options to the table."""
        for option in options:
            self._options[fold(option.name)] = option
            self._values.setdefault(option.name, option.default)

    def _find(self, name: str) -> Option:
        if fold(name) not in self._options:
            known = ", ".join(option.name for option in self.options)
            raise OptionError(f"unknown option {excerpt(name)}; the options are {known}")
        return self._options[fold(name)]

    def option(self, name: str) -> OptionValue:
        return self._values[name if name in self._values else self._find(name).name]

    def set_option(self, name: str, value: object) -> None:
        """A value that is refused, or a net that does not load, changes nothing."""
        option = self._find(name)
        parsed = option.parse(value)
        values = self._values | {option.name: parsed}
        changed = values != self._values
        # A path that is given again is read again: the file may have been retrained.
        new_net = option.name == "Model" and (changed or parsed)
        if new_net or (option.name == "Threads" and changed and self._evaluator):
            self._evaluator = self._load(values)
        elif option.name == "Seed":
            self.chance = random.Random(None if parsed == -1 else parsed)
        elif option in self._game.rule_options and changed:
            self._game = self._game.with_rules({option.name: parsed})
        self._values = values

    def position(self, text: str | None = None, moves: Iterable[str] | str = ()) -> Position:
        """The start, or the position that `text` describes, after `moves`."""
        return self._game.position(text).play_all(_words(moves))

    def choose(
        self,
        position: Position | str | None = None,
        among: Iterable[str] | str = (),
        *,
        clock: Clock | None = None,
        **options: object,
    ) -> Choice:
        """A move for `position`, from `among` if that is given, and all the others ranked.

        Keywords set `level`, `picker`, `temperature` or `multipv` for this call alone. If `clock`
        is nearly out, the cheapest picker plays.
        """
        values = self._values.copy()
        for name, value in options.items():
            if (option := self._find(name)).name not in _OPTIONS_OF_ONE_CHOICE:
                raise OptionError(f"{option.name} cannot be set for one move; use set_option")
            values[option.name] = option.parse(value)
        if not isinstance(position, Position):
            position = self.position(position)
        if position.game.name != self._game.name:
            raise OptionError(f"this engine plays {self._game.name}, not {position.game.name}")
        moves = tuple(dict.fromkeys(map(position.read_move, _words(among)))) or position.legal_moves
        if not moves:
            reason = position.outcome.reason if position.outcome else "no legal move"
            raise GameOverError(f"the game is over: {reason}")
        if clock and not clock.affords(str(values["Picker"])):
            values["Picker"] = CHEAPEST_PICKER
        view = Lookahead(position, self.evaluator, moves, int(values["MultiPV"]))
        picker, temperature = handicapped(
            int(values["Level"]),
            self.evaluator.only_picker or str(values["Picker"]),
            float(values["Temperature"]),
            self._game,
        )
        if 0 < temperature < _OPENING_TEMPERATURE and _is_opening(position):
            temperature = _OPENING_TEMPERATURE
        return pick(picker, view, temperature, self.chance)
