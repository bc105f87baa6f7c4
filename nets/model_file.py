"""The net file: an ONNX model whose metadata holds our card. It is never a pickle.

The card is read straight from the protobuf, so that a wrong or damaged file is refused in plain
words before onnxruntime sees it, and so that serving needs no `onnx` package. Another program's
net is given a card as it is read.
"""

import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from oneply.engines.errors import ModelError
from oneply.engines.files.paths import path_from
from oneply.nets.gzipped import unpacked
from oneply.nets.plain_graph import check_plain
from oneply.nets.protobuf import field, fields

VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
_OTHER_NETS = {"shogi-small": "shogi-small.onnx.gz"}
LARGEST_FILE = 1 << 30
_GRAPH, _METADATA, _KEY, _VALUE = 7, 14, 1, 2
_TENSOR, _NAME, _CONTENT = 5, 8, 9
_CARD_KEY = b"oneply"
_MADE_BY = "made_by"


class Card(NamedTuple):
    game: str
    encoder: str
    architecture: dict[str, Any]
    rules: list[dict[str, Any]]
    """Each choice of rules and board size that it was trained on."""
    provenance: list[dict[str, Any]]
    """One entry a training run, the oldest first."""

    @property
    def is_foreign(self) -> bool:
        """Whether the net is another program's. `encoder` is then that program's name."""
        return _MADE_BY in self.architecture


class NetFile(NamedTuple):
    card: Card
    onnx: bytearray
    """Not bytes, since ctypes can point only into a buffer that is writable."""


def shipped_net(game: str) -> Path:
    return SHIPPED / f"{game}.onnx"


def named_net(path: str) -> Path:
    """A user's own file comes before a shipped net of the same name."""
    file = path_from(path)
    return SHIPPED / _OTHER_NETS[path] if path in _OTHER_NETS and not file.is_file() else file


def net_file(game: str, path: str) -> Path:
    """What the Model option names."""
    return named_net(path) if path else shipped_net(game)


def _checksum(model: bytes | bytearray) -> int:
    checksum = 0
    for number, content in fields(memoryview(model)):
        if number == _GRAPH:
            checksum = zlib.crc32(content, checksum)
    return checksum


def with_card(card: Card, model: bytes) -> bytes:
    """`model` is a serialised ONNX model with no card yet. Protobuf lets us append one."""
    text = json.dumps({"version": VERSION, "checksum": _checksum(model), **card._asdict()})
    return model + field(_METADATA, field(_KEY, _CARD_KEY) + field(_VALUE, text.encode()))


def write_net(path: Path, card: Card, model: bytes) -> None:
    from oneply.engines.files.atomic import write_atomically  # Late: an engine writes no net.

    write_atomically(path, with_card(card, model))


def _card_text(model: bytearray) -> bytes | None:
    entries = (dict(fields(x)) for number, x in fields(memoryview(model)) if number == _METADATA)
    try:
        return bytes({bytes(x[_KEY]): x.get(_VALUE, b"") for x in entries}[_CARD_KEY])
    except (ValueError, LookupError):
        return None


def _read_card(text: bytes, model: bytearray) -> Card:
    card = json.loads(text)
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
    if _MADE_BY in card["architecture"]:
        raise ValueError
    return Card(*parts)


def _read_foreign(content: bytearray) -> NetFile:
    # Imported late: our own NNUEs need no numpy.
    from oneply.nets.foreign import FOREIGN_ENCODERS
    from oneply.nets.foreign.reading import read_foreign

    program, model, architecture, training = read_foreign(content)
    game, architecture = FOREIGN_ENCODERS[program].game, {_MADE_BY: program, **architecture}
    card = Card(game, program, architecture, [], [training])
    return NetFile(card, model if isinstance(model, bytearray) else bytearray(model))


def read_net(path: Path, game: str | None = None) -> NetFile:
    try:
        if not path.is_file():
            raise ModelError("it is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > LARGEST_FILE:
            raise ModelError("it is over 1 GiB")
        model = bytearray(path.stat().st_size)
        with path.open("rb") as file:
            del model[file.readinto(model) :]
        text = _card_text(model := unpacked(model))
        net = _read_foreign(model) if text is None else NetFile(_read_card(text, model), model)
        if game not in (None, net.card.game):
            raise ModelError(f"it is a net for {net.card.game}, not {game}")
    except ModelError as error:
        cause = str(error)
    except OSError as error:
        cause = error.strerror or str(error)
    except (ValueError, LookupError, TypeError, RecursionError):
        cause = "it is damaged, or not a oneply net, nor one of lc0 or dlshogi"
    else:
        return net
    raise ModelError(f"cannot load {path}: {cause}")


def read_own_net(path: Path, game: str | None = None) -> NetFile:
    """For training a net further or exporting it."""
    net = read_net(path, game)
    if net.card.is_foreign:
        raise ModelError(
            f"{path} is one of {net.card.encoder}'s nets, which can play and teach but cannot be"
            " trained or exported; label games with it, and train a net on those"
        )
    return net


def stored_tensors(net: NetFile) -> dict[str, memoryview]:
    """The bytes of each weight tensor, by name."""
    graphs = (content for number, content in fields(memoryview(net.onnx)) if number == _GRAPH)
    tensors = (
        dict(fields(x)) for graph in graphs for number, x in fields(graph) if number == _TENSOR
    )
    named = (x for x in tensors if _NAME in x and _CONTENT in x)
    return {str(x[_NAME], "utf-8", "replace"): x[_CONTENT] for x in named}
