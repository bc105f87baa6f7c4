"""Neural engines for board games that move at once, with no search."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oneply.engines.engine import Engine

__version__ = "0.1.0"
__all__ = ["__version__", "load"]


def load(game: str, **options: object) -> Engine:
    """An engine for `game` with its shipped net. Keywords are engine options, in any case."""
    from oneply.bin.wiring import build_engine

    return build_engine(game, options)
