"""The shape of a net, as its file records it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Architecture:
    blocks: int = 4
    channels: int = 32
    move_width: int = 64
    """The first hidden layer of the head that scores each move."""
    kind: str = "resnet"
