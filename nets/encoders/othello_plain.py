"""Othello with nothing but the discs: the mover's and the opponent's."""

from oneply.nets.encoders.encoder import Batch, Features, stones_alone
from oneply.nets.encoders.othello import OthelloEncoder


class OthelloDiscsEncoder(OthelloEncoder):
    def expand(self, batch: Batch) -> Features:
        return stones_alone(batch)
