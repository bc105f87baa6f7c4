"""A net of tokens whose layers multiply, since a threat often counts only together with another."""

from torch import Tensor, nn
from torch.nn.functional import relu

from oneply.engines.errors import OptionError
from oneply.nets.training.networks.tokens import TokenNet


class GatedTokenNet(TokenNet):
    def _build_trunk(self, numbers: int, width: int, inner: int) -> None:
        if width % 2:
            raise OptionError(f"a gated net pairs its channels, so it cannot have {width}")
        self.stem = nn.Linear(numbers, inner, bias=False)
        self.narrow = nn.Linear(width // 2, inner)
        self.tower, self.gates = (
            nn.ModuleList(nn.Linear(inner, inner) for _ in range(self.architecture.blocks))
            for _ in range(2)
        )

    def _trunk(self, summed: Tensor, numbers: Tensor) -> Tensor:
        signal, gate = summed.chunk(2, 1)
        board = relu(self.narrow(relu(signal) * gate) + self.stem(numbers))
        for layer, gate_layer in zip(self.tower, self.gates, strict=True):
            board = board.addcmul(relu(layer(board)), gate_layer(board))
        return board
