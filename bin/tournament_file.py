"""The TOML file that describes a tournament."""

from collections.abc import Callable
from itertools import combinations
from pathlib import Path

from oneply.bin.events import Plan
from oneply.bin.toml_file import read_settings
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.options import Option
from oneply.engines.paths import path_from

VERSION = 1
_MEET: dict[str, Callable[[int, int], bool]] = {
    "round-robin": lambda first, second: True,
    "gauntlet": lambda first, second: first == 0,
    "ladder": lambda first, second: second == first + 1,
}
_SETTINGS = (
    Option("game", "choice", "chess", "", choices=tuple(GAMES)),
    Option("kind", "choice", "round-robin", "", choices=tuple(_MEET)),
    Option("games", "integer", 20, "of each pairing", 1, 10**6),
    Option("openings", "file", "", "relative to this file"),
    Option("max-plies", "integer", 600, "", 1, 10**6),
    Option("seed", "integer", 0, "", 0, 2**31),
)
_TABLES = ("players", "rules")


def read_tournament(path: Path) -> Plan:
    table = read_settings(path, VERSION)
    try:
        known = [*(option.name for option in _SETTINGS), *_TABLES]
        for name in table.keys() - known:
            raise OptionError(f"{name} is no setting; they are {', '.join(known)}")
        game, kind, games, openings, max_plies, seed = (
            option.parse(table.get(option.name, option.default)) for option in _SETTINGS
        )
        players, rules = (table.get(name, {}) for name in _TABLES)
        if isinstance(players, list):
            entries = [("", spec) for spec in players]
        else:
            entries = list(players.items()) if isinstance(players, dict) else []
        if len(entries) < 2 or not all(isinstance(spec, str) for _, spec in entries):
            raise OptionError('[players] needs two or more lines such as Mine = "oneply"')
        if not isinstance(rules, dict):
            raise OptionError("rules go under the heading [rules]")
        pairings = [x for x in combinations(range(len(entries)), 2) if _MEET[str(kind)](*x)]
        book = path.parent / path_from(str(openings)) if openings else None
        rules_of_play = GAMES[str(game)](rules)
        return Plan(rules_of_play, entries, pairings, int(games), book, int(max_plies), int(seed))
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from None
