"""Lines of stones on a bitboard: fives, and the points that renju forbids to Black.

Point (x, y) is bit y * STRIDE + x. The spare columns keep a line from wrapping into the next row.
"""

from collections.abc import Iterator
from functools import cache

LARGEST_SIZE = 22
STRIDE = LARGEST_SIZE + 1
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)


@cache
def whole_board(size: int) -> int:
    return sum(((1 << size) - 1) << y * STRIDE for y in range(size))


def points(stones: int) -> Iterator[int]:
    """Each set bit, as a bitboard of its own."""
    while stones:
        yield stones & -stones
        stones &= stones - 1


def grown(stones: int) -> int:
    """The stones and their neighbours, some of which may be off the board."""
    near = stones
    for step in STEPS:
        near |= stones << step | stones >> step
    return near


def _runs(stones: int, step: int) -> tuple[list[int], list[int]]:
    """For n from 0 to 5, the points with n or more stones next to them on one side; the other."""
    before, after = [-1], [-1]
    for distance in range(1, 6):
        before.append(before[-1] & stones << distance * step)
        after.append(after[-1] & stones >> distance * step)
    return before, after


def _line_ends(stones: int, step: int) -> tuple[int, int]:
    """The points where a stone would make exactly five in one direction, and six or more."""
    before, after = _runs(stones, step)
    five = six = 0
    for count in range(5):
        five |= before[count] & after[4 - count]
    for count in range(6):
        six |= before[count] & after[5 - count]
    return five & ~six, six


def _blocked_fives(stones: int, blockers: int, step: int) -> int:
    """The points where a stone would make a five that has a blocker at each end."""
    before, after = _runs(stones, step)
    found = 0
    for count in range(5):
        ends = blockers << (count + 1) * step & blockers >> (5 - count) * step
        found |= before[count] & after[4 - count] & ends
    return found


def winning_points(stones: int, exact: bool, blockers: int = 0) -> int:
    """The points, empty or not, where a stone completes a five that is not between `blockers`."""
    found = 0
    for step in STEPS:
        five, six = _line_ends(stones, step)
        if five and blockers:
            five &= ~_blocked_fives(stones, blockers, step)
        found |= five if exact else five | six
    return found


def open_four_points(stones: int, empty: int, exact: bool) -> int:
    """The points where a stone makes four in a row that either end would make five."""
    found, overlines = 0, stones if exact else 0
    for step in STEPS:
        # By the first of six points in a line.
        ends = empty & empty >> 5 * step & ~(overlines << step | overlines >> 6 * step)
        for gap in range(1, 5):
            starts = ends
            for place in range(1, 5):
                starts &= (empty if place == gap else stones) >> place * step
            found |= starts << gap * step
    return found


def _run_through(stones: int, point: int, step: int) -> int:
    run = point
    while (grown := run | (run << step | run >> step) & stones) != run:
        run = grown
    return run


def run_ends(stones: int, point: int) -> int:
    """The points just beyond the runs that a stone on `point` would be part of."""
    ends = 0
    for step in STEPS:
        run = _run_through(stones, point, step)
        ends |= (run << step | run >> step) & ~run
    return ends


def _fours(black: int, empty: int, point: int, step: int) -> tuple[int, bool]:
    """How many fours pass through a black stone in one direction; whether one is straight."""
    run = _run_through(black, point, step)
    ends = (run << step | run >> step) & empty
    fives = sum(_run_through(black, end, step).bit_count() == 5 for end in points(ends))
    straight = fives == 2 and run.bit_count() == 4
    return 1 if straight else fives, straight


def _is_three(black: int, empty: int, point: int, step: int) -> bool:
    """Whether a move that is allowed, and is no five, makes this line a straight four."""
    run = _run_through(black, point, step)
    return any(
        _fours(black | end, empty ^ end, point, step)[1]
        and not winning_points(black, exact=True) & end
        and not is_forbidden(black, empty, end)
        for end in points((run << step | run >> step) & empty)
    )


def is_forbidden(black: int, empty: int, point: int) -> bool:
    """An overline, a double four or a double three, unless the stone also makes a five."""
    black, empty = black | point, empty & ~point
    lengths = [_run_through(black, point, step).bit_count() for step in STEPS]
    if 5 in lengths:
        return False
    fours = [_fours(black, empty, point, step)[0] for step in STEPS]
    if max(lengths) > 5 or sum(fours) > 1:
        return True
    others = (step for step, count in zip(STEPS, fours, strict=True) if not count)
    return sum(_is_three(black, empty, point, step) for step in others) > 1


def forbidden_points(black: int, empty: int) -> int:
    # Only a point with two stones near it on two lines, or four on one, needs the full test.
    one_line = suspects = 0
    for step in STEPS:
        one = two = three = four = 0
        open_before = open_after = -1
        for distance in range(step, 5 * step, step):
            open_before &= (black | empty) << distance
            open_after &= (black | empty) >> distance
            for stones in black << distance & open_before, black >> distance & open_after:
                four |= three & stones
                three |= two & stones
                two |= one & stones
                one |= stones
        suspects |= four | one_line & two
        one_line |= two
    return sum(point for point in points(suspects & empty) if is_forbidden(black, empty, point))
