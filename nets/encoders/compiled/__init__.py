"""Plain Python that an install compiles where it finds a C compiler, with the types in the .pxd.

Each line must mean the same on Python's integers and on 64-bit ones, so a left shift or a product
is masked, and a complement only ever masks something else.
"""

from importlib import import_module
from types import ModuleType


def native_module(game: str = "chess") -> ModuleType | None:
    """For a game, or a net's `table` or `layers`: the compiled form of its plain classes."""
    try:
        return import_module(f"{__name__}.{game}_native")
    except ImportError:
        return None
