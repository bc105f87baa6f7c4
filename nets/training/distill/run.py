"""A whole distillation: its sources, its gate and its outputs."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch

from oneply import __version__
from oneply.engines.arena.book import Book
from oneply.engines.arena.player_factory import PlayerFactory
from oneply.engines.errors import OptionError
from oneply.engines.files.atomic import write_atomically
from oneply.engines.files.checksums import checksum
from oneply.engines.files.outputs import check_free
from oneply.engines.files.paths import legible, without_folders
from oneply.engines.games import GAMES
from oneply.engines.jobs.pool import Pool, core_count
from oneply.engines.jobs.resume import FILES, INPUTS
from oneply.engines.records.checksums import input_checksums
from oneply.engines.records.reading import Unparsed
from oneply.engines.records.selection import Split
from oneply.engines.records.shuffled import ShuffledGames
from oneply.engines.reports.skips import Skips
from oneply.nets.model_file import Card
from oneply.nets.training.data.labelling import check_games
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames
from oneply.nets.training.data.sources import excluded_boards
from oneply.nets.training.data.tables import PackSettings
from oneply.nets.training.devices import find_device
from oneply.nets.training.distill.jobs import BuiltIn, RoundPlanner, run_job
from oneply.nets.training.distill.loop import Distillation
from oneply.nets.training.distill.teachers import open_teacher
from oneply.nets.training.distributed import ProcessGroup
from oneply.nets.training.gate import Gate, opened_gate
from oneply.nets.training.rounds_report import round_in_words, write_rounds_report
from oneply.nets.training.run_folder import folder_of, report_of
from oneply.nets.training.settings import PATTERN_TEACHER, DistillSettings
from oneply.nets.training.start import locked_outputs, new_learner, plan_of_run

_PLIES_A_MATCH_GAME = 400
_MOST_LOADERS = 8


def _described(settings: DistillSettings, card: Card, loop: Distillation, teacher: str) -> Card:
    history = loop.history
    run = {
        "oneply": __version__,
        "recipe": legible(Path(settings.recipe or "").stem),
        "teacher": f"{teacher} ({without_folders(settings.teacher)})",
        "exact endings": settings.exact_endings,
        "sources": ", ".join(legible(path.resolve().name) for path in settings.sources),
        "games": history.games,
        "labels": history.labels,
        "recorded moves": history.recorded_moves,
        "core minutes": round(history.cpu_seconds / 60, 1),
        **({"GPU minutes": round(history.gpu_seconds / 60, 1)} if history.gpu_seconds else {}),
        "examples seen": history.steps * settings.batch_size,
        SEEN_GAMES: SeenGames(card.provenance).filter_of_new(loop.seen_games),
        "data": [],
    }
    rules = dict.fromkeys([*map(json.dumps, card.rules), *history.rules])
    return card._replace(rules=list(map(json.loads, rules)), provenance=[*card.provenance, run])


@contextmanager
def _source_games(settings: DistillSettings, skips: Skips) -> Iterator[Callable[[int], Unparsed]]:
    games = ShuffledGames(settings.sources, settings.seed, skips)
    with games.reading(range(len(games)), settings.out.parent) as game_at:
        yield lambda place: game_at(place % len(games))


class _Nets:
    """The run's net files. The best is copied to `--out`, which the user may move or replace."""

    def __init__(self, settings: DistillSettings, rounds: list[dict[str, Any]]) -> None:
        self._settings = settings
        self._rounds = rounds
        self._folder = folder_of(settings.out)
        self.latest = self._folder / "latest.onnx"
        out, own = settings.out, [entry.get("net") for entry in rounds]
        check_free(out, settings.overwrite or (out.is_file() and checksum([out]) in own))

    @property
    def best(self) -> Path | None:
        kept = [entry["round"] for entry in self._rounds if "net" in entry]
        return self._folder / f"best-{kept[-1]}.onnx" if kept else None

    def put_to_gate(self, gate: Gate) -> None:
        entry, settings = self._rounds[-1], self._settings
        if rival := self.best or settings.net.parent_path(settings.game):
            entry |= gate(self.latest, rival, entry["round"])[0]
        if entry.get("gate", 1) >= settings.gate:
            entry["scores"] = gate(self.latest, None, entry["round"])[0]
            entry["net"] = checksum([self.latest])
            write_atomically(self._folder / f"best-{entry['round']}.onnx", self.latest.read_bytes())

    def publish(self) -> None:
        """Call it once the checkpoint knows of the best net."""
        if best := self.best:
            write_atomically(self._settings.out, best.read_bytes())
            for older in set(self._folder.glob("best-*.onnx")) - {best}:
                older.unlink()


