"""Which games a net has been trained on, so that none of them is later scored as held out.

Each run on a net's card has a Bloom filter of the games that it was the first to see. A filter
never misses a game, and it takes about 1 other in 1,000 for seen, or 1 in 50 after very many games.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oneply import __version__

SEEN_GAMES, SEEN_POSITIONS = "seen games", "seen positions"
"""A run's key for its filter. The second is for a run that merged its games into positions."""
_HASHES = 6
_FEWEST_BYTES, _MOST_SPARE_BYTES = 128, 1 << 18


def _places(fingerprints: ArrayLike, bits: int) -> Iterator[NDArray[np.uint64]]:
    """Stored nets depend on these numbers."""
    state = np.asarray(fingerprints, np.uint64)
    for _ in range(_HASHES):
        state = (state + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        state ^= state >> np.uint64(32)
        yield state % np.uint64(bits)


def bloom_filter(fingerprints: ArrayLike) -> str:
    games = np.unique(fingerprints)
    size = max(_FEWEST_BYTES, len(games), min(2 * len(games), _MOST_SPARE_BYTES))
    bits = np.zeros(8 * size, bool)
    for places in _places(games, len(bits)):
        bits[places] = True
    return urlsafe_b64encode(np.packbits(bits).tobytes()).decode()


def run_without_games(settings: Mapping[str, Any]) -> dict[str, Any]:
    """For a card: a step that changed the net without training it."""
    return {"oneply": __version__, **settings, SEEN_GAMES: bloom_filter([]), "data": []}


def without_filters(run: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in run.items() if key not in (SEEN_GAMES, SEEN_POSITIONS)}


class SeenGames:
    def __init__(self, provenance: Sequence[Mapping[str, Any]] = (), key: str = SEEN_GAMES) -> None:
        self._filters = []
        for run in provenance:
            with suppress(KeyError, TypeError, ValueError):
                if content := urlsafe_b64decode(run[key]):
                    self._filters.append(np.unpackbits(np.frombuffer(content, np.uint8)))
        self.is_complete = len(self._filters) == len(provenance)
        """Whether every run has said what it saw."""

    def include(self, fingerprints: ArrayLike) -> NDArray[np.bool_]:
        found = np.zeros(np.shape(fingerprints), bool)
        for bits in self._filters:
            found |= np.all([bits[x] for x in _places(fingerprints, len(bits))], axis=0)
        return found

    def filter_of_new(self, fingerprints: ArrayLike) -> str:
        """For one more run. Were known games listed again, a net would grow with every run."""
        games = np.unique(np.asarray(fingerprints, np.uint64))
        return bloom_filter(games[~self.include(games)])
