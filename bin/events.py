"""What `match` and `tournament` share: openings, entrants, the journal and the live score."""

import argparse
import json
import math
import random
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from oneply.bin.players import identity_of, sent_player
from oneply.bin.pools import open_pool
from oneply.bin.progress import progress_bar
from oneply.bin.skips import Skips
from oneply.engines.arena.elo import Score
from oneply.engines.arena.journal import Journal
from oneply.engines.arena.match import Entrant, Event, Played, fixtures_of, play_event
from oneply.engines.arena.ratings import Pairing
from oneply.engines.atomic import write_atomically
from oneply.engines.errors import OptionError, PlayerError, RecordError
from oneply.engines.game import Game
from oneply.engines.records.reading import split_games
from oneply.engines.records.record import Record

_STDOUT = Path("-")


class Plan(NamedTuple):
    game: Game
    players: Sequence[tuple[str, str]]
    """Each one's name, which may be empty, and its text."""
    pairings: Sequence[Pairing]
    games: int
    """Of each pairing."""
    openings: Path | None
    max_plies: int
    seed: int


class Standings:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.scores: dict[Pairing, Score] = defaultdict(Score)
        self.faults = Counter[str]()
        self.void = Counter[int]()
        """By the entrant at fault."""
        self._seconds = self._players_seconds = 0.0

    def add(self, played: Played) -> None:
        self.scores[played.fixture[:2]].add(played)
        if played.at_fault is None:
            self._seconds += played.seconds
            self._players_seconds += played.players_seconds
        else:
            self.void[played.at_fault] += 1
            # Less the position, so that one kind of fault is one line.
            self.faults[
                played.reason.partition(" in ")[0] if "illegal" in played.reason else played.reason
            ] += 1

    @property
    def referee_share(self) -> float:
        return 1 - self._players_seconds / self._seconds


def _openings(plan: Plan) -> tuple[list[Record], int]:
    """Also a checksum of the file's games."""
    game = plan.game
    if not plan.openings:
        return [Record(game.name, rules=game.rules)], 0
    wanted = (plan.games + 1) // 2
    with Skips() as skips:
        entries = list(split_games([plan.openings], skips))
        random.Random(plan.seed).shuffle(entries)
        records = list(islice(filter(None, (x.parse(game.name, skips) for x in entries)), wanted))
    if not records:
        raise RecordError(f"{plan.openings} holds no {game.name} openings")
    if len(records) < wanted:
        print(f"Only {len(records)} openings for {wanted} pairs: some repeat.", file=sys.stderr)
    checksum = zlib.crc32(ascii([x.entry.text for x in entries]).encode())
    return [replace(x, rules={**x.rules, **game.chosen_rules}) for x in records], checksum


def _told_apart(names: Sequence[str], specs: Sequence[str]) -> list[str]:
    names = [
        spec if names.count(name) > 1 else name for name, spec in zip(names, specs, strict=True)
    ]
    return [f"{x} #{place}" if names.count(x) > 1 else x for place, x in enumerate(names, 1)]


def hold(
    plan: Plan,
    args: argparse.Namespace,
    out: Path | None,
    live: Callable[[Standings], str],
    is_decided: Callable[[Standings], object] | None = None,
) -> Standings:
    """Play the games that `out` does not have yet. With `is_decided` they count in order, so that
    the stopping point does not depend on which worker was quicker."""
    game, specs = plan.game, [spec for _, spec in plan.players]
    openings, checksum = _openings(plan)
    with open_pool(args) as pool, ExitStack() as stack:
        opened = [stack.enter_context(sent_player(spec, game, pool)) for spec in specs]
        names = [given or own for (given, _), (own, _) in zip(plan.players, opened, strict=True)]
        standings = Standings(names := _told_apart(names, specs))
        settings = {
            "rules": game.rules,
            "players": [identity_of(spec, game) for spec in specs],
            "openings": checksum,
            "max plies": plan.max_plies,
            "seed": plan.seed,
        }
        journal = Journal(out, game.name, settings) if out else None
        fixtures = dict.fromkeys(fixtures_of(plan.pairings, plan.games))
        total = len(fixtures)
        for played in journal.earlier if journal else ():
            if played.fixture in fixtures:
                standings.add(played)
                del fixtures[played.fixture]
        if is_decided and is_decided(standings):
            fixtures.clear()
        entrants = [
            Entrant(name, open_one) for name, (_, open_one) in zip(names, opened, strict=True)
        ]
        event = Event(entrants, openings, plan.max_plies, plan.seed)
        with progress_bar(total=total, initial=total - len(fixtures), unit="game") as bar:
            for played in play_event(event, fixtures, pool, in_order=bool(is_decided)):
                if journal:
                    journal.add(played)
                standings.add(played)
                bar.set_postfix_str(live(standings), refresh=False)
                bar.update()
                if is_decided and is_decided(standings):
                    break
    if not any(score.games for score in standings.scores.values()):
        raise PlayerError(f"every game was {next(iter(standings.faults))}")
    return standings


def add_json(parser: argparse.ArgumentParser) -> None:
    help = "give the figures as JSON, in FILE or instead of the text"
    parser.add_argument("--json", nargs="?", const=_STDOUT, type=Path, metavar="FILE", help=help)


def check_json(args: argparse.Namespace, *in_use: Path | None) -> None:
    if args.json and args.json.resolve() in (path.resolve() for path in in_use if path):
        raise OptionError(f"the figures would replace {args.json}; choose another --json")
    if args.json not in (None, _STDOUT) and args.json.suffix.lower() != ".json":
        raise OptionError(f"--json takes a .json file or nothing, not {args.json}")


def finite(number: float) -> float | None:
    """JSON has no infinity."""
    return round(number, 4) if math.isfinite(number) else None


def announce(
    args: argparse.Namespace, standings: Standings, lines: list[str], figures: Mapping[str, object]
) -> None:
    faults = dict(sorted(standings.faults.items()))
    whole = {
        "version": 1,
        **figures,
        "void": faults,
        "referee_share": finite(standings.referee_share),
    }
    text = json.dumps(whole, indent=1)
    if args.json == _STDOUT:
        print(text)
        return
    print(
        *(f"Not counted: {count} x {reason}" for reason, count in faults.items()), *lines, sep="\n"
    )
    if args.json:
        write_atomically(args.json, text.encode())