def _distill(
    settings: DistillSettings,
    factory: PlayerFactory,
    pool: Pool,
    skips: Skips,
    stack: ExitStack,
    tell: Callable[[str], object],
) -> bool:
    game, out = GAMES[settings.game](settings.rules), settings.out
    variants = [game.with_rules(rules) for rules in settings.variant] or [game]
    device = find_device(settings.device)
    learner, card = new_learner(settings, device, ProcessGroup())
    if not learner.network.is_nnue or learner.network.architecture.heads != "both":
        raise OptionError("distillation needs an NNUE; for other nets use `label`, then `train`")
    check_games(game.name, settings.sources)
    teacher, name, players = open_teacher(settings, game, card.encoder, factory, pool, stack)
    plan = plan_of_run(settings, card)
    tests = [total for _, total in input_checksums(settings.exclude)]
    files = plan[FILES] | players[FILES] | {"--exclude": repr(tests)}
    plan |= players | {FILES: files, INPUTS: input_checksums(settings.sources), "rules": game.rules}
    # One core cannot list features as fast as a GPU learns them.
    threads = 0 if device.type == "cpu" else min(core_count(), _MOST_LOADERS)
    loaders = Pool(stack.enter_context(ThreadPoolExecutor(threads)), threads) if threads else Pool()
    loop = Distillation(learner, settings, folder_of(out), plan, loaders)
    nets = _Nets(settings, rounds := loop.history.rounds)
    book = Book(game, settings.openings, settings.seed, skips) if settings.openings else None
    gate = stack.enter_context(
        opened_gate(settings, game, pool, factory, _PLIES_A_MATCH_GAME, book)
    )
    excluded = excluded_boards(card, settings.exclude, skips)
    packing = PackSettings(card.encoder, split=Split(0, 0), excluded=excluded)
    game_at = stack.enter_context(_source_games(settings, skips))
    if isinstance(teacher, BuiltIn) and settings.teacher == PATTERN_TEACHER:
        patterns = stack.enter_context(pool.sending(loop.patterns(card.encoder, tell)))
        teacher = teacher._replace(weights=patterns)
    planner = RoundPlanner(settings, variants, packing, teacher, game_at)
    is_own = isinstance(teacher, BuiltIn)

    def play_round() -> dict[str, Any]:
        if loop.is_cooling_down:
            return loop.cool_down()
        net = nets.latest if rounds or is_own else settings.net.parent_path(game.name)
        with ExitStack() as sent:
            student = sent.enter_context(pool.sending(net)) if net else None
            results = pool.run(run_job, planner.jobs(len(rounds), student), in_order=True)
            return loop.learn_from(results, skips)

    def export() -> None:
        loop.export(_described(settings, card, loop, name), nets.latest)

    if rounds or is_own:
        export()
        nets.publish()
    while loop.share_done < 1 or not rounds:
        entry = play_round()
        export()
        if is_judged := loop.share_done >= 1 or not entry["round"] % settings.gate_rounds:
            nets.put_to_gate(gate)
        loop.save()
        if is_judged:
            nets.publish()
            write_rounds_report(report_of(out), f"{out.name}: {game.name} by distillation", rounds)
        tell(round_in_words(entry))
    return bool(nets.best)


def distill(
    settings: DistillSettings, factory: PlayerFactory, tell: Callable[[str], object] = print
) -> bool:
    """Whether a net has passed the gate, and is in `out`. `tell` is given a line a round."""
    # The workers have the other cores, and the core's share of a step runs on one thread anyway.
    torch.set_num_threads(1)
    inputs = [*settings.sources, *settings.exclude, *filter(None, [settings.openings])]
    with ExitStack() as stack:
        stack.enter_context(locked_outputs(settings, inputs))
        skips, pool = stack.enter_context(Skips()), stack.enter_context(settings.workers.pool())
        return _distill(settings, factory, pool, skips, stack, tell)
