"""Show what a net file says of itself: its game, its shape, and what it was trained on.

example: oneply info chess
"""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oneply.engines.games import GAMES
from oneply.nets.model_file import read_net, shipped_net


def net_path(name: str) -> Path:
    """A game's name stands for its shipped net."""
    return shipped_net(name) if name in GAMES else Path(name)


def _plainly(value: object) -> str:
    return " / ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def as_pairs(fields: Mapping[str, Any]) -> str:
    def shown(value: object) -> str:
        if not isinstance(value, Mapping):
            return _plainly(value)
        return "(" + ", ".join(f"{name} {_plainly(x)}" for name, x in value.items()) + ")"

    return ", ".join(f"{name} {shown(value)}" for name, value in fields.items() if value != "")


def describe_run(run: Mapping[str, Any]) -> str:
    lines = ["Trained: " + as_pairs({name: run[name] for name in run if name != "data"})]
    for source in run["data"]:
        teachers = "".join(f", labelled by {teacher}" for teacher in source["teachers"])
        examples = f"{source['examples']:,} examples{teachers}"
        lines.append(f"  {source['name']}: {examples}, share {source['share']}")
        lines.append(f"    held out: {as_pairs(source['held out']) or 'too few games'}")
        if source.get("test"):
            lines.append(f"    test: {as_pairs(source['test'])}")
    return "\n".join(lines)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("net", help="a net file, or a game's name for its shipped net")


def run(args: argparse.Namespace) -> None:
    card, model = read_net(net_path(args.net))
    print(f"A net for {card.game}, {len(model) / 1e6:.2f} MB, encoder {card.encoder}")
    print(f"Shape: {as_pairs(card.architecture)}")
    if any(card.rules):
        print(f"Rules: {'; '.join(map(as_pairs, card.rules))}")
    for training_run in card.provenance:
        try:
            print(describe_run(training_run))
        except (LookupError, TypeError, ValueError, AttributeError):
            print(f"Trained: {as_pairs(training_run)}")
