"""An NNUE net as an Evaluator, run by the core. It needs neither numpy nor onnxruntime."""

import ctypes
import mmap
import sys
import threading
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, overload

from oneply.engines.errors import InvalidPositionError, ModelError
from oneply.engines.evaluator import Evaluation
from oneply.engines.game import Position
from oneply.engines.scores import Wdl
from oneply.nets.architecture import NNUE_KINDS, Architecture
from oneply.nets.core.library import NOT_FINITE, FeatureSet, core, feature_sets
from oneply.nets.model_file import NetFile, stored_tensors
from oneply.nets.packing import packer_of

_HUGE_PAGE = 1 << 21
_NOT_NUMBERS = "the net's answers are not numbers"


def tensor_names(shape: Architecture, features: FeatureSet) -> Iterator[tuple[int, str]]:
    """Each tensor's number in the core, which follows network.h, and its name in torch."""
    is_gated = NNUE_KINDS[shape.kind]
    # Each layer, and whether it has biases.
    layers = [("stem", not is_gated), ("narrow", True), ("value_output", True)]
    layers += [("direct_output", False), ("move_board", True), ("move_features", False)]
    layers += [("move_context", False), ("move_output", False)]
    for block in range(shape.blocks):
        layers += [(f"tower.{block}", True), (f"gates.{block}" if is_gated else "", True)]
    yield 0, "token_table"
    if features.move_sparse:
        yield 1, "move_table"
    for number, (name, has_biases) in enumerate(layers, 1):
        if name:
            yield 2 * number, f"{name}.weight"
        if name and has_biases:
            yield 2 * number + 1, f"{name}.bias"


class CoreTensor(NamedTuple):
    number: int
    name: str
    weights: memoryview
    scales: memoryview
    """Empty unless the weights are 8-bit."""


def core_tensors(net: NetFile, shape: Architecture, features: FeatureSet) -> Iterator[CoreTensor]:
    stored, nothing = stored_tensors(net), memoryview(b"")
    for number, name in tensor_names(shape, features):
        weights = stored.get(name) or stored.get(f"{name}.int8", nothing)
        yield CoreTensor(number, name, weights, stored.get(f"{name}.scale", nothing))


def _pointer(content: memoryview) -> tuple[object, int]:
    return ctypes.byref(ctypes.c_char.from_buffer(content)) if content else None, len(content)


class _Children(Sequence[Wdl]):
    """Made on demand, since the policy picker reads only one or two."""

    def __init__(self, chances: "array[float]") -> None:
        self._chances = chances

    def __len__(self) -> int:
        return len(self._chances) // 3

    @overload
    def __getitem__(self, index: int) -> Wdl: ...
    @overload
    def __getitem__(self, index: slice) -> list[Wdl]: ...
    def __getitem__(self, index: int | slice) -> Wdl | list[Wdl]:
        if isinstance(index, slice):
            return list(self)[index]
        chances, at = self._chances, 3 * index
        return Wdl(chances[at], chances[at + 1], chances[at + 2])


def _zeroed_memory(size: int) -> "ctypes.Array[ctypes.c_char]":
    """A move reads rows from all over the table, which is much quicker in huge pages."""
    if sys.platform != "linux" or size < 2 * _HUGE_PAGE:
        return ctypes.create_string_buffer(size)
    memory = mmap.mmap(-1, size + _HUGE_PAGE, mmap.MAP_PRIVATE)
    with suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(memory)) % _HUGE_PAGE
    return (ctypes.c_char * size).from_buffer(memory, start)


class CoreNet:
    """A net in the core, with no weights yet."""

    def __init__(self, features: FeatureSet, shape: Architecture) -> None:
        described = features.address, *shape.for_core()
        if not (size := core().oneply_net_size(*described)):
            raise ModelError("its weights do not fit its architecture")
        self._memory = _zeroed_memory(size)
        self.address: int = core().oneply_net_init(self._memory, *described)


class NnueEvaluator:
    judges_children = True
    seconds_a_position = 0.0

    def __init__(self, net: NetFile) -> None:
        shape, encoder = Architecture(**net.card.architecture), net.card.encoder
        if not (features := feature_sets().get(encoder)) or not encoder.startswith(net.card.game):
            raise ModelError(f"its encoder, {encoder}, needs a newer oneply or another kind of net")
        self.card = net.card
        self.only_picker = shape.only_picker
        self.packer = packer_of(encoder)
        self._lock = threading.Lock()
        self.net = CoreNet(features, shape)
        for number, name, weights, scales in core_tensors(net, shape, features):
            status = core().oneply_net_load(
                self.net.address, number, *_pointer(weights), *_pointer(scales)
            )
            if status == NOT_FINITE:
                raise ModelError(f"its weights are not numbers at {name}")
            if status:
                raise ModelError(f"its weights do not fit its architecture at {name}")

    def run(self, board: bytes, moves: bytes) -> Evaluation:
        """On a board and its moves, as a Packer gives them."""
        count = len(moves) // 6
        policy, wdl = array("f", bytes(4 * count)), array("f", bytes(12 * count + 12))
        answers = policy.buffer_info()[0], wdl.buffer_info()[0]
        with self._lock:
            judged = core().oneply_evaluate(
                self.net.address, board, len(board), moves, count, *answers
            )
        if judged == NOT_FINITE:
            raise ModelError(_NOT_NUMBERS)
        if judged < 0:
            raise InvalidPositionError("the net cannot judge such a board")
        return Evaluation(policy.tolist(), Wdl(*wdl[:3]), _Children(wdl[3 : 3 * judged]))

    def pack(self, position: Position, with_moves: bool = True) -> tuple[bytes, bytes]:
        cells, extras, _ = self.packer.board(position)
        return cells + extras, self.packer.moves(position) if with_moves else b""

    def evaluate(self, positions: Sequence[Position]) -> list[Evaluation]:
        return [self.run(*self.pack(position)) for position in positions]

    def chances(self, positions: Sequence[Position]) -> list[Wdl]:
        return [self.run(*self.pack(position, False)).chances for position in positions]
