"""The `oneply` command. Each subcommand is the module of its name, imported when it is run."""

import argparse
import io
import sys
from importlib import import_module

from oneply import __version__
from oneply.engines.errors import OneplyError

COMMANDS = {
    "engines": "print the path of each engine, to paste into a GUI",
    "move": "show a position and its ranked moves",
    "match": "play two players against each other",
    "openings": "make level openings for matches",
    "label": "have a teacher engine score positions",
    "train": "train a net on games or labels",
    "eval": "score a net on games or puzzles",
    "info": "show what a net file says of itself",
    "bench": "measure start-up, move times and memory",
}
_OVERVIEW = f"""\
oneply {__version__}: neural engines for board games that move at once, with no search.

usage: oneply COMMAND ...

{chr(10).join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())}

Try `oneply move chess`. `oneply COMMAND --help` says more."""


def _run(name: str, arguments: list[str]) -> None:
    command = import_module(f"oneply.bin.{name}")
    parser = argparse.ArgumentParser(
        prog=f"oneply {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    command.run(parser.parse_intermixed_args(arguments))


def main() -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("--help", "-h", "help", "--version"):
        print(f"oneply {__version__}" if name == "--version" else _OVERVIEW)
        return 0
    if name not in COMMANDS:
        print(f"oneply: unknown command {name!r}; use {', '.join(COMMANDS)}", file=sys.stderr)
        return 2
    try:
        _run(name, arguments)
    except BrokenPipeError:
        return 0
    except (OneplyError, OSError) as error:
        print(f"oneply {name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"\noneply {name}: interrupted", file=sys.stderr)
        return 130
    return 0
