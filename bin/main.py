"""The `oneply` command. Each subcommand is the module of its name, imported when it is run."""

import argparse
import os
import signal
import sys
from importlib import import_module

from oneply import __version__
from oneply.bin.flags.recipes import parse_with_recipe
from oneply.bin.streams import prepare_streams
from oneply.engines.errors import OneplyError

COMMANDS = {
    "play": "play in your browser",
    "engines": "print the path of each engine, to paste into a GUI",
    "move": "show a position and its ranked moves",
    "review": "find the mistakes in games, with annotated copies and a page",
    "match": "play two players against each other",
    "tournament": "play a round robin or a gauntlet, and rate the players",
    "openings": "make level openings for matches",
    "stats": "count the games, positions and first moves in files",
    "label": "have a teacher engine score positions",
    "train": "train a net on games or labels",
    "distill": "have a teacher engine teach a net as it plays",
    "selfplay": "let a net teach itself",
    "eval": "score a net on games or puzzles",
    "calibrate": "fit a net's win rates, and its reviews, to a deep engine",
    "label-human": "have the Maia nets label rated chess games",
    "train-human": "train a net that plays chess as people of a rating do",
    "eval-human": "measure how like people the chess levels play",
    "levels": "measure the steps between levels, and what each overlooks",
    "info": "show what a net file says of itself",
    "average": "write the mean of NNUEs from one lineage",
    "shrink": "write a smaller copy of an NNUE",
    "export-web": "write a static page on which a net plays in the visitor's browser",
    "bench": "measure start-up, move times and memory",
    "bench-training": "measure the trainer's speed and memory",
}
_OVERVIEW = f"""\
oneply {__version__}: neural engines for board games that move at once, with no search.

usage: oneply COMMAND ...

{chr(10).join(f"  {name:<16}{summary}" for name, summary in COMMANDS.items())}

Try `oneply play`. `oneply COMMAND --help` says more."""


def _run(name: str, arguments: list[str]) -> None:
    command = import_module(f"oneply.bin.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(
        prog=f"oneply {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    command.run(parse_with_recipe(parser, name, arguments))


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, OneplyError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return f"internal error: {error!r}. Set ONEPLY_DEBUG=1 for the details of a bug report."


def main() -> int:
    prepare_streams()
    name, *arguments = sys.argv[1:] or ["--help"]
    asks_for_help = name in ("--help", "-h", "help", "--version")
    if name not in COMMANDS and not asks_for_help:
        print(f"oneply: unknown command {name!r}; use {', '.join(COMMANDS)}", file=sys.stderr)
        return 2
    # A polite kill is treated as Ctrl-C, so that work is saved and engines are closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if asks_for_help:
            print(f"oneply {__version__}" if name == "--version" else _OVERVIEW)
        else:
            _run(name, arguments)
    except Exception as error:
        if os.environ.get("ONEPLY_DEBUG"):
            raise
        print(f"oneply {name}: {_explain(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"\noneply {name}: interrupted", file=sys.stderr)
        return 130
    return 0
