"""A net with no convolutions: it sums a table's rows for a board's tokens, then a few dense layers.

It is cheap enough to judge the board after every move, so its policy is its own value one ply
ahead, plus a small correction. Every scored move of a label therefore teaches the value too.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from oneply.nets.architecture import Architecture
from oneply.nets.training.networks.network import Network
from oneply.nets.training.networks.row_sums import sum_of_rows
from oneply.nets.training.targets import SOFTNESS, TILT


def _table(rows: int, width: int) -> nn.Parameter:
    table = 0.01 * torch.randn(rows, width)
    table[0] = 0
    return nn.Parameter(table)


class TokenNet(Network):
    reads_tokens = True

    def __init__(self, game: str, encoder_name: str, architecture: Architecture) -> None:
        super().__init__(game, encoder_name, architecture)
        assert self.encoder.tokens
        self._slots, vocabulary = self.encoder.tokens
        self._row = self.example.totals.shape[1]
        numbers, width = self._row - self._slots, architecture.channels
        inner = architecture.move_width
        self.token_table = _table(vocabulary, width)
        self._build_trunk(numbers, width, inner)
        self.value_output = nn.Linear(inner, 2)
        self.direct_output = nn.Linear(numbers, 2, bias=False)
        self.move_board = nn.Linear(inner, inner // 2)
        self._move_numbers = self._row
        if own := self.encoder.move_tokens:
            self.move_table = _table(own.vocabulary, inner // 2)
            self._move_numbers += own.slots
        own_numbers = self.example.move_features.shape[1] - self._move_numbers
        self.move_features = nn.Linear(own_numbers, inner // 2, bias=False)
        self.move_context = nn.Linear(inner, inner // 2, bias=False)
        self.move_output = nn.Linear(inner // 2, 1, bias=False)
        for last in self.direct_output, self.value_output, self.move_output:
            nn.init.normal_(last.weight, std=0.02)

    def _build_trunk(self, numbers: int, width: int, inner: int) -> None:
        self.stem = nn.Linear(numbers, width)
        self.narrow = nn.Linear(width, inner)
        self.tower = nn.ModuleList(nn.Linear(inner, inner) for _ in range(self.architecture.blocks))

    def _trunk(self, summed: Tensor, numbers: Tensor) -> Tensor:
        board = relu(self.narrow(relu(summed + self.stem(numbers))))
        for layer in self.tower:
            board = board + relu(layer(board))
        return board

    def _judge(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """What the net makes of each board, and the logits of its result."""
        numbers = rows[:, self._slots :]
        board = self._trunk(sum_of_rows(self.token_table, rows[:, : self._slots].int()), numbers)
        lead, draw = (self.value_output(board) + self.direct_output(numbers)).float().unbind(1)
        return board, torch.stack([lead / 2, draw, -lead / 2], 1)

    def answer(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        _, totals, move_features, _, move_owners = inputs
        # In one pass, since for a single position each call costs more than its arithmetic.
        judged = self._judge(torch.cat([totals, move_features[:, : self._row]]))
        sizes = [totals.shape[0], move_features.shape[0]]
        (board, after), (wdl, their_wdl) = (x.split_with_sizes(sizes) for x in judged)
        chances = their_wdl.softmax(1)
        lead = their_wdl[:, 2] - their_wdl[:, 0]
        worth = chances[:, 2] + chances[:, 1] / 2 + TILT * lead.asinh()
        moves = self.move_board(after) + self.move_features(move_features[:, self._move_numbers :])
        if self.encoder.move_tokens:
            own = move_features[:, self._row : self._move_numbers].int()
            moves = moves + sum_of_rows(self.move_table, own)
        moves = relu(moves + self.move_context(board).index_select(0, move_owners))
        return worth / SOFTNESS + self.move_output(moves)[:, 0], wdl, worth

    def forward(
        self,
        planes: Tensor,
        totals: Tensor,
        move_features: Tensor,
        move_squares: Tensor,
        move_owners: Tensor,
    ) -> tuple[Tensor, Tensor]:
        return self.answer(planes, totals, move_features, move_squares, move_owners)[:2]
