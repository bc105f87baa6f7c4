"""The nets that the board offers: the shipped ones, those in the data folder, and any named."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from oneply.bin.data_folder import nets_folder
from oneply.engines.errors import ModelError
from oneply.engines.games import GAMES
from oneply.engines.paths import legible
from oneply.nets.model_file import read_net, shipped_net
from oneply.protocols.web.messages import SHIPPED


@lru_cache(1024)
def _game_of(path: Path, _modified: int) -> str:
    return read_net(path).card.game


def list_nets(named: Sequence[Path]) -> dict[str, dict[str, Path]]:
    """By game and by name. Those in `named` come first, so that the board starts with one."""
    nets: dict[str, dict[str, Path]] = {game: {} for game in GAMES}

    def add(path: Path) -> None:
        with suppress(ModelError, OSError, KeyError):
            listed = nets[_game_of(path, path.stat().st_mtime_ns)]
            name = legible(path.name)
            while name == SHIPPED or listed.setdefault(name, path) != path:
                name += "+"

    for path in named:
        add(path.resolve())
    for game, listed in nets.items():
        listed[SHIPPED] = shipped_net(game)
    for path in sorted(nets_folder().glob("*.onnx")):
        add(path.resolve())
    return nets
