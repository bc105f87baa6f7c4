"""Which positions a line has passed through, for repetition rules."""

from collections.abc import Hashable
from typing import NamedTuple

# Of the positions that one more visit would end the game at, a line remembers about so many.
MOST_NEARLY_REPEATED = 50


class Visit(NamedTuple):
    times: int
    first_ply: int


class Visits(NamedTuple):
    """An immutable map that lines share, so a late move costs about what an early one does.

    Layers merge like the digits of a binary counter: n plies leave at most log2(n) of them.
    """

    layers: tuple[dict[Hashable, Visit], ...] = ()

    def find(self, key: Hashable) -> Visit | None:
        for layer in self.layers:
            if key in layer:
                return layer[key]
        return None

    def plus(self, key: Hashable, ply: int) -> "Visits":
        earlier = self.find(key)
        layer = {key: Visit(earlier.times + 1, earlier.first_ply) if earlier else Visit(1, ply)}
        layers = self.layers
        while layers and len(layers[0]) <= len(layer):
            layer, layers = layers[0] | layer, layers[1:]
        return Visits((layer, *layers))
