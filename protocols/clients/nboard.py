"""An NBoard engine as a Player. With `lines` above 1 it asks for hints, which carry scores."""

from statistics import fmean

from oneply.engines.arena.player import Advice
from oneply.engines.game import Game, Position
from oneply.engines.records import ggf
from oneply.engines.scores import estimate_score
from oneply.protocols.clients.client import Client


def _score(text: str) -> int:
    """In discs. It may be a pair, with draws given to one side and then to the other."""
    return estimate_score(100 * fmean(map(float, text.split(","))))


class NboardClient(Client):
    games = ("othello",)
    understood_limits = ("depth",)

    def _run(self, *commands: str) -> list[str]:
        self._pings += 1
        self.process.send(*commands, f"ping {self._pings}")
        return self.process.read_until(lambda line: line == f"pong {self._pings}")

    def greet(self, game: Game) -> None:
        self._pings = 0
        settings = {"depth": str(self.limits.get("depth", 4))} | self.options
        for line in self._run("nboard 2", *(f"set {key} {text}" for key, text in settings.items())):
            if line.startswith("set myname "):
                self.name = line.removeprefix("set myname ")

    def new_game(self, seed: int) -> None:
        """Each request carries its whole game."""

    def ask(self, position: Position) -> Advice:
        self.process.send(f"set game {ggf.write_game(position)}")
        if self.lines == 1:
            self.process.send("go")
            answer = self.process.read_until(lambda line: line.startswith("==="))[-1][3:]
            move, score = ggf.read_move(answer), [*answer.split("/"), ""][1].strip()
            return Advice(move, {move: _score(score)} if score else {})
        # A ping would cut the hint short, so wait for as many lines as were asked for. An engine
        # owes only one, and then only its cleared status says that it has finished.
        scores: dict[str, int] = {}
        count = min(self.lines, len(position.legal_moves))

        def note(line: str) -> bool:
            words = line.split()
            if words[:1] in (["search"], ["book"]):
                scores[ggf.read_move(words[1][:2])] = _score(words[2])
            return len(scores) >= count or (words == ["status"] and bool(scores))

        self.process.send(f"hint {count}")
        self.process.read_until(note)
        for line in self._run():
            note(line)
        return Advice(max(scores, key=scores.__getitem__), scores)
