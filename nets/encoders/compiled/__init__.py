"""Plain Python that an install compiles where it finds a C compiler, with the types in the .pxd.

Each line must mean the same on Python's integers and on 64-bit ones, so a left shift or a product
is masked, and a complement only ever masks something else.
"""

from importlib import import_module
from types import ModuleType


def fastest(plain: ModuleType) -> ModuleType:
    """The compiled module, which has every name of the plain ones, or else `plain` itself."""
    try:
        return import_module(f"{__name__}.native")
    except ImportError:
        return plain
