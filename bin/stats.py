"""Count the games in files: results, distinct positions, and how each first move has scored.

example: oneply stats games.pgn --after "e4 c5" --plot sicilian.png
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from oneply.bin.arguments import add_workers, within
from oneply.bin.charts import chart_file, picture_path
from oneply.bin.progress import progress_bar
from oneply.bin.selecting import NOTHING_PASSED, add_filters, selection_of
from oneply.bin.skips import Skips
from oneply.engines.arena.workers import local_pool
from oneply.engines.errors import IllegalMoveError, RecordError
from oneply.engines.games import GAMES
from oneply.engines.records.census import Census, Results, count_game, total
from oneply.engines.records.lots import Reading, in_lots
from oneply.engines.records.reading import game_in, read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--game", choices=list(GAMES), help="(default: that of the first records)")
    add("--after", default="", metavar="MOVES", help="tabulate the move after these instead")
    add("--top", type=within(int, 1), default=20, help="moves shown (default 20)")
    add(
        "--plot",
        nargs="?",
        const=Path("stats.png"),
        type=picture_path,
        metavar="PICTURE",
        help="draw the table too (default stats.png)",
    )
    add_workers(parser)
    add_filters(parser)


def _check_line(game: str, args: argparse.Namespace) -> None:
    """By the first record's rules, so that a slip is named before the long read."""
    for record in read_records(game, args.files, lambda _: None):
        try:
            GAMES[game](record.rules).position().play_all(args.after.split())
        except IllegalMoveError as error:
            raise IllegalMoveError(f"--after: {error}") from None
        return


def _print_positions(census: Census, first: str, least: int) -> None:
    def counts(seen: Counter[int]) -> tuple[int, int]:
        common = [count for count in seen.values() if count >= least]
        return sum(common), len(common)

    print("Positions: {:,}, of which {:,} are distinct".format(*counts(census.occurrences)))
    if moves := sorted(census.after_move):
        rows = {str(number): census.after_move[number] for number in moves}
        rows[f"{moves[0]} to {moves[-1]}"] = sum(rows.values(), Counter[int]())
        print(f"\n{f'After {first} move':<18}{'positions':>11}{'distinct':>10}")
        for name, seen in rows.items():
            print("{:<18}{:>11,}{:>10,}".format(name, *counts(seen)))


def _plot(path: Path, title: str, sides: Sequence[str], rows: list[tuple[str, Results]]) -> None:
    outcomes = {1: f"{sides[0]} wins", 0.5: "Draws", 0: f"{sides[1]} wins", None: "No result"}
    with chart_file(path, title, "Games", "", 1.4 + 0.25 * len(rows)) as axes:
        left = [0] * len(rows)
        for result, label in outcomes.items():
            if any(games := [results[result] for _, results in rows]):
                axes.barh([move for move, _ in rows], games, left=left, label=label)
                left = [x + y for x, y in zip(left, games, strict=True)]
        axes.invert_yaxis()
    print(f"Wrote {path}")


def run(args: argparse.Namespace) -> None:
    game = args.game or game_in(args.files)
    _check_line(game, args)
    count = partial(count_game, selection_of(args), args.after.split())
    census, sides = Census(), GAMES[game].sides
    with (
        Skips() as skips,
        local_pool(args.workers) as pool,
        progress_bar(unit=" games", leave=False) as bar,
    ):
        for lot in in_lots(Reading(game, args.files, args.max_games), count, total, pool, skips):
            census.add(lot.content)
            bar.update(lot.games)
    if not (results := census.results):
        raise RecordError(f"the files hold no {game} games{NOTHING_PASSED}")
    print(
        f"Games of {game}: {results.total():,}" + f"; {skips.count:,} skipped" * bool(skips.count)
    )
    tallies = (
        f"{sides[0]} wins {results[1]:,}, draws {results[0.5]:,}, {sides[1]} wins {results[0]:,}"
    )
    rest = results.total() - results[1] - results[0.5] - results[0]
    print(f"Results: {tallies}" + f", no result {rest:,}" * bool(rest))
    _print_positions(census, f"{sides[0]}'s", args.min_count)

    rows = sorted(census.next_moves.items(), key=lambda row: (-row[1].total(), row[0]))[: args.top]
    title = f"After {args.after}" if args.after else "First move"
    if not rows:
        print(f"\n{title}: no game has one, from the usual start.")
        return
    print(f"\n{title}\n{'move':<8}{'games':>9}{f'{sides[0]} wins':>12}{'win rate':>10}")
    for move, results in rows:
        known = results.total() - results[None]
        rate = f"{results[1] / known:.1%}" if known else ""
        print(f"{move:<8}{results.total():>9,}{results[1]:>12,}{rate:>10}")
    if args.plot:
        _plot(args.plot, title, sides, rows)
