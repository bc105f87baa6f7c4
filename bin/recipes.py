"""Recipes: a command's flags, kept in a TOML file. Flags on the command line outrank them."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from oneply.bin.toml_file import read_settings
from oneply.engines.errors import OptionError
from oneply.engines.options import spell
from oneply.engines.paths import path_from

VERSION = 1
RECIPES = Path(__file__).parents[1] / "nets" / "training" / "recipes"


def _names() -> list[str]:
    return sorted(file.stem for file in RECIPES.glob("*.toml"))


def add_recipe(parser: argparse.ArgumentParser, purpose: str = "settings") -> None:
    parser.add_argument("--recipe", help=f"{purpose}: a TOML file, or {', '.join(_names())}")


def _find(name: str) -> Path:
    path = RECIPES / f"{name}.toml" if name in _names() else Path(name)
    if not path.is_file():
        raise OptionError(f"no recipe {name!r}; give a TOML file or one of {', '.join(_names())}")
    return path


def _flat(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Headings only group the settings."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value)
        else:
            yield name.lower().replace("_", "-"), value


def _value(action: argparse.Action, value: Any, folder: Path) -> Any:
    def one(value: Any) -> Any:
        parsed: Any = action.type(spell(value)) if callable(action.type) else spell(value)
        if action.choices and parsed not in action.choices:
            raise ValueError(f"expected {' or '.join(map(str, action.choices))}, not {value!r}")
        is_net = action.metavar == "NET" and parsed != "shipped"
        if is_net or action.type is Path:
            path = folder / path_from(str(parsed))
            return str(path) if is_net else path
        return parsed

    if action.nargs == 0:
        if not isinstance(value, bool):
            raise ValueError(f"expected true or false, not {value!r}")
        return value
    if isinstance(action.default, list):
        return [one(item) for item in (value if isinstance(value, list) else [value])]
    return one(value)


def parse_with_recipe(
    parser: argparse.ArgumentParser, command: str, arguments: list[str]
) -> argparse.Namespace:
    given = parser.parse_intermixed_args(arguments)
    if not getattr(given, "recipe", None):
        return given
    path = _find(given.recipe)
    settings = dict(_flat(read_settings(path, VERSION)))
    # `eval` takes from a training recipe only what it knows: the choice of data.
    meant_for, borrows = settings.pop("command", "train"), parser.get_default("borrows_recipes")
    if meant_for != command and not borrows:
        raise OptionError(f"{given.recipe} is a recipe for `oneply {meant_for}`")
    actions = {
        (action.option_strings or [action.dest])[0].removeprefix("--"): action
        for action in parser._actions
        if action.dest not in ("help", "recipe")
    }
    defaults = {}
    for name, value in settings.items():
        if action := actions.get(name):
            try:
                defaults[action.dest] = _value(action, value, path.parent)
            except (argparse.ArgumentTypeError, ValueError) as error:
                raise OptionError(f"{path}: {name}: {error}") from None
        elif not borrows:
            raise OptionError(f"{path}: {name} is no setting; they are {', '.join(actions)}")
    # A list on the command line replaces the recipe's, and so does either kind of budget.
    replaced = {name for name, value in vars(given).items() if isinstance(value, list) and value}
    if getattr(given, "minutes", None):
        replaced.add("core_minutes")
    parser.set_defaults(**{x: value for x, value in defaults.items() if x not in replaced})
    return parser.parse_intermixed_args(arguments)
