"""The built-in teachers on a GPU, which plays thousands of games at once."""

import ctypes
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from oneply.engines.errors import ModelError, OptionError
from oneply.engines.games import GAMES
from oneply.nets.architecture import Architecture
from oneply.nets.core.library import BAD_SIZE, Labels, SearchOptions
from oneply.nets.encoder import Array
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.training.data.tables import GAME, Table
from oneply.nets.training.distill.search import (
    MOVE_SIZE,
    SearchPlan,
    Start,
    label_arrays,
    labelled_table,
    worths_of_scores,
)

# As in core/warp.h and core/gpu/kernels.c.
_MEMORY_A_PLAYER, _PLAYERS_A_TABLE = 1 << 21, 128
_CACHE_LINE = 64
_POINTER, _INT = np.uint64, np.int32
_GAME_TO_PLAY = np.dtype(
    [
        ("options", SearchOptions),
        ("labels", Labels),
        ("board", _POINTER),
        ("size", _INT),
        ("plies", _INT),
    ]
)
_LAUNCH = np.dtype(
    [
        *((name, _POINTER) for name in ("memory", "student", "weights", "games")),
        *((name, _INT) for name in ("count", "started", "players_a_warp")),
        ("shape", _INT, 4),
        ("quorum", _INT),
    ]
)
_MOST_PLAYERS_A_WARP, _SHARE_OF_MEMORY = 8, 0.8
QUORUM = 33


class Kernel(Protocol):
    device: torch.device
    warps: int
    free_bytes: int

    def launch(self, address: int) -> None: ...
    def wait(self) -> None: ...


def _padded(rows: Sequence[bytes]) -> Array:
    width = max(1, *map(len, rows))
    return np.array(rows, f"S{width}").view(np.uint8).reshape(-1, width)


def _addresses(rows: Tensor) -> Array:
    return rows.data_ptr() + np.arange(len(rows)) * rows[0].nbytes


def _memory_of(net: NnueEvaluator) -> Array:
    """From its first cache line, where its weights begin."""
    memory = net.net.memory
    skipped = -ctypes.addressof(memory) % _CACHE_LINE
    return np.frombuffer(memoryview(memory), np.uint8, len(memory) - _CACHE_LINE, skipped)


class GpuSearch:
    """Call `start` and `finish` in turn. The GPU plays in between."""

    def __init__(
        self, kernel: Kernel, net: NnueEvaluator, plan: SearchPlan, weights: Array | None
    ) -> None:
        self._kernel, self._plan, self._scale = kernel, plan, GAMES[net.card.game].scale
        alignment = _PLAYERS_A_TABLE * _MEMORY_A_PLAYER
        room = int(_SHARE_OF_MEMORY * kernel.free_bytes) - alignment
        players_a_warp = min(_MOST_PLAYERS_A_WARP, room // (kernel.warps * _MEMORY_A_PLAYER))
        if players_a_warp < 1:
            raise OptionError("the GPU has too little free memory for --gpu-teacher")
        size = kernel.warps * players_a_warp * _MEMORY_A_PLAYER
        memory = torch.empty(size + alignment, dtype=torch.uint8, device=kernel.device)
        self._memory = memory[-memory.data_ptr() % alignment :][:size].zero_()
        self._student, self._worths = map(
            self._sent, (_memory_of(net), worths_of_scores(self._scale))
        )
        self._weights = self._sent(np.zeros(0) if weights is None else weights)
        shape = Architecture(**net.card.architecture).for_core()
        addresses = (x.data_ptr() for x in (self._memory, self._student, self._weights))
        self._launch = np.array([(*addresses, 0, 0, 0, players_a_warp, shape, QUORUM)], _LAUNCH)
        self._run()
        kernel.wait()

    def _sent(self, array: Array) -> Tensor:
        return torch.from_numpy(array.view(np.uint8)).to(self._kernel.device, copy=True)

    def _run(self) -> None:
        self._running = self._sent(self._launch)
        self._kernel.launch(self._running.data_ptr())

    def start(self, net: NnueEvaluator, starts: Sequence[Start]) -> None:
        self._student.copy_(torch.from_numpy(_memory_of(net)))
        self._starts = starts
        boards, lines = _padded([x.board for x in starts]), _padded([x.line for x in starts])
        self._inputs = self._sent(boards), self._sent(lines)
        self._labels = [
            torch.empty(len(starts), x.nbytes, dtype=torch.uint8, device=self._kernel.device)
            for x in label_arrays(self._plan, boards.shape[1])
        ]
        games = np.zeros(len(starts), _GAME_TO_PLAY)
        options = games["options"]
        for name, setting in self._plan._asdict().items():
            options[name] = setting
        options["seed"], options["worth_of_score"] = (
            [x.seed for x in starts],
            self._worths.data_ptr(),
        )
        options["line_length"] = [len(x.line) // MOVE_SIZE for x in starts]
        games["board"], options["line"] = map(_addresses, self._inputs)
        games["size"] = [len(x.board) for x in starts]
        for name, rows in zip(games["labels"].dtype.names or (), self._labels, strict=True):
            games["labels"][name] = _addresses(rows)
        self._games = self._sent(games)
        self._launch["games"], self._launch["count"] = self._games.data_ptr(), len(starts)
        self._run()

    def finish(self) -> Iterator[Table]:
        """A table for each size of board. The next games can start before they are read."""
        self._kernel.wait()
        games, starts, plan = (
            self._games.cpu().numpy().view(_GAME_TO_PLAY),
            self._starts,
            self._plan,
        )
        if BAD_SIZE in games["plies"]:
            raise OptionError("the net is too wide for --gpu-teacher")
        if games["plies"].min() < 0:
            raise ModelError("the net cannot judge one of its games")
        parts = []
        for size, first in zip(*np.unique(games["size"], return_index=True), strict=True):
            plies = games["plies"] * (games["size"] == size)
            is_made = torch.from_numpy(np.arange(plan.max_plies) < plies[:, None])
            arrays = []
            for rows, like in zip(self._labels, label_arrays(plan, size), strict=True):
                made = rows[:, : like.nbytes].view(len(rows), plan.max_plies, -1)[is_made]
                arrays.append(made.cpu().numpy().view(like.dtype).reshape(-1, *like.shape[1:]))
            origins = np.array([x.game for x in starts], GAME).repeat(plies)
            parts.append((starts[first].cells, origins, arrays))
        return (labelled_table(self._scale, cells, games, *x) for cells, games, x in parts)
