"""Measure the trainer's speed against batches that are already in memory, and its memory.

It takes the arguments of `oneply train`, trains briefly, and writes no net. Run it on an idle
machine. To see that memory is flat, run it again with ten times the --max-games.

example: oneply bench-training chess games.pgn --max-games 500
"""

import argparse
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from oneply.bin import train
from oneply.bin.arguments import within
from oneply.bin.net_flags import require_torch

_ROUNDS = 5
_BATCHES_KEPT = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--steps", type=within(int, 1), default=20, help="a round (default 20)")
    train.add_arguments(parser)
    parser.set_defaults(borrows_recipes=True)


def _own_megabytes() -> float | None:
    """Mapped tables are left out: the system drops their pages whenever it wants the room."""
    status = Path("/proc/self/status")
    found = re.search(r"RssAnon:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else None


def run(args: argparse.Namespace) -> None:
    require_torch()
    train.settle_sources(args)
    from oneply.bin.training_data import load_sources
    from oneply.bin.training_run import diet_of, new_learner, share_cores
    from oneply.nets.training.batches import Lesson
    from oneply.nets.training.devices import find_device
    from oneply.nets.training.feed import feed
    from oneply.nets.training.team import Team

    learner, card = new_learner(args, device := find_device(args.device), Team())
    learner.half_precision = args.precision == "bf16"
    memory = []

    def seconds(lessons: Iterator[Lesson]) -> float:
        started = time.perf_counter()
        for lesson in islice(lessons, args.steps):
            learner.step(lesson, 0.1)
        memory.append(_own_megabytes() or 0)
        return time.perf_counter() - started

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        diet = diet_of(args, card, load_sources(args, card, Path(cache), quiet=False))
        on_disk = sum(sum(source.about.sizes.values()) for source in diet.sources)
        print(f"{diet.size:,} examples, {on_disk / 1e6:.0f} MB of tables")
        with closing(feed(diet, [args.seed], 0, share_cores(args.workers, device))) as batches:
            fresh = (lesson for lesson, _ in batches)
            kept = cycle(list(islice(fresh, _BATCHES_KEPT)))
            seconds(kept)
            # In turns, so that a slow spell of the machine falls on both.
            rounds = [(seconds(fresh), seconds(kept)) for _ in range(_ROUNDS)]
    examples = _ROUNDS * args.steps * args.batch_size
    real, ideal = (examples / sum(column) for column in zip(*rounds, strict=True))
    print(f"{real:,.0f} examples a second; {ideal:,.0f} from memory: {real / ideal:.0%}")
    print(
        f"Memory: {max(memory):.0f} MB" if any(memory) else "Memory is not measured on this system"
    )
