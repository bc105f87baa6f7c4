"""The torch side of a net: a residual tower over the board, and a small head for each move.

There are no normalisation layers. On a CPU they cost a large part of a step, and with each
block's last layer starting at zero the tower trains without them.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from oneply.engines.games import GAMES
from oneply.nets.architecture import Architecture
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.encoder import NetInputs

_SUMMARY_WIDTH = 96


class _Block(nn.Module):
    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = nn.Conv2d(channels, channels, 3, padding=1)
        self.second = nn.Conv2d(channels, channels, 3, padding=1)
        self.broadcast = nn.Linear(channels, channels, bias=False) if pools else None
        nn.init.kaiming_normal_(self.first.weight)
        nn.init.zeros_(self.second.weight)

    def forward(self, board: Tensor) -> Tensor:
        hidden = self.first(board)
        if self.broadcast is not None:
            hidden = hidden + self.broadcast(board.mean((2, 3)))[:, :, None, None]
        return relu(board + self.second(relu(hidden, inplace=True)), inplace=True)


class Network(nn.Module):
    def __init__(self, game: str, encoder_name: str, architecture: Architecture) -> None:
        super().__init__()
        encoder = find_encoder(encoder_name)
        start = GAMES[game]().position()
        # Three positions, since export would take a batch of one for a fixed size.
        self.example: NetInputs = encoder.inputs(encoder.batch([start] * 3))
        planes, totals, move_features = (x.shape[1] for x in self.example[:3])
        channels, width = architecture.channels, architecture.move_width
        self.stem = nn.Conv2d(planes, channels, 1)
        self.stem_totals = nn.Linear(totals, channels, bias=False)
        side = encoder.fixed_side
        self.squares = nn.Parameter(0.1 * torch.randn(channels, side, side)) if side else None
        self.tower = nn.Sequential(
            *(_Block(channels, i % 2 == 1) for i in range(architecture.blocks))
        )
        self.summary = nn.Linear(2 * channels + totals, _SUMMARY_WIDTH)
        self.value_hidden = nn.Linear(_SUMMARY_WIDTH, _SUMMARY_WIDTH)
        self.value_output = nn.Linear(_SUMMARY_WIDTH, 3)
        self.move_squares = nn.Linear(encoder.squares_a_move * channels, width, bias=False)
        self.move_features = nn.Linear(move_features, width, bias=False)
        self.move_context = nn.Linear(_SUMMARY_WIDTH, width)
        self.move_hidden = nn.Linear(width, width // 2)
        self.move_output = nn.Linear(width // 2, 1, bias=False)

    def forward(
        self,
        planes: Tensor,
        totals: Tensor,
        move_features: Tensor,
        move_squares: Tensor,
        move_owners: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """A logit for each move, and logits of a win, a draw and a loss for each position."""
        board = self.stem(planes) + self.stem_totals(totals)[:, :, None, None]
        if self.squares is not None:
            board = board + self.squares
        if self.training:
            board = board.contiguous(memory_format=torch.channels_last)
        board = self.tower(relu(board))
        summary = relu(self.summary(torch.cat([board.mean((2, 3)), board.amax((2, 3)), totals], 1)))
        wdl = self.value_output(relu(self.value_hidden(summary)))

        by_square = board.permute(0, 2, 3, 1).reshape(-1, self.stem.out_channels)
        ends = [by_square.index_select(0, squares) for squares in move_squares.unbind(1)]
        moves = self.move_squares(torch.cat(ends, 1)) + self.move_features(move_features)
        moves = relu(moves + self.move_context(summary).index_select(0, move_owners), inplace=True)
        return self.move_output(relu(self.move_hidden(moves), inplace=True))[:, 0], wdl
