"""The sets of squares whose contents make an Othello token, in every place that they occur."""

from typing import NamedTuple


class Pattern(NamedTuple):
    """The two wings are each other's mirror image, so swapping them gives the same token."""

    family: int
    base: int
    """3 for what is on a square; 6 also tells who can play on an empty one."""
    middle: list[int]
    wing: list[int]
    other_wing: list[int]


_SHAPES = [
    (3, "", "a1 b1 c1 d1", "h1 g1 f1 e1"),
    (3, "", "a2 b2 c2 d2", "h2 g2 f2 e2"),
    (3, "", "a3 b3 c3 d3", "h3 g3 f3 e3"),
    (3, "", "a4 b4 c4 d4", "h4 g4 f4 e4"),
    (3, "", "a1 b2 c3 d4", "h8 g7 f6 e5"),
    (3, "e4", "b1 c2 d3", "h7 g6 f5"),
    (3, "", "c1 d2 e3", "h6 g5 f4"),
    (3, "f3", "d1 e2", "h5 g4"),
    (3, "a1 b2 c3", "b1 c1 c2", "a2 a3 b3"),
    (3, "", "c1 d1 c2 d2", "f1 e1 f2 e2"),
    (6, "a1 b1 c1 d1 b2", "", ""),
    (6, "a1 b2", "b1", "a2"),
    (6, "", "c1 d1", "f1 e1"),
]


def _image(names: str, symmetry: int) -> list[int]:
    places = [(ord(file) - ord("a"), int(rank) - 1) for file, rank in map(tuple, names.split())]
    squares = [8 * x + y if symmetry & 4 else 8 * y + x for x, y in places]
    return [square ^ 7 * (symmetry & 1) ^ 28 * (symmetry & 2) for square in squares]


def patterns(first_token: int) -> tuple[list[Pattern], int]:
    """Every pattern, and the first token that none of them uses."""
    found: dict[tuple[int, frozenset[int]], Pattern] = {}
    for base, *parts in _SHAPES:
        for symmetry in range(8):
            middle, wing, other_wing = (_image(part, symmetry) for part in parts)
            pattern = Pattern(first_token, base, middle, wing, other_wing)
            found.setdefault((first_token, frozenset(middle + wing + other_wing)), pattern)
        wings = base ** len(wing)
        first_token += base ** len(middle) * wings * (wings + 1) // 2
    return list(found.values()), first_token
