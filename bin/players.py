"""Players from text such as `oneply,Picker=value`, `uci:stockfish,depth=1` or `random`."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from oneply.bin.wiring import build_engine
from oneply.engines.arena import BASELINES
from oneply.engines.arena.engine_player import EnginePlayer
from oneply.engines.arena.player import Player
from oneply.engines.arena.workers import Parcel, Pool
from oneply.engines.errors import OptionError, excerpt
from oneply.engines.game import Game
from oneply.engines.options import fold
from oneply.nets.model_file import net_file, read_net
from oneply.protocols.clients import CLIENTS


def _parts(spec: str) -> tuple[str, dict[str, str]]:
    # A comma parts settings only where a name and = follow, so a path may hold one.
    head, *pairs = re.split(r",(?=[\w -]+=)", spec)
    return head, {name.strip(): x for name, _, x in (pair.partition("=") for pair in pairs)}


def _baseline(name: str, game: Game, settings: Mapping[str, str]) -> Player:
    options = {option.name: option for option in BASELINES[name].settings}
    for unknown in map(fold, settings):
        if unknown not in options:
            raise OptionError(
                f"{name} has no setting {unknown}; it has {', '.join(options) or 'none'}"
            )
    make: Callable[..., Player] = BASELINES[name]
    return make(game, **{fold(x): options[fold(x)].parse(value) for x, value in settings.items()})


def open_player(spec: str, game: Game, net: Parcel | None = None, **defaults: str) -> Player:
    """`net` stands for the text's Model. `defaults` are settings for an outside engine, which the
    text may override."""
    head, settings = _parts(spec)
    protocol, _, command = head.partition(":")
    if head == "oneply":
        if net:
            settings = {x: value for x, value in settings.items() if fold(x) != "model"}
            settings["Model"] = str(net.path())
        return EnginePlayer(build_engine(game.name, {**game.rules, **settings}), spec)
    if head in BASELINES:
        return _baseline(head, game, settings)
    if protocol in CLIENTS and command:
        return CLIENTS[protocol](game, command, defaults | settings)
    raise OptionError(
        f"unknown player {excerpt(spec)}; use oneply, {', '.join(BASELINES)}, or PROTOCOL:COMMAND"
        f" with one of {', '.join(CLIENTS)}, then settings such as ,depth=4"
    )


def _net_of(spec: str, game: Game) -> Path | None:
    head, settings = _parts(spec)
    path = {fold(name): value for name, value in settings.items()}.get("model", "")
    return net_file(game.name, path.strip().strip('"')) if head == "oneply" else None


def identity_of(spec: str, game: Game) -> str:
    """Text that changes if the player does, as when its net is trained again."""
    net = _net_of(spec, game)
    return f"{spec} {zlib.crc32(read_net(net, game.name).onnx):08x}" if net else spec


def _name_of(open_one: Callable[[], Player]) -> str:
    with open_one() as player:
        return player.name


@contextmanager
def sent_player(
    spec: str, game: Game, pool: Pool, **defaults: str
) -> Iterator[tuple[str, Callable[[], Player]]]:
    """The player's name, and a way to open it in any of the pool's jobs. It is tried once there,
    so that a wrong one fails before any work is done."""
    if net := _net_of(spec, game):
        read_net(net, game.name)
        with pool.sending(net) as parcel:
            open_one = partial(open_player, spec, game, parcel)
            yield next(pool.run(_name_of, [open_one])), open_one
    else:
        open_one = partial(open_player, spec, game, None, **defaults)
        yield next(pool.run(_name_of, [open_one])), open_one
