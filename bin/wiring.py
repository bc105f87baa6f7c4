"""Joins the rules to the nets."""

from collections.abc import Mapping
from functools import partial

from oneply.engines.engine import Engine
from oneply.engines.evaluator import Evaluator
from oneply.engines.games import GAMES


def _load_net(game: str, path: str, threads: int) -> Evaluator:
    # Imported late: numpy and onnxruntime are most of our start-up time.
    from oneply.nets.runtime import load_evaluator

    return load_evaluator(game, path, threads)


def build_engine(game: str, options: Mapping[str, object]) -> Engine:
    engine = Engine(GAMES[game](), partial(_load_net, game))
    for name, value in options.items():
        engine.set_option(name, value)
    return engine
