"""The referee: games between entrants, each opening with both colours."""

import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from oneply.engines.arena.lounge import seated
from oneply.engines.arena.player import RESIGN, Player
from oneply.engines.arena.workers import Pool
from oneply.engines.errors import IllegalMoveError, PlayerError
from oneply.engines.game import Outcome, Position
from oneply.engines.limits import MOST_PLIES
from oneply.engines.records.record import Record, record_line


class Entrant(NamedTuple):
    name: str
    open: Callable[[], Player]


class Fixture(NamedTuple):
    """A game between two entrants, given by their places in the list."""

    first: int
    second: int
    number: int
    """Games 2n and 2n + 1 share an opening. `first` is side 0 in the even one."""

    @property
    def sides(self) -> tuple[int, int]:
        return (self.second, self.first) if self.number % 2 else (self.first, self.second)


class Played(NamedTuple):
    fixture: Fixture
    record: Record
    reason: str
    at_fault: int | None = None
    """The entrant that crashed, hung or cheated. The game is then void: nobody won."""
    seconds: float = 0.0
    players_seconds: float = 0.0
    """The part of `seconds` that was not the referee's."""

    @property
    def score(self) -> float | None:
        """For `fixture.first`."""
        result = self.record.result
        return result if result is None or self.fixture.number % 2 == 0 else 1 - result


class Event(NamedTuple):
    entrants: Sequence[Entrant]
    openings: Sequence[Record]
    max_plies: int = 600
    seed: int = 0


class _Job(NamedTuple):
    event_key: str
    fixture: Fixture
    sides: Sequence[Entrant]
    opening: Record
    max_plies: int
    seed: int


class _Game:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.players_seconds = 0.0

    def finish(self, sides: Sequence[Player], max_plies: int) -> Outcome:
        while not (outcome := self.position.outcome):
            if self.position.ply >= min(max_plies, MOST_PLIES - 1):
                return Outcome(None, "move limit")
            player = sides[self.position.turn]
            started = player.clock()
            move = player.move(self.position)
            self.players_seconds += player.clock() - started
            if move == RESIGN:
                return Outcome(1 - self.position.turn, "resignation")
            self.position = self.position.play(move)
        return outcome


def play_game(position: Position, sides: Sequence[Player], max_plies: int) -> Outcome:
    return _Game(position).finish(sides, max_plies)


def _referee(job: _Job) -> Played:
    started = time.perf_counter()
    game, players = _Game(job.opening.last_position()), list[Player]()
    result, at_fault = None, None
    try:
        with ExitStack() as seats:
            preparing = time.perf_counter()
            for index, entrant in zip(job.fixture.sides, job.sides, strict=True):
                player = seats.enter_context(seated((job.event_key, index), entrant.open))
                player.new_game(
                    zlib.crc32(repr((job.seed, job.fixture.number, index)).encode()) >> 1
                )
                players.append(player)
            game.players_seconds = time.perf_counter() - preparing
            outcome = game.finish(players, job.max_plies)
        result, reason = outcome.chances(0).expected, outcome.reason
    except (PlayerError, IllegalMoveError) as error:
        side = len(players) if len(players) < 2 else game.position.turn
        at_fault, name = job.fixture.sides[side], job.sides[side].name
        reason = f"void, by the fault of {name}: {error}"
    record = record_line(game.position, result).played_by(entrant.name for entrant in job.sides)
    seconds = time.perf_counter() - started
    return Played(job.fixture, record, reason, at_fault, seconds, game.players_seconds)


def play_event(
    event: Event, fixtures: Iterable[Fixture], pool: Pool, in_order: bool = False
) -> Iterator[Played]:
    """A game follows from the event and its fixture alone, wherever and whenever it is played."""
    key = uuid.uuid4().hex

    def job(fixture: Fixture) -> _Job:
        opening = event.openings[fixture.number // 2 % len(event.openings)]
        sides = [event.entrants[index] for index in fixture.sides]
        return _Job(key, fixture, sides, opening, event.max_plies, event.seed)

    return pool.run(_referee, map(job, fixtures), in_order)


def fixtures_of(pairings: Sequence[tuple[int, int]], games: int) -> Iterator[Fixture]:
    """An opening at a time, so that an event that is stopped is still even."""
    for pair in range(0, games, 2):
        for first, second in pairings:
            yield from (Fixture(first, second, n) for n in range(pair, min(pair + 2, games)))
