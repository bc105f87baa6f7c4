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


class TokenNet(Network):
    reads_tokens = True

    def __init__(self, game: str, encoder_name: str, architecture: Architecture) -> None:
        super().__init__(game, encoder_name, architecture)
        assert self.encoder.tokens
        self._slots, vocabulary = self.encoder.tokens
        self._row = self.example.totals.shape[1]
        numbers, width = self._row - self._slots, architecture.channels
        self.token_table = nn.Parameter(0.01 * torch.randn(vocabulary, width))
        with torch.no_grad():
            self.token_table[0] = 0
        self.stem = nn.Linear(numbers, width)
        inner = architecture.move_width
        self.narrow = nn.Linear(width, inner)
        self.tower = nn.ModuleList(nn.Linear(inner, inner) for _ in range(architecture.blocks))
        self.value_output = nn.Linear(inner, 2)
        self.direct_output = nn.Linear(numbers, 2, bias=False)
        self.move_board = nn.Linear(inner, inner // 2)
        own_numbers = self.example.move_features.shape[1] - self._row
        self.move_features = nn.Linear(own_numbers, inner // 2, bias=False)
        self.move_context = nn.Linear(inner, inner // 2, bias=False)
        self.move_output = nn.Linear(inner // 2, 1, bias=False)
        for last in self.direct_output, self.value_output, self.move_output:
            nn.init.normal_(last.weight, std=0.02)

    def _judge(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """What the net makes of each board, and the logits of its result."""
        numbers = rows[:, self._slots : self._row]
        board = sum_of_rows(self.token_table, rows[:, : self._slots].int())
        board = relu(board + self.stem(numbers))
        board = relu(self.narrow(board))
        for layer in self.tower:
            board = board + relu(layer(board))
        lead, draw = (self.value_output(board) + self.direct_output(numbers)).float().unbind(1)
        return board, torch.stack([lead / 2, draw, -lead / 2], 1)

    def answer(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        _, totals, move_features, _, move_owners = inputs
        board, wdl = self._judge(totals)
        after, their_wdl = self._judge(move_features)
        chances = their_wdl.softmax(1)
        lead = their_wdl[:, 2] - their_wdl[:, 0]
        worth = chances[:, 2] + chances[:, 1] / 2 + TILT * lead.asinh()
        moves = self.move_board(after) + self.move_features(move_features[:, self._row :])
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
