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
from oneply.nets.packing.packer import Packer
from oneply.nets.training.data.tables import GAME, SAMPLED_MOVE, Table, TableKind
from oneply.nets.training.data.targets import preference

# Scores this far apart are close enough to interpolate between.
_SCORE_STEP = 10
MOVE_SIZE = SAMPLED_MOVE["move"].itemsize


class SearchPlan(NamedTuple):
    candidates: int
    nodes: int
    max_plies: int
    refutation_plies: int
    noise: float
    td_lambda: float


@cache
def worths_of_scores(scale: ScoreScale) -> Array:
    """Of every score, from -MATE on."""
    return np.array([preference(x, scale) for x in range(-MATE, MATE + 1)], np.float32)


@cache
def _estimates(scale: ScoreScale) -> tuple[Array, Array]:
    """Worths, and the chances of each. Mates are left out, since a long one is worth less than a
    huge estimate, and interpolation needs an order."""
    scores = range(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE + 1, _SCORE_STEP)
    worths = worths_of_scores(scale)[MATE + np.array(scores)]
    return worths, np.array([scale.chances(x) for x in scores]).T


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


class Start(NamedTuple):
    """A game to be played, as the core takes it."""

    board: bytes
    line: bytes
    """The moves that it begins with."""
    cells: int
    """How many of the board's bytes are cells."""
    seed: int
    game: int
    """The fingerprint that its examples get."""


def packed_start(
    packer: Packer, position: Position, seed: int, game: int, line: Sequence[str] = ()
) -> Start:
    cells, extras, _ = packer.board(position)
    moves = []
    for move in line:
        parent, position = position, position.play(move)
        at = MOVE_SIZE * parent.legal_moves.index(move)
        moves.append(packer.moves(parent)[at : at + MOVE_SIZE])
    return Start(cells + extras, b"".join(moves), len(cells), seed, game)


def label_arrays(plan: SearchPlan, board_size: int) -> list[Array]:
    """Room for the Labels of one game."""
    most = plan.candidates
    shapes = [(board_size,), (), (), (most, 3), (most,)]
    types = np.uint8, np.int32, np.float32, np.uint16, np.float32
    return [np.empty((plan.max_plies, *x), kind) for x, kind in zip(shapes, types, strict=True)]


def labelled_table(scale: ScoreScale, cells: int, games: Array, *labels: Array) -> Table:
    """`labels` are the filled rows of `label_arrays`."""
    boards, counts, values, moves, worths = labels
    kind = TableKind(cells, boards.shape[1] - cells, "training", 0)
    rows = np.zeros(len(boards), kind.row)
    rows["cells"], rows["extras"] = np.hsplit(boards, [cells])
    rows["count"], rows["is_scored"] = counts, True
    known, known_chances = _estimates(scale)
    for result, chances in enumerate(known_chances):
        rows["chances"][:, result] = np.interp(values, known, chances)
    # The candidates stand only for themselves, so that bad moves do not outweigh the rest.
    listed = np.ones(counts.sum(), SAMPLED_MOVE)
    is_used = np.arange(worths.shape[1]) < counts[:, None]
    listed["move"], listed["worth"] = moves[is_used], worths[is_used]
    return Table(kind, rows, listed, games)


class SearchTeacher:
    def __init__(self, net: NnueEvaluator, plan: SearchPlan, weights: Array | None = None) -> None:
        self._scale = GAMES[net.card.game].scale
        self._evaluator, self._plan = net, plan
        self._teacher = CoreTeacher(net.card.encoder, weights)

    def play(self, position: Position, seed: int, game: int, line: Sequence[str] = ()) -> Table:
        """The examples of one game from the position. The rest is as in Start."""
        start = packed_start(self._evaluator.packer, position, seed, game, line)
        moves, worths = np.frombuffer(start.line, np.uint8), worths_of_scores(self._scale)
        options = SearchOptions(*self._plan, seed, worths.ctypes.data, moves.ctypes.data, len(line))
        arrays = label_arrays(self._plan, size := len(start.board))
        labels = Labels(*(x.ctypes.data for x in arrays))
        addresses = self._teacher.address, self._evaluator.net.address
        plies = core().oneply_teach(*addresses, start.board, size, options, labels)
        if plies < 0:
            raise ModelError(f"the net cannot judge a game from {position.text}")
        games = np.full(plies, game, GAME)
        return labelled_table(self._scale, start.cells, games, *(x[:plies] for x in arrays))
