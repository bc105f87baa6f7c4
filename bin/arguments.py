"""Command-line arguments that several commands share."""

import argparse
import math
from collections.abc import Callable
from typing import TypeVar

from oneply.engines.arena.workers import core_count

Number = TypeVar("Number", int, float)


def within(kind: type[Number], low: float, high: float = math.inf) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        try:
            if low <= (number := kind(text)) <= high and math.isfinite(number):
                return number
        except (ValueError, OverflowError):
            pass
        noun = "a whole number" if kind is int else "a number"
        bounds = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise argparse.ArgumentTypeError(f"expected {noun} {bounds}, not {text!r}")

    return parse


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def add_pairs(parser: argparse.ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(
        flag, type=_pair, action="append", default=[], metavar="NAME=VALUE", help=help
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    add_pairs(parser, "--rule", "a rule of the game, such as Size=19; may be repeated")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_pairs(parser, "--option", "an engine option, such as Picker=value; may be repeated")


def add_workers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workers", type=within(int, 1), default=core_count(), help="cores to use (default: all)"
    )


def add_budget(parser: argparse.ArgumentParser) -> None:
    minutes = within(float, 0.001)
    parser.add_argument("--minutes", type=minutes, help="the time budget (default 10)")
    parser.add_argument("--core-minutes", type=minutes, help="a budget in processor time instead")


def budget_of(args: argparse.Namespace) -> tuple[float, bool]:
    """Seconds, and whether they are processor time."""
    return 60 * (args.core_minutes or args.minutes or 10), bool(args.core_minutes)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=within(int, 0), default=0, help="for all that is random")
