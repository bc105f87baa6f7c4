"""What each route does. It keeps no game: every request brings its own."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from oneply.engines.atomic import write_atomically
from oneply.engines.engine import Engine
from oneply.engines.errors import (
    GameOverError,
    MissingDependencyError,
    OptionError,
    RecordError,
    excerpt,
)
from oneply.engines.game import Outcome, Position
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.writing import write_record, writer_of
from oneply.protocols.web import messages
from oneply.protocols.web.pasted import read_pasted
from oneply.protocols.web.scenes import SCENES
from oneply.protocols.web.views import (
    Json,
    describe_choice,
    describe_game,
    describe_line,
    positions_to,
)

_LOADED_NETS = 8


class Club(NamedTuple):
    """What the service is given to work with."""

    nets: Callable[[], Mapping[str, Mapping[str, Path]]]
    """By game and by name, the only files that may be opened."""
    load: Callable[[str, Path], Engine]
    games_folder: Callable[[str], Path]


class Service:
    def __init__(self, club: Club) -> None:
        self._club = club
        # The time is in the key, so that a net that was trained again is read again.
        self._load = lru_cache(_LOADED_NETS)(lambda game, path, _time: club.load(game, path))

    def _engine(self, request: messages.NetRequest) -> Engine:
        nets = self._club.nets()[request.game]
        if not (path := nets.get(request.net)):
            raise OptionError(f"no net is listed as {excerpt(request.net)}; use {', '.join(nets)}")
        return self._load(request.game, path, path.stat().st_mtime_ns)

    def games(self) -> Json:
        games, unavailable, nets = [], {}, self._club.nets()
        for name in SCENES:
            try:
                games.append(describe_game(name) | {"nets": list(nets[name])})
            except MissingDependencyError as error:
                unavailable[name] = str(error)
        return {"games": games, "unavailable": unavailable}

    def view(self, request: messages.ViewRequest) -> Json:
        return describe_line(request.position(), request.ply)

    def move(self, request: messages.MoveRequest) -> Json:
        position, engine = request.position(), self._engine(request)
        if outcome := position.outcome:
            raise GameOverError(f"the game is over: {outcome.reason}")
        names = {"level", "picker", "temperature", "multipv"}
        choice = engine.choose(position, **request.model_dump(include=names, exclude_none=True))
        return describe_choice(choice, has_value=engine.evaluator.only_picker != "policy")

    def graph(self, request: messages.NetRequest) -> Json:
        positions, evaluator = positions_to(request.position()), self._engine(request).evaluator
        if evaluator.only_picker == "policy":
            return {"expected": []}
        judged = iter(evaluator.chances([x for x in positions if not x.outcome]))

        def expected(position: Position) -> float:
            if outcome := position.outcome:
                return outcome.chances(0).expected
            return abs(position.turn - next(judged).expected)

        return {"expected": list(map(expected, positions))}

    def read(self, request: messages.ReadRequest) -> Json:
        record = read_pasted(GAMES[request.game](request.rules), request.text)
        line = {"rules": dict(record.rules), "start": record.start, "moves": record.moves}
        return line | {"players": record.players}

    def record(self, request: messages.RecordRequest) -> Json:
        position = request.position()
        outcome = position.outcome
        if not outcome and request.resigned is not None:
            outcome = Outcome(1 - request.resigned, "resignation")
        record = record_line(position, outcome.chances(0).expected if outcome else None)
        text = write_record(record.played_by(request.players), outcome.reason if outcome else "")
        # A game that is taken back and finished again is a second file.
        stem = f"{request.save_as or request.game}-{record.fingerprint:08x}"
        name, saved = stem + writer_of(request.game).suffix, None
        if request.save_as:
            if not outcome:
                raise RecordError("only a finished game is saved")
            write_atomically(saved := self._club.games_folder(request.game) / name, text.encode())
        return {"name": name, "text": text, "saved": saved and str(saved)}
