"""Players from text such as `oneply,Picker=value`, `uci:stockfish,depth=1` or `random`."""

import re

from oneply.bin.wiring import build_engine
from oneply.engines.arena import BASELINES
from oneply.engines.arena.engine_player import EnginePlayer
from oneply.engines.arena.player import Player
from oneply.engines.errors import OptionError, excerpt
from oneply.engines.game import Game
from oneply.protocols.clients import CLIENTS


def open_player(spec: str, game: Game, **defaults: str) -> Player:
    """`defaults` are settings for an outside engine, which the text may override."""
    # A comma parts settings only where a name and = follow, so a path may hold one.
    head, *pairs = re.split(r",(?=[\w -]+=)", spec)
    settings = {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}
    protocol, _, command = head.partition(":")
    if head == "oneply":
        return EnginePlayer(build_engine(game.name, {**game.rules, **settings}), spec)
    if spec in BASELINES:
        return BASELINES[spec](game)
    if protocol in CLIENTS and command:
        return CLIENTS[protocol](game, command, defaults | settings)
    raise OptionError(
        f"unknown player {excerpt(spec)}; use oneply, {', '.join(BASELINES)}, or PROTOCOL:COMMAND"
        f" with one of {', '.join(CLIENTS)}, then settings such as ,depth=4"
    )
