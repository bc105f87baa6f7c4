"""The net in training, as the jobs see it: it plays, and says which moves tempt it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from oneply.engines.arena.player import RESIGN, Advice, Player
from oneply.engines.game import Position
from oneply.nets.encoder import Array
from oneply.nets.model_file import read_net
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.training.data.move_sampling import sampled_moves

_PLAYING_TEMPERATURE = 0.4
# Below this expected result the teacher takes over, which keeps games close and so instructive.
_GIVES_WAY_BELOW = 0.35


class Student(Player):
    name = "student"

    def __init__(self, net: Path | None, most_moves: int, seed: tuple[int, ...]) -> None:
        """With no net yet, the teacher makes every move, and all plausible ones tempt alike."""
        self._net = net
        self._most_moves = most_moves
        self._rng = np.random.default_rng(seed)
        self._opinions: dict[bytes, tuple[Array, float]] = {}

    @cached_property
    def evaluator(self) -> NnueEvaluator | None:
        return NnueEvaluator(read_net(self._net)) if self._net else None

    def new_game(self, seed: int) -> None:
        """Its opinions are kept, for when the games are packed."""

    def _opinion(self, position: Position) -> tuple[Array, float]:
        """The log of the policy, and the expected result. Only plausible moves are judged."""
        board, moves = self.evaluator.pack(position) if self.evaluator else (b"", b"")
        if known := self._opinions.get(key := board + moves):
            return known
        legal, plausible = position.legal_moves, set(position.plausible_moves())
        judged = np.fromiter(map(plausible.__contains__, legal), bool, len(legal))
        log_policy = np.where(judged, np.float32(0), -np.inf)
        if not self.evaluator:
            return log_policy, 0.0
        chosen = np.frombuffer(moves, np.uint16).reshape(-1, 3)[judged]
        evaluation = self.evaluator.run(board, chosen.tobytes())
        log_policy[judged] = evaluation.log_policy
        return self._opinions.setdefault(key, (log_policy, evaluation.chances.expected))

    def think(self, position: Position) -> Advice:
        log_policy, expected = self._opinion(position)
        if expected < _GIVES_WAY_BELOW:
            return Advice(RESIGN)
        noise = self._rng.gumbel(size=len(log_policy))
        return Advice(position.legal_moves[np.argmax(log_policy / _PLAYING_TEMPERATURE + noise)])

    def sample(self, position: Position, moves: Array) -> Array:
        """For `pack_record`: the teacher's best moves, and those that the net would prefer."""
        is_few = len(moves) <= self._most_moves
        log_policy = np.zeros(len(moves)) if is_few else self._opinion(position)[0]
        return sampled_moves(moves, log_policy, self._most_moves, self._rng)
