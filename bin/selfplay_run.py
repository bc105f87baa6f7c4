"""The steps of `oneply selfplay`, apart from its arguments because they import torch."""

import argparse
import random
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import torch

from oneply import __version__
from oneply.bin.arguments import budget_of
from oneply.bin.net_flags import output_of
from oneply.bin.players import open_player, sent_player
from oneply.bin.pools import open_pool
from oneply.bin.selfplay_report import write_selfplay_report
from oneply.bin.training_run import new_learner
from oneply.engines.arena.elo import Score
from oneply.engines.arena.match import Entrant, Event, fixtures_of, play_event
from oneply.engines.arena.openings import random_opening
from oneply.engines.arena.workers import Pool
from oneply.engines.atomic import write_atomically
from oneply.engines.errors import OptionError, PlayerError
from oneply.engines.game import Game
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.nets.model_file import Card
from oneply.nets.training.devices import find_device
from oneply.nets.training.selfplay import Course, History, SelfPlay
from oneply.nets.training.selfplay_games import Style
from oneply.nets.training.team import Team

_PLAYER = "oneply"


class _Judge:
    """Plays as users will meet the net: with default options, and no search."""

    def __init__(
        self, args: argparse.Namespace, game: Game, pool: Pool, baselines: list[Entrant]
    ) -> None:
        self._args = args
        self._game = game
        self._pool = pool
        self._baselines = baselines

    def __call__(
        self, net: Path, rival: Path | None, number: int
    ) -> tuple[dict[str, float], float]:
        args, game, pool = self._args, self._game, self._pool
        games = args.gate_games if rival else args.baseline_games
        # Two nets would repeat one game, so the gate's have random openings.
        chance, plies = random.Random(repr((args.seed, number))), args.opening_plies if rival else 0
        openings = [
            record_line(random_opening(game.position(), plies, chance)) for _ in range(games)
        ]
        with ExitStack() as stack:
            entrants = [
                Entrant(
                    "gate",
                    partial(open_player, _PLAYER, game, stack.enter_context(pool.sending(x))),
                )
                for x in filter(None, (net, rival))
            ] + ([] if rival else self._baselines)
            scores, seconds = {index: Score() for index in range(1, len(entrants))}, 0.0
            event = Event(entrants, openings, args.max_plies, chance.randrange(2**31))
            for played in play_event(event, fixtures_of([(0, x) for x in scores], games), pool):
                if played.score is None:
                    raise PlayerError(f"a game was {played.reason}")
                scores[played.fixture.second].add(played)
                seconds += played.seconds
        return {entrants[index].name: score.mean for index, score in scores.items()}, seconds


def _described(args: argparse.Namespace, card: Card, game: Game, history: History) -> Card:
    run = {
        "oneply": __version__,
        "self-play rounds": len(history.rounds),
        "games": len(history.rounds) * args.games,
        "simulations": args.simulations,
        "core minutes": round(history.cpu_seconds / 60, 1),
        "examples seen": history.examples,
        "data": [],
    }
    rules = card.rules if game.rules in card.rules else [*card.rules, game.rules]
    return card._replace(rules=rules, provenance=[*card.provenance, run])


def _is_over(args: argparse.Namespace, history: History) -> bool:
    seconds, counts_cpu_time = budget_of(args)
    has_time = args.minutes or args.core_minutes or not args.rounds
    is_late = (history.cpu_seconds if counts_cpu_time else history.seconds) >= seconds
    enough = args.rounds and len(history.rounds) > args.rounds
    return len(history.rounds) > 1 and bool(enough or (has_time and is_late))


def _news(entry: dict[str, Any]) -> str:
    parts = [f"Round {entry['round']}: {entry['games']:,} games"]
    if entry["round"]:
        parts += [f"loss {entry['loss']:.3f}", f"{entry['gate']:.0%} against the best net"]
    scores = ", ".join(f"{score:.0%} against {x}" for x, score in entry.get("scores", {}).items())
    return ", ".join(parts) + (f". Now the best: {scores}" if scores else "")


def self_play(args: argparse.Namespace) -> None:
    game, out = GAMES[args.game](dict(args.rule)), output_of(args)
    folder, report = (out.with_name(out.name + suffix) for suffix in (".run", ".html"))
    if out.exists() and not (args.out or folder.exists()):
        raise OptionError(f"{out} exists; name it as --out to replace it, or choose another")
    torch.set_num_threads(args.workers)
    learner, card = new_learner(args, find_device(args.device), Team())
    if learner.network.architecture.heads != "both":
        raise OptionError("self-play needs a net with both a policy and a value")
    style = Style(*(getattr(args, name) for name in Style._fields))
    course = Course(
        style, args.games, args.window, args.reuse, args.batch_size, args.gate, args.seed
    )
    loop = SelfPlay(game, learner, card, course, folder)
    plan = {"game": game.name, "rules": game.rules, "net": repr(card), "games": args.games}
    with open_pool(args) as pool, ExitStack() as stack:
        baselines = [
            Entrant(*stack.enter_context(sent_player(x, game, pool))) for x in args.baseline
        ]
        loop.start(plan | {"seed": args.seed, "optimiser": args.optimiser})
        judge = _Judge(args, game, pool, baselines)
        while True:
            if len(rounds := loop.history.rounds) > 1:
                write_atomically(out, loop.best.read_bytes())
                write_selfplay_report(report, f"{out.name}: {game.name} by self-play", rounds)
            if _is_over(args, loop.history):
                break
            entry = loop.play_round(pool, judge, partial(_described, args, card, game))
            print(_news(entry), flush=True)
    print(f"Wrote {out}, and its report, {report}.")
