"""The weights of the teacher `patterns`, which learns them by playing itself."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO
from pathlib import Path

import numpy as np

from oneply.engines.errors import OptionError, RecordError
from oneply.engines.files.atomic import write_atomically
from oneply.nets.core.library import core, feature_sets
from oneply.nets.encoder import Array
from oneply.nets.training.distill.search import CoreTeacher

_GAMES_A_CALL = 200
_RATE = 0.005
# One ply gives the most games, which is what counts at first. Two plies then give better ones.
_SHARE_AT_ONE_PLY, _NODES_FOR_TWO_PLIES = 0.5, 2


def pattern_count(encoder: str) -> int:
    """It refuses a game that has none."""
    if not (count := int(core().oneply_pattern_count(feature_sets()[encoder].address))):
        raise OptionError("only Othello has patterns; name another --teacher")
    return count


def learn_patterns(
    encoder: str, seed: int, threads: int, spend: Callable[[float], float], out: Path
) -> None:
    """`spend` is told of the processor's seconds, and gives the share of its time that is gone."""
    weights, rng = np.zeros(pattern_count(encoder), np.float32), random.Random(seed)
    # The threads share the weights with no lock. The few updates that collide do no harm.
    teachers, done = [CoreTeacher(encoder, weights) for _ in range(threads)], 0.0
    with ThreadPoolExecutor(threads) as pool:
        while done < 1:
            nodes = 1 if done < _SHARE_AT_ONE_PLY else _NODES_FOR_TWO_PLIES
            rate, started = _RATE * (1 - done) ** 1.5, time.process_time()
            calls = [(x.address, _GAMES_A_CALL, nodes, rate, rng.getrandbits(64)) for x in teachers]
            wait([pool.submit(core().oneply_learn_patterns, *call) for call in calls])
            done = spend(time.process_time() - started)
    np.save(content := BytesIO(), weights)
    write_atomically(out, content.getvalue())


def read_patterns(file: Path, encoder: str) -> Array:
    try:
        weights: Array = np.load(file)
        if weights.dtype == np.float32 and weights.shape == (pattern_count(encoder),):
            return weights
    except (OSError, ValueError, EOFError):
        pass
    raise RecordError(f"{file} is damaged; delete it to have it learned again")
