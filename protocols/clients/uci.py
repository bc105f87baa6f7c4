"""A UCI engine as a Player.

python-chess has a fuller client, but it replays every line of every depth, which would make it,
not the teacher, the cost of labelling.
"""

import re
from typing import ClassVar

from oneply.engines.arena.player import Advice
from oneply.engines.errors import OptionError
from oneply.engines.game import Game, Position
from oneply.engines.options import spell
from oneply.engines.scores import estimate_score, mate_score
from oneply.protocols.clients.client import DEFAULT_MOVETIME, Client

_OPTION = re.compile(r"option name (.+?) type (?:.* max (\d+))?")
_SCORED_LINE = re.compile(r" score (cp|mate) ([-+]?\d*) (?:.* )?pv (\S+)")
_BEST_MOVE = re.compile("bestmove")
_RANK = re.compile(r" multipv (\d+)")


class UciClient(Client):
    games: ClassVar[tuple[str, ...]] = ("chess",)
    dialect = "uci"
    position_word = "fen"
    taken_for_granted: ClassVar[tuple[str, ...]] = ()
    """Options that an engine must accept without declaring them."""

    def greet(self, game: Game) -> None:
        self.process.send(self.dialect)
        self.declared = dict.fromkeys(self.taken_for_granted, 0)
        self._rules = game.rules
        self._last_sent: tuple[Position | None, str] = None, ""
        for line in self.process.read_until(lambda line: line == f"{self.dialect}ok"):
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif option := _OPTION.match(line):
                self.declared[option[1].lower()] = int(option[2] or 0)
        for name in self.options:
            if name.lower() not in self.declared:
                raise OptionError(f"{self.name} has no option {name}")
        for name, value in (self.own_options(game) | self.options).items():
            self._set(name, value)
        self._go = self.go_command()
        self.new_game(0)

    def _set(self, name: str, value: str) -> None:
        if name.lower() in self.declared:
            self.process.send(f"setoption name {name} value {value}")

    def own_options(self, game: Game) -> dict[str, str]:
        lines = min(self.lines, self.declared.get("multipv") or self.lines)
        return {"MultiPV": str(lines)} | {name: spell(rule) for name, rule in game.rules.items()}

    def new_game(self, seed: int) -> None:
        self.process.send(f"{self.dialect}newgame", "isready")
        self.process.read_until(lambda line: line == "readyok")

    def go_command(self) -> str:
        limits = self.limits or {"movetime": DEFAULT_MOVETIME}
        return "go " + " ".join(f"{name} {value}" for name, value in limits.items())

    def mate_plies(self, distance: int) -> int:
        return 2 * distance - 1 if distance > 0 else -2 * distance

    def _position_command(self, position: Position) -> str:
        """In a game it only grows, and walking a long line again would be most of our work."""
        known, command = self._last_sent
        moves: list[str] = []
        start = position
        while self.sends_history and start is not known and start.parent:
            moves.append(str(start.last_move))
            start = start.parent
        if start is not known:
            command = f"position {self.position_word} {start.text}"
        if moves:
            command += (" " if start.parent else " moves ") + " ".join(reversed(moves))
        self._last_sent = position, command
        return command

    def _search(self, position: Position) -> list[str]:
        if position.game.rules != self._rules:
            self._rules = position.game.rules
            for name, rule in self._rules.items():
                self._set(name, spell(rule))
        self.process.send(self._position_command(position), self._go)
        return self.process.read_until(_BEST_MOVE.match)

    def ask_move(self, position: Position) -> Advice:
        return Advice(self._search(position)[-1].split()[1])

    def ask(self, position: Position) -> Advice:
        *infos, last = self._search(position)
        scores: dict[str, int] = {}
        # The deepest lines come last, and the first of them has rank 1.
        for info in reversed(infos):
            if line := _SCORED_LINE.search(info):
                kind, number, move = line.groups()
                if kind == "cp":
                    scores.setdefault(move, estimate_score(int(number)))
                else:
                    # USI allows a bare sign, for a mate of unknown length.
                    plies = self.mate_plies(int(number)) if number.strip("+-") else 15
                    scores.setdefault(move, mate_score(plies, winning=number[:1] != "-"))
                if not (rank := _RANK.search(info)) or rank[1] == "1":
                    break
        return Advice(last.split()[1], scores)
