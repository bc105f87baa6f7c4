"""Plain Python that an install compiles where it finds a C compiler, with the types in the .pxd.

Each line must mean the same on Python's integers and on 64-bit ones, so a left shift or a product
is masked, and a complement only ever masks something else.
"""

from importlib import import_module
from types import ModuleType


def native_module() -> ModuleType | None:
    """The compiled module, which has every name of the plain ones."""
    try:
        return import_module(f"{__name__}.native")
    except ImportError:
        return None
