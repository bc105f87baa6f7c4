"""Joins the rules to the nets."""

import gc
from collections.abc import Mapping
from functools import partial

from oneply.engines.engine import Engine
from oneply.engines.evaluator import Evaluator
from oneply.engines.games import GAMES


def _load_net(game: str, path: str, threads: int) -> Evaluator:
    # Loading makes many objects and no garbage, so collecting would only delay the first move.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        # Imported late: numpy and onnxruntime are most of our start-up time.
        from oneply.nets.runtime import load_evaluator

        return load_evaluator(game, path, threads)
    finally:
        if was_collecting:
            gc.enable()


def build_engine(game: str, options: Mapping[str, object]) -> Engine:
    engine = Engine(GAMES[game](), partial(_load_net, game))
    for name, value in options.items():
        engine.set_option(name, value)
    return engine
