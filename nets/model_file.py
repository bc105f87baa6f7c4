"""The net file: an ONNX model whose metadata holds our card. It is never a pickle.

The card is read straight from the protobuf, so that a wrong or damaged file is refused in plain
words before onnxruntime sees it, and so that serving needs no `onnx` package.
"""

import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from oneply.engines.atomic import write_atomically
from oneply.engines.errors import ModelError
from oneply.engines.paths import path_from
from oneply.nets.plain_graph import check_plain
from oneply.nets.protobuf import field, fields

VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
LARGEST_FILE = 1 << 30
_GRAPH, _METADATA, _KEY, _VALUE = 7, 14, 1, 2
_CARD_KEY = b"oneply"


class Card(NamedTuple):
    game: str
    encoder: str
    architecture: dict[str, Any]
    rules: list[dict[str, Any]]
    """Each choice of rules and board size that it was trained on."""
    provenance: list[dict[str, Any]]
    """One entry a training run, the oldest first."""


class NetFile(NamedTuple):
    card: Card
    onnx: bytes


def shipped_net(game: str) -> Path:
    return SHIPPED / f"{game}.onnx"


def net_file(game: str, path: str) -> Path:
    """What the Model option names."""
    return path_from(path) if path else shipped_net(game)


def _checksum(model: bytes) -> int:
    checksum = 0
    for number, content in fields(memoryview(model)):
        if number == _GRAPH:
            checksum = zlib.crc32(content, checksum)
    return checksum


def write_net(path: Path, card: Card, model: bytes) -> None:
    """`model` is a serialised ONNX model with no card yet. Protobuf lets us append one."""
    text = json.dumps({"version": VERSION, "checksum": _checksum(model), **card._asdict()})
    entry = field(_KEY, _CARD_KEY) + field(_VALUE, text.encode())
    write_atomically(path, model + field(_METADATA, entry))


def _read_card(model: bytes) -> Card:
    entries = (dict(fields(x)) for number, x in fields(memoryview(model)) if number == _METADATA)
    text = {bytes(entry[_KEY]): entry.get(_VALUE, b"") for entry in entries}[_CARD_KEY]
    card = json.loads(bytes(text))
    if card["version"] != VERSION:
        raise ModelError(f"it has net format {card['version']}, which needs a newer oneply")
    if card["checksum"] != _checksum(model):
        raise ModelError("it is damaged: its checksum does not match")
    check_plain(memoryview(model))
    parts = [card[name] for name in Card._fields]
    if list(map(type, parts)) != [str, str, dict, list, list]:
        raise ValueError
    if not all(isinstance(x, dict) for x in (*card["rules"], *card["provenance"])):
        raise ValueError
    return Card(*parts)


def read_net(path: Path, game: str | None = None) -> NetFile:
    try:
        if not path.is_file():
            raise ModelError("it is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > LARGEST_FILE:
            raise ModelError("it is over 1 GiB")
        model = path.read_bytes()
        card = _read_card(model)
        if game not in (None, card.game):
            raise ModelError(f"it is a net for {card.game}, not {game}")
    except ModelError as error:
        cause = str(error)
    except OSError as error:
        cause = error.strerror or str(error)
    except (ValueError, LookupError, TypeError, RecursionError):
        cause = "it is damaged, or not a oneply net"
    else:
        return NetFile(card, model)
    raise ModelError(f"cannot load {path}: {cause}")
