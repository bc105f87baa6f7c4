"""The built-in teachers, which search in the core with the net or with a quicker evaluation."""

import ctypes
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from oneply.engines.errors import ModelError, OptionError
from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.scores import HIGHEST_ESTIMATE, MATE, ScoreScale
from oneply.nets.core.library import Labels, SearchOptions, core, feature_sets
from oneply.nets.encoder import Array
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.training.data.tables import GAME, SAMPLED_MOVE, Table, TableKind
from oneply.nets.training.data.targets import preference

# Scores this far apart are close enough to interpolate between.
_SCORE_STEP = 10
_MOVE_SIZE = SAMPLED_MOVE["move"].itemsize


class SearchPlan(NamedTuple):
    candidates: int
    nodes: int
    max_plies: int
    refutation_plies: int
    noise: float
    td_lambda: float


@cache
def _worths(scale: ScoreScale) -> Array:
    """Of every score, from -MATE on."""
    return np.array([preference(x, scale) for x in range(-MATE, MATE + 1)], np.float32)


@cache
def _estimates(scale: ScoreScale) -> tuple[Array, Array]:
    # No mates, since a long one is worth less than a huge estimate, and np.interp needs an order.
    scores = np.arange(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE + 1, _SCORE_STEP)
    return _worths(scale)[MATE + scores], np.array(list(map(scale.chances, scores.tolist()))).T


def chances_of(worths: Array, scale: ScoreScale) -> Array:
    """Of a win, a draw and a loss, in a row for each worth."""
    known, chances = _estimates(scale)
    return np.stack([np.interp(worths, known, result) for result in chances], 1)


def weights_size(encoder: str) -> int:
    """The bytes of the quick evaluation that the game's teacher can search with, or 0."""
    return int(core().oneply_teacher_weights_size(feature_sets()[encoder].address))


class CoreTeacher:
    """The core's teacher, with the memory that it uses."""

    def __init__(self, encoder: str, weights: Array | None) -> None:
        features = feature_sets()[encoder].address
        if not (size := core().oneply_teacher_size(features)):
            raise OptionError(f"a net on {encoder} cannot teach itself; name a --teacher")
        self._memory, self._weights = ctypes.create_string_buffer(size), weights
        address = None if weights is None else weights.ctypes.data
        self.address = core().oneply_teacher_init(self._memory, features, address)


class SearchTeacher:
    def __init__(self, net: NnueEvaluator, plan: SearchPlan, weights: Array | None = None) -> None:
        self._scale = GAMES[net.card.game].scale
        self._evaluator = net
        self._options = SearchOptions(*plan, worth_of_score=_worths(self._scale).ctypes.data)
        self._teacher = CoreTeacher(net.card.encoder, weights)

    def _packed(self, position: Position, line: Sequence[str]) -> bytes:
        packed = []
        for move in line[: self._options.max_plies]:
            parent, position = position, position.play(move)
            at = _MOVE_SIZE * parent.legal_moves.index(move)
            packed.append(self._evaluator.packer.moves(parent)[at : at + _MOVE_SIZE])
        return b"".join(packed)

    def play(self, start: Position, seed: int, game: int, line: Sequence[str] = ()) -> Table:
        """The examples of one game from `start`, which begins with the moves of `line`. `game` is
        the fingerprint that they get."""
        cells, extras, _ = self._evaluator.packer.board(start)
        board, options = cells + extras, self._options
        options.line = followed = self._packed(start, line)
        options.line_length = len(followed) // _MOVE_SIZE
        options.seed, plies, most = seed, options.max_plies, options.candidates
        boards, counts = np.empty((plies, len(board)), np.uint8), np.empty(plies, np.int32)
        values, worths = np.empty(plies, np.float32), np.empty((plies, most), np.float32)
        moves = np.empty((plies, most, 3), np.uint16)
        labels = Labels(*(x.ctypes.data for x in (boards, counts, values, moves, worths)))
        addresses = self._teacher.address, self._evaluator.net.address
        plies = core().oneply_teach(*addresses, board, len(board), options, labels)
        if plies < 0:
            raise ModelError(f"the net cannot judge a game from {start.text}")

        kind = TableKind(len(cells), len(extras), "training", 0)
        rows = np.zeros(plies, kind.row)
        rows["cells"], rows["extras"] = np.hsplit(boards[:plies], [len(cells)])
        rows["count"], rows["is_scored"] = counts[:plies], True
        rows["chances"] = chances_of(values[:plies], self._scale)
        # The candidates stand only for themselves, so that bad moves do not outweigh the rest.
        listed = np.ones(counts[:plies].sum(), SAMPLED_MOVE)
        is_used = np.arange(most) < counts[:plies, None]
        listed["move"], listed["worth"] = moves[:plies][is_used], worths[:plies][is_used]
        return Table(kind, rows, listed, np.full(plies, game, GAME))
