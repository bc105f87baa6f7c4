"""Games that keep coming back to earlier positions, for the rules of repetition."""

import random

from oneply.engines.games import GAMES

# Positions of few moves, so that every reply can be tried, and a way to begin.
_STARTS = {
    "chess": [
        ("7k/8/8/8/8/8/1B6/KN6 b - -", ""),
        ("4k2r/7p/7P/8/8/p7/P7/R3K3 w Qk -", "a1b1 h8g8 b1a1 g8h8"),
    ],
    "shogi": [
        ("7gk/7s1/9/9/9/9/9/1S7/KG7 b - 1", ""),
        ("4k4/9/9/9/9/9/9/9/K4R3 b - 1", "4i5i 5a4a 5i4i 4a5a " * 2 + "4i5i 5a4a"),
        ("8k/7s1/9/9/9/9/9/9/K8 b Ss 1", "S*3c S*3a 3c2b 3a2b " * 2 + "S*3c S*3a"),
        ("6s1k/7s1/6S2/9/9/9/9/9/K8 b - 1", "3c2b 3a2b S*3c S*3a " * 2 + "3c2b 3a2b"),
    ],
}


def _shuffled(position, rng):
    for _ in range(40):
        yield position
        if not (children := [x for x in map(position.play, position.legal_moves) if not x.outcome]):
            return
        returns = [x for x in children if x.repetitions]
        returns = returns or [x for x in children if x.repeating_moves()]
        position = rng.choice(returns if returns and rng.random() < 0.75 else children)


def shuffled_positions(name):
    for text, moves in _STARTS[name]:
        start = GAMES[name]().position(text).play_all(moves.split())
        if start.repetitions == 2:
            yield start
        else:
            for seed in range(4):
                yield from _shuffled(start, random.Random(seed))
