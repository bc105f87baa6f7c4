"""A Gomocup brain as a Player. Scores and depth limits use the extensions of Yixin and Rapfi."""

import re

from oneply.engines.arena.player import Advice
from oneply.engines.errors import PlayerError
from oneply.engines.game import Game, Position
from oneply.engines.games.gomoku import GomokuPosition
from oneply.engines.scores import estimate_score, mate_score
from oneply.protocols.clients.client import DEFAULT_MOVETIME, Client
from oneply.protocols.gomocup_notation import POINT, RULE_BITS, read_point, write_point

_UNHURRIED_MS = 30_000


def _score(text: str) -> int:
    if "M" not in text:
        return estimate_score(int(text))
    plies = text.strip("+-M")
    return mate_score(int(plies) if plies.isdigit() else 30, winning=text[0] != "-")


class GomocupClient(Client):
    games = ("gomoku",)
    farewell = "END"

    def _answer(self, pattern: str) -> list[str]:
        lines = self.process.read_until(re.compile(f"{pattern}|ERROR|UNKNOWN").match)
        if lines[-1].startswith(("ERROR", "UNKNOWN")):
            raise PlayerError(f"{self.name} answered {lines[-1]}")
        return lines

    def greet(self, game: Game) -> None:
        self.process.send("ABOUT")
        about = self.process.read_until(lambda line: not line.startswith(("MESSAGE", "DEBUG")))[-1]
        self.name = " ".join(re.findall(r'\b(?:name|version)="([^"]*)"', about)) or self.name
        self._about = about
        self.new_game(0)

    def new_game(self, seed: int) -> None:
        self._rules: object = None
        self._on_its_board: list[str] = []
        """As BOARD lists them."""

    def _start(self, position: GomokuPosition) -> None:
        self._rules, self._on_its_board = position.game.rules, []
        self.process.send(f"START {position.game.size}")
        self._answer("OK")
        movetime = _UNHURRIED_MS if self.limits else DEFAULT_MOVETIME
        settings = {
            "rule": RULE_BITS[position.game.rule],
            "timeout_match": 0,
            "timeout_turn": self.limits.get("movetime", movetime),
            "max_depth": self.limits.get("depth"),
            "max_node": self.limits.get("nodes"),
            "show_detail": 2,
        } | self.options
        self.process.send(*(f"INFO {k} {v}" for k, v in settings.items() if v is not None))

    def _request(self, position: GomokuPosition, board: list[str]) -> list[str]:
        if self.lines > 1:
            return ["YXBOARD", *board, "DONE", f"YXNBEST {self.lines}"]
        if self._on_its_board and board[:-1] == self._on_its_board and board[-1].endswith("2"):
            return [f"TURN {board[-1].removesuffix(',2')}"]
        # BOARD adds to the stones that a brain has, unless it was restarted.
        if self._on_its_board:
            self.process.send("RESTART")
            if self.process.read_until(re.compile("OK|ERROR|UNKNOWN").match)[-1][:2] != "OK":
                self._start(position)
        return ["BOARD", *board, "DONE"]

    def ask(self, position: Position) -> Advice:
        assert isinstance(position, GomokuPosition)
        if self._about.startswith("name="):
            # Rapfi drops a command that arrives the instant after its move.
            self.process.insist("ABOUT", self._about.__eq__)
        if position.game.rules != self._rules:
            self._start(position)
        size = position.game.size
        start, moves = position.line()
        # In the order of play, since some brains take the first stone for Black's.
        stones = [(point, side) for side in (0, 1) for point in start.names(start.stones[side])]
        stones += [(move, (start.turn + ply) % 2) for ply, move in enumerate(moves)]
        board = [
            f"{write_point(x, size)},{1 if side == position.turn else 2}" for x, side in stones
        ]
        self.process.send(*self._request(position, board))
        *details, last = self._answer(f"(?:SUGGEST )?{POINT.pattern}")
        if last.startswith("SUGGEST"):
            self.process.send(last.replace("SUGGEST", "PLAY"))
            last = self._answer(POINT.pattern)[-1]
        move = read_point(last, size)
        self._on_its_board = [*board, f"{write_point(move, size)},1"]
        scores: dict[str, int] = {}
        score = 0
        for line in details:
            if line == "INFO PV 0":
                scores = {}
            elif line.startswith("INFO EVAL "):
                score = _score(line.split()[2])
            elif line.startswith("INFO BESTLINE ") and (first := POINT.search(line)):
                scores[read_point(first[0], size)] = score
        return Advice(move, scores)
