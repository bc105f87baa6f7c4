"""Each level plays the one above it. The games show the steps, and what each level overlooks."""

from collections import Counter
from collections.abc import Iterator

from oneply.engines.arena.elo import elo
from oneply.engines.arena.suite import Metric
from oneply.engines.engine import Engine
from oneply.engines.game import Position
from oneply.engines.levels import FULL_STRENGTH
from oneply.engines.obvious import SIGHTS
from oneply.engines.reports.progress import progress_bar

_MOST_PLIES = 300
_LEFT, _GIVEN = "Left", "Gave"


class Ladder:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._sight = engine, SIGHTS[engine.game.name]
        self._points, self._games = Counter[int](), Counter[int]()
        """Of the higher level of each pairing. A win is two points."""
        self._missed, self._asked = Counter[tuple[int, str]](), Counter[tuple[int, str]]()

    def _watch(self, level: int, position: Position, move: str) -> None:
        sight = self._sight
        # Here the rules choose, and not the level.
        if len(position.legal_moves) == 1 or position.urgent_moves() or position.play(move).outcome:
            return
        kind = _LEFT if sight.threat(position) >= sight.margin else _GIVEN
        self._asked[level, kind] += 1
        self._missed[level, kind] += sight.is_oversight(position, move)

    def _play(self, higher: int, side: int) -> None:
        position = self._engine.position()
        while not (outcome := position.outcome) and position.ply < _MOST_PLIES:
            level = higher - (position.turn != side)
            move = self._engine.choose(position, level=level).move
            self._watch(level, position, move)
            position = position.play(move)
        self._games[higher] += 1
        self._points[higher] += round(2 * outcome.chances(side).expected) if outcome else 1

    def play(self, games: int) -> None:
        """So many for each pairing, with the sides in turn."""
        for number in progress_bar(range(games), unit=" rounds", leave=False):
            for higher in range(2, FULL_STRENGTH + 1):
                self._play(higher, number % 2)

    def _share(self, level: int, kind: str) -> str:
        missed, asked = self._missed[level, kind], self._asked[level, kind]
        return f"{missed / asked:.1%} of {asked:,}" if asked else ""

    def _step(self, level: int) -> str:
        if not (games := self._games[level]):
            return ""
        points = self._points[level]
        # Were every game decisive, the interval would be as wide as this, and no wider.
        margin = Metric("", points, 2 * games).margin * 2**0.5
        return f"{points / 2 / games:.0%} +-{margin:.0%}, {elo(points / 2 / games):+.0f} Elo"

    def report(self) -> Iterator[str]:
        prize, row = self._sight.prize, "{:>5}  {:<24}  {:<22}  {}".format
        yield row("Level", "Against the level below", f"{_LEFT} {prize}", f"{_GIVEN} {prize}")
        for level in range(1, FULL_STRENGTH + 1):
            shares = (self._share(level, kind) for kind in (_LEFT, _GIVEN))
            yield row(level, self._step(level), *shares)
