"""The net file: an ONNX model whose metadata holds our card. It is never a pickle.

The card is read straight from the protobuf, so that a wrong or damaged file is refused in plain
words before onnxruntime sees it, and so that serving needs no `onnx` package.
"""

import json
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from oneply.engines.atomic import write_atomically
from oneply.engines.errors import ModelError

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
    return Path(os.path.expanduser(path)) if path else shipped_net(game)  # noqa: PTH111


def _read_number(data: memoryview, at: int) -> tuple[int, int]:
    number = 0
    for index in range(10):
        number |= (data[at + index] & 0x7F) << 7 * index
        if data[at + index] < 0x80:
            return number, at + index + 1
    raise ValueError


def _fields(data: memoryview) -> Iterator[tuple[int, memoryview]]:
    """The numbered byte strings of a protobuf message. Plain numbers are passed over."""
    at = 0
    while at < len(data):
        tag, at = _read_number(data, at)
        length, at = _read_number(data, at)
        if tag & 7 == 2 and at + length <= len(data):
            yield tag >> 3, data[at : at + length]
            at += length
        elif tag & 7:
            raise ValueError


def _field(number: int, content: bytes) -> bytes:
    head, length = bytearray([number << 3 | 2]), len(content)
    while length >= 0x80:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + content


def _checksum(model: bytes) -> int:
    checksum = 0
    for number, content in _fields(memoryview(model)):
        if number == _GRAPH:
            checksum = zlib.crc32(content, checksum)
    return checksum


def write_net(path: Path, card: Card, model: bytes) -> None:
    """`model` is a serialised ONNX model with no card yet. Protobuf lets us append one."""
    text = json.dumps({"version": VERSION, "checksum": _checksum(model), **card._asdict()})
    entry = _field(_KEY, _CARD_KEY) + _field(_VALUE, text.encode())
    write_atomically(path, model + _field(_METADATA, entry))


def _read_card(model: bytes) -> Card:
    entries = (dict(_fields(x)) for number, x in _fields(memoryview(model)) if number == _METADATA)
    text = {bytes(entry[_KEY]): entry.get(_VALUE, b"") for entry in entries}[_CARD_KEY]
    fields = json.loads(bytes(text))
    if fields["version"] != VERSION:
        raise ModelError(f"it has net format {fields['version']}, which needs a newer oneply")
    if fields["checksum"] != _checksum(model):
        raise ModelError("it is damaged: its checksum does not match")
    card = Card(*(fields[name] for name in Card._fields))
    if list(map(type, card)) != [str, str, dict, list, list]:
        raise ValueError
    return card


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
