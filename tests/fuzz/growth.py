"""Repeats each short stretch of each seed, and reports where time or memory grows too fast.

example: python tests/fuzz/growth.py
"""

import re
import sys
import time
import tracemalloc
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from fuzz_targets import DIALOGUES, TARGETS, text_records

_SMALL = 2_000
_TOO_FAST = 25
_NOISE = 0.03


def stretches(seed):
    """Each kind of word or mark, alone and with the next few, at its first place."""
    parts, seen = [*re.finditer(rb"(?s)[A-Za-z]+|[\xc0-\xff][\x80-\xbf]+|.", seed)], set()
    for at, first in enumerate(parts):
        for last in parts[at : at + 4]:
            stretch = seed[first.start() : last.end()]
            line = seed.count(b"\n", 0, first.start())
            if (
                kind := (line, re.sub(rb"\d", b"0", re.sub(rb"[A-Za-z]+", b"a", stretch)))
            ) not in seen:
                seen.add(kind)
                yield seed[: first.start()], stretch, seed[first.start() :]


def seconds(target, content):
    started = time.process_time()
    target(content)
    return time.process_time() - started


def peak(target, content):
    tracemalloc.start()
    target(content)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def main():
    cases = [("records", seed) for seed in text_records()]
    cases += [(name, line.encode()) for name in DIALOGUES for line in DIALOGUES[name].split(";")]
    tried = faults = 0
    for name, seed in cases:
        target = TARGETS[name][0]
        target(seed)
        for before, stretch, after in stretches(seed):
            # A spoiler after it makes a pattern fail late, which is when it backtracks.
            small, large = (
                before + stretch * (size // len(stretch)) + b"\x01" + after
                for size in (_SMALL, 10 * _SMALL)
            )
            tried += 1
            if (slow := seconds(target, large)) < _NOISE:
                continue
            quick = seconds(target, small)
            if slow > _TOO_FAST * quick and seconds(target, large) > _TOO_FAST * quick:
                faults += 1
                print(f"{name}: {quick:.3f} s, then {slow:.3f} s: {before[-30:]} + {stretch}...")
            elif "--memory" in sys.argv and peak(target, large) > _TOO_FAST * peak(target, small):
                faults += 1
                print(f"{name}: memory: {before[-30:]} + {stretch}...")
    print(f"{faults} of {tried} grew over {_TOO_FAST} times at 10 times the size")


main()
