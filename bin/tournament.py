"""Play a round robin or a gauntlet from a TOML file, and rate the players.

  game = "othello"
  kind = "round-robin"    # In a "gauntlet" the first player meets each of the others,
                          # and in a "ladder" each meets the next.
  games = 20              # Of each pairing. Also: openings, max-plies, seed, [rules].

  [players]
  Shipped = "oneply"
  Mine = "oneply,Model=me.onnx"
  Random = "random"

The games and a plot go beside the file. Stop at any time; the same command resumes.

example: oneply tournament league.toml
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from oneply.bin.charts import chart_file, picture_path
from oneply.bin.events import Standings, add_json, announce, check_json, finite, hold
from oneply.bin.pools import add_pool
from oneply.bin.tournament_file import read_tournament
from oneply.engines.arena.ratings import Rating, rate
from oneply.engines.errors import OptionError
from oneply.engines.records.writing import writer_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--out", type=Path, help="the file of games (default: beside FILE)")
    parser.add_argument("--plot", type=picture_path, help="(default: an SVG beside the games)")
    add_json(parser)
    add_pool(parser)


def _points(standings: Standings, entrant: int, other: int) -> tuple[float, int]:
    """And the games that they are out of."""
    if not (score := standings.scores.get((min(entrant, other), max(entrant, other)))):
        return 0.0, 0
    games = score.games.total()
    return score.points if entrant < other else games - score.points, games


def _cross_table(
    standings: Standings, ratings: Sequence[Rating], order: Sequence[int]
) -> list[str]:
    def cell(points: float, games: int) -> str:
        return f"{points:g}/{games}" if games else "-"

    places = [str(place) for place in range(1, len(order) + 1)]
    rows = [["", "Player", "Elo", "95% interval", "Points", "Void", *places]]
    for place, entrant in zip(places, order, strict=True):
        elo, low, high = ratings[entrant]
        met = [_points(standings, entrant, other) for other in order]
        whole = cell(sum(x for x, _ in met), sum(x for _, x in met))
        figures = [f"{elo:+.0f}", f"{low:+.0f} to {high:+.0f}", whole, str(standings.void[entrant])]
        rows.append([place, standings.names[entrant], *figures, *(cell(*x) for x in met)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(x.ljust(widths[i]) if i == 1 else x.rjust(widths[i]) for i, x in enumerate(row))
        for row in rows
    ]


def _plot(path: Path, title: str, names: Sequence[str], ratings: Sequence[Rating]) -> None:
    with chart_file(path, title, "Elo, with its 95% interval", "", 1.4 + 0.3 * len(names)) as axes:
        margins = [[x.elo - x.low for x in ratings], [x.high - x.elo for x in ratings]]
        axes.errorbar([x.elo for x in ratings], range(len(names)), xerr=margins, fmt="o", capsize=4)
        axes.set_yticks(range(len(names)), names)
        axes.set_ylim(len(names) - 0.5, -0.5)


def run(args: argparse.Namespace) -> None:
    plan = read_tournament(args.file)
    out = args.out or args.file.with_suffix(writer_of(plan.game.name).suffix)
    check_json(args, args.file, plan.openings, out)
    if args.plot and args.plot.resolve() == out.resolve():
        raise OptionError(f"the plot would replace the games in {out}; choose another --plot")
    standings = hold(plan, args, out, lambda x: f"{x.void.total()} void" if x.void else "")
    ratings = rate(standings.scores, len(plan.players))
    order = sorted(range(len(ratings)), key=lambda entrant: -ratings[entrant].elo)
    plot = args.plot or out.with_name(out.name + ".svg")
    _plot(plot, args.file.stem, [standings.names[x] for x in order], [ratings[x] for x in order])
    players = [
        {
            "name": standings.names[x],
            "elo": finite(ratings[x].elo),
            "elo_interval": [finite(bound) for bound in ratings[x][1:]],
            "points_and_games": [_points(standings, x, other) for other in order],
            "void": standings.void[x],
        }
        for x in order
    ]
    lines = [
        *_cross_table(standings, ratings, order),
        f"The games are in {out}, the plot in {plot}",
    ]
    announce(args, standings, lines, {"game": plan.game.name, "players": players})
