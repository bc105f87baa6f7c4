"""Compiles nets/encoders/compiled into one module. Where that fails, it runs as plain Python."""

import re
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

_PACKAGE = "oneply.nets.encoders.compiled"
_FOLDER = Path("nets/encoders/compiled")
_MODULES = ("chess_board", "chess_threats", "chess_portrait", "chess_gallery")
_JOINED = Path("build/cython/native.py")
_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}


def _joined(suffix: str) -> str:
    """In one file the compiler can inline the calls."""
    files = (_FOLDER / f"{name}{suffix}" for name in _MODULES)
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return re.sub(rf"^from {_PACKAGE}\.\w+ c?import (\([^)]*\)|.*)", "", text, flags=re.MULTILINE)


_JOINED.parent.mkdir(parents=True, exist_ok=True)
_JOINED.write_text(_joined(".py"), encoding="utf-8")
methods = r"^    cdef (?=\w+ \w+\()"
types = re.sub(methods, "    @cython.final\n    cdef inline ", _joined(".pxd"), flags=re.MULTILINE)
_JOINED.with_suffix(".pxd").write_text(types, encoding="utf-8")
(extension,) = cythonize(
    Extension("native", [_JOINED.as_posix()]), compiler_directives=_DIRECTIVES, quiet=True
)
extension.name, extension.optional = f"{_PACKAGE}.native", True
# Python's own flags take twice as long to compile, and gain nothing.
extension.extra_compile_args = [] if sys.platform == "win32" else ["-O2", "-g0"]
setup(ext_modules=[extension])
