"""The flags that choose games and positions, which `train`, `eval` and `stats` share."""

import argparse
from collections.abc import Iterator

from oneply.bin.arguments import within
from oneply.engines.arena.workers import Pool
from oneply.engines.errors import OptionError
from oneply.engines.records.lots import Reading
from oneply.engines.records.reading import Complain
from oneply.engines.records.record import Record
from oneply.engines.records.selection import GAME_RESULTS, RESULTS, Selection, Split
from oneply.engines.records.tally import MERGES, common_records, merged_records

NOTHING_PASSED = "; does anything pass the filters?"


def add_filters(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument_group("filters").add_argument, within(int, 0)
    add("--player", action="append", default=[], metavar="NAME", help="this player's moves only")
    add("--min-rating", type=count, metavar="N", help="moves of players rated at least this")
    add("--max-rating", type=count, metavar="N", help="and at most this")
    add(
        "--result",
        action="append",
        default=[],
        choices=[*RESULTS, *GAME_RESULTS],
        help="the mover's result, or the game's; may be repeated",
    )
    add("--first-ply", type=count, default=0, metavar="N", help="positions after N or more plies")
    add("--last-ply", type=count, metavar="N", help="and after N or fewer")
    add("--min-count", type=within(int, 1), default=1, metavar="N", help="that occur this often")
    add("--max-games", type=within(int, 1), metavar="N", help="read only a source's first N")


def add_split(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument_group("split").add_argument, Split()
    share = within(float, 0, 0.45)
    add("--merge", choices=MERGES, help="make each distinct position one example, with this result")
    add("--validation", type=share, default=usual.validation, help="share held out (default 0.1)")
    add("--test", type=share, default=usual.test, help="a further share, scored once at the end")


def selection_of(args: argparse.Namespace) -> Selection:
    for low, high in ("first_ply", "last_ply"), ("min_rating", "max_rating"):
        if getattr(args, high) is not None and (getattr(args, low) or 0) > getattr(args, high):
            raise OptionError(f"--{low} is above --{high}".replace("_", "-"))
    return Selection(
        tuple(args.player),
        args.min_rating,
        args.max_rating,
        tuple(args.result),
        args.first_ply,
        args.last_ply,
    )


def needs_counting(args: argparse.Namespace) -> bool:
    return bool(args.merge) or args.min_count > 1


def counted_records(
    args: argparse.Namespace, reading: Reading, pool: Pool, complain: Complain
) -> Iterator[Record]:
    """What is left after every filter, where `needs_counting`."""
    if args.merge:
        return merged_records(
            reading, selection_of(args), args.min_count, args.merge, pool, complain
        )
    return common_records(reading, selection_of(args), args.min_count, pool, complain)
