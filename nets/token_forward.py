"""A net of tokens, run from its weights by compiled code.

For nets this small, onnxruntime spends more on starting and on calling each step than on the sums.
The compiled code checks no bounds, so every size is checked here, as the weights are read.
"""

import numpy as np

from oneply.nets.architecture import Architecture
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.compiled import native_module
from oneply.nets.encoders.encoder import Array, NetInputs, Tokens
from oneply.nets.model_file import NetFile
from oneply.nets.move_worth import SOFTNESS, TILT
from oneply.nets.stored_weights import StoredWeights

_IS_GATED = {"tokens": False, "tokens-gated": True}
_ADDER, _LAYERS = native_module("table"), native_module("layers")


def can_forward(net: NetFile) -> bool:
    return bool(_ADDER and _LAYERS and str(net.card.architecture.get("kind")) in _IS_GATED)


def _dense_weights(stored: StoredWeights, shape: Architecture, numbers: int, own: int) -> Array:
    """In the order that TokenLayers uses them."""

    def layer(name: str, size: int, width: int, bias: bool = True) -> list[Array]:
        matrix = stored.read(f"{name}.weight", width, size).T
        return [stored.read(f"{name}.bias", width) if bias else np.zeros_like(matrix[0]), matrix]

    width, inner, half = shape.channels, shape.move_width, shape.move_width // 2
    if is_gated := _IS_GATED[shape.kind]:
        parts = layer("stem", numbers, inner, bias=False) + layer("narrow", width // 2, inner)
    else:
        parts = layer("stem", numbers, width) + layer("narrow", width, inner)
    for block in range(shape.blocks):
        parts += layer(f"tower.{block}", inner, inner)
        parts += layer(f"gates.{block}", inner, inner) if is_gated else []
    parts += layer("value_output", inner, 2) + layer("direct_output", numbers, 2, bias=False)
    parts += layer("move_context", inner, half, bias=False)
    parts += layer("move_features", own, half, bias=False) + layer("move_board", inner, half)
    parts += layer("move_output", half, 1, bias=False)
    return np.concatenate([part.ravel() for part in parts])


class _Table:
    def __init__(self, stored: StoredWeights, name: str, tokens: Tokens, width: int) -> None:
        self._rows = stored.read(name, tokens.vocabulary, width, stored_as="<f2")
        self._slots = tokens.slots
        self._surplus = np.zeros(tokens.vocabulary, np.intc)
        assert _ADDER
        self._adder = _ADDER.RowAdder()

    def sums(self, rows: Array, first: int = 0) -> Array:
        sums = np.empty((len(rows), self._rows.shape[1]), np.float32)
        tokens = rows[:, first : first + self._slots].astype(np.intc)
        self._adder.total(tokens, self._rows, sums, self._surplus)
        return sums


class TokenForward:
    def __init__(self, net: NetFile, example: NetInputs) -> None:
        encoder, stored = find_encoder(net.card.encoder), StoredWeights(net.onnx)
        shape = Architecture(**net.card.architecture)
        if not (tokens := encoder.tokens):
            raise ValueError(f"a {shape.kind} net cannot read the encoder {net.card.encoder}")
        self._row, self._half = example.totals.shape[1], shape.move_width // 2
        self._table = _Table(stored, "token_table", tokens, shape.channels)
        own = encoder.move_tokens
        self._move_table = _Table(stored, "move_table", own, self._half) if own else None
        assert _LAYERS
        self._layers = layers = _LAYERS.TokenLayers()
        layers.is_gated, layers.blocks = _IS_GATED[shape.kind], shape.blocks
        layers.inner, layers.softness, layers.tilt = shape.move_width, SOFTNESS, TILT
        layers.first_number, layers.first_own = tokens.slots, self._row + (own.slots if own else 0)
        sizes = self._row - tokens.slots, example.move_features.shape[1] - layers.first_own
        self._weights = _dense_weights(stored, shape, *sizes)
        self._units = np.zeros(_LAYERS.UNITS, np.float32)

    def __call__(self, inputs: NetInputs) -> tuple[Array, Array]:
        moves, size = inputs.move_features, len(inputs.totals)
        rows = np.concatenate([inputs.totals, moves[:, : self._row]])
        if self._move_table:
            move_sums = self._move_table.sums(moves, self._row)
        else:
            move_sums = np.zeros((len(moves), self._half), np.float32)
        answers = np.empty(len(moves), np.float32), np.empty((size, 3), np.float32)
        given = rows, self._table.sums(rows), moves, move_sums, inputs.move_owners
        self._layers.run(self._weights, self._units, *given, *answers)
        return answers
