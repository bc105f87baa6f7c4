"""Every encoder by name: the planes of nets/planes, and the core's NNUE feature sets."""

from functools import cache

from oneply.engines.errors import ModelError
from oneply.nets.architecture import NNUE_KINDS
from oneply.nets.core.library import feature_sets
from oneply.nets.encoder import Encoder
from oneply.nets.nnue_encoder import NnueEncoder
from oneply.nets.planes import PLANE_ENCODERS, plane_encoder

EXTENDS = {
    "chess-nnue-2": "chess-tokens-1",
    "shogi-nnue-2": "shogi-tokens-1",
    "othello-nnue-2": "othello-tokens-1",
}
"""The feature sets that begin with all the features of an older one, in the same order."""


def encoders_of(game: str) -> list[str]:
    return [name for name in (*PLANE_ENCODERS, *feature_sets()) if name.partition("-")[0] == game]


def newest_encoder(game: str, kind: str | None = None) -> str:
    """The game's newest feature set for an NNUE, and otherwise its fullest planes."""
    names = encoders_of(game)
    planes = [name for name in names if name.rpartition("-")[0] == game]
    return (names if kind in NNUE_KINDS and names[-1] in feature_sets() else planes)[-1]


@cache
def find_encoder(name: str) -> Encoder:
    base, plus, _ = name.partition("+")
    if base not in feature_sets():
        return plane_encoder(name)
    if plus:
        raise ModelError(f"the encoder {base} has no planes to show past moves on")
    return NnueEncoder(base)
