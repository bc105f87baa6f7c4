"""From the text of `--teacher` to what a distillation's jobs are given."""

from contextlib import ExitStack
from functools import partial
from typing import Any

from oneply.engines.arena.baselines.random_player import RandomPlayer
from oneply.engines.arena.player_factory import PlayerFactory, plan_of_players
from oneply.engines.errors import OptionError
from oneply.engines.files.checksums import checksum
from oneply.engines.files.paths import path_from
from oneply.engines.game import Game
from oneply.engines.jobs.pool import Pool
from oneply.engines.jobs.resume import FILES
from oneply.nets.core.library import MOST_PLIES
from oneply.nets.training.data.exact import EXACT_TEACHERS
from oneply.nets.training.data.labelling import teacher_in_pool
from oneply.nets.training.distill.engine_net import read_engine_net
from oneply.nets.training.distill.jobs import BuiltIn, Teacher
from oneply.nets.training.distill.patterns import pattern_count
from oneply.nets.training.distill.search import SearchPlan
from oneply.nets.training.settings import (
    ENGINE_NET_TEACHER,
    OWN_TEACHER,
    PATTERN_TEACHER,
    DistillSettings,
)

OpenedTeacher = tuple[Teacher, str, dict[str, Any]]
"""With its name, and its part of the run's plan."""


def _built_in(
    settings: DistillSettings, game: Game, encoder: str, pool: Pool, stack: ExitStack
) -> OpenedTeacher:
    if settings.max_plies > MOST_PLIES:
        raise OptionError(f"with a built-in teacher, --max-plies is at most {MOST_PLIES}")
    search = SearchPlan(*(getattr(settings, name) for name in SearchPlan._fields))
    teacher = BuiltIn(search, settings.follow)
    if settings.exact_endings:
        exact = EXACT_TEACHERS[game.name]
        if not exact.has_tables:
            raise OptionError("a built-in teacher finds short mates itself; drop --exact-endings")
        teacher = teacher._replace(exact=partial(exact, partial(RandomPlayer, game)))
    plan = {"teacher": settings.teacher, FILES: {}}
    if settings.teacher == OWN_TEACHER:
        return teacher, "its own search", plan
    if settings.teacher == PATTERN_TEACHER:
        pattern_count(encoder)
        return teacher, "the built-in pattern search", plan
    file = path_from(settings.teacher.removeprefix(ENGINE_NET_TEACHER))
    read_engine_net(file, encoder)
    teacher = teacher._replace(
        weights=stack.enter_context(pool.sending(file)), read=read_engine_net
    )
    plan = {"teacher": ENGINE_NET_TEACHER, FILES: {"the teacher's net": checksum([file])}}
    return teacher, "the built-in search on an engine's net", plan


def open_teacher(
    settings: DistillSettings,
    game: Game,
    encoder: str,
    factory: PlayerFactory,
    pool: Pool,
    stack: ExitStack,
) -> OpenedTeacher:
    """The pattern teacher still lacks its weights, since the run must learn them."""
    text = settings.teacher
    if settings.exact_endings and game.name not in EXACT_TEACHERS:
        raise OptionError(f"--exact-endings is for {' and '.join(EXACT_TEACHERS)}")
    if text in (OWN_TEACHER, PATTERN_TEACHER) or text.startswith(ENGINE_NET_TEACHER):
        return _built_in(settings, game, encoder, pool, stack)
    if settings.follow:
        raise OptionError("--follow needs a built-in teacher; with this one, use --recorded-games")
    player = stack.enter_context(teacher_in_pool(factory, text, game, pool))
    teacher = partial(EXACT_TEACHERS[game.name], player.open) if settings.exact_endings else None
    return teacher or player.open, player.name, plan_of_players({"teacher": player})
