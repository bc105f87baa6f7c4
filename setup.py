"""Compiles nets/encoders/compiled, into a module a game. Where that fails, it runs as it is."""

import ast
import os
import re
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

_PACKAGE = "oneply.nets.encoders.compiled"
_FOLDER = Path("nets/encoders/compiled")
_BUILD = Path("build/cython")
_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}
_IMPORT = re.compile(rf"^from {_PACKAGE}\.(\w+) import (?:\([^)]*\)|.*)", re.MULTILINE)
# The plain class builds the tables, which is done once and is slow to compile.
_CLASS = """
class {name}:
    def __init__(self):
        from {plain} import {name} as Plain
        for name, value in vars(Plain()).items():
            setattr(self, name, value)
"""


def _is_typed(name: str) -> bool:
    return (_FOLDER / f"{name}.pxd").exists()


def _read(name: str, suffix: str) -> str:
    return (_FOLDER / f"{name}{suffix}").read_text(encoding="utf-8")


def _with_its_imports(name: str) -> list[str]:
    imported = filter(_is_typed, _IMPORT.findall(_read(name, ".py")))
    return list(dict.fromkeys([*(x for each in imported for x in _with_its_imports(each)), name]))


def _as_one_class(code: str, top: str) -> str:
    """Cython calls an inherited method through a table, which the compiler cannot inline."""
    statements = ast.parse(_IMPORT.sub(lambda x: "" if _is_typed(x[1]) else x[0], code)).body
    classes = [x for x in statements if isinstance(x, ast.ClassDef)]
    constants = [x for x in statements if not isinstance(x, ast.ClassDef | ast.FunctionDef)]
    methods = [x for each in classes for x in each.body if isinstance(x, ast.FunctionDef)]
    whole = ast.parse(_CLASS.format(name=classes[-1].name, plain=f"{_PACKAGE}.{top}")).body[0]
    whole.body += [x for x in methods if x.name != "__init__"]
    return "\n".join(map(ast.unparse, [*constants, whole]))


def _as_one_declaration(types: str) -> str:
    types = re.sub(r"(?m)^    cdef (?=[^(\n]*$)", "    cdef public ", types)
    lines = re.sub(r"(?m)^    cdef (?=\w+ \w+\()", "    cdef inline ", types).splitlines()
    outside = [x for x in lines if not x.startswith((" ", "cdef class"))]
    last_class = re.findall(r"cdef class \w+", types)[-1]
    inside = [x for x in lines if x.startswith(" ")]
    return "\n".join([*outside, "@cython.final", f"{last_class}:", *inside, ""])


def _extension(name: str, top: str) -> Extension:
    """From one joined file, in which the compiler can inline the calls."""
    names, joined = _with_its_imports(top), _BUILD / f"{name}_native.py"
    code, types = ("\n".join(_read(x, suffix) for x in names) for suffix in (".py", ".pxd"))
    code, types = _as_one_class(code, top), _as_one_declaration(types)
    for file, text in (joined, code), (joined.with_suffix(".pxd"), types):
        # An unchanged file keeps its date, and is not compiled again.
        if not file.exists() or file.read_text(encoding="utf-8") != text:
            file.write_text(text, encoding="utf-8")
    (extension,) = cythonize(
        Extension(joined.stem, [joined.as_posix()]), compiler_directives=_DIRECTIVES, quiet=True
    )
    extension.name, extension.optional = f"{_PACKAGE}.{joined.stem}", True
    extension.extra_compile_args = (
        [] if sys.platform == "win32" else ["-O2", "-ftree-vectorize", "-g0"]
    )
    return extension


_BUILD.mkdir(parents=True, exist_ok=True)
_TOPS = {file.stem.split("_")[0]: file.stem for file in sorted(_FOLDER.glob("*_gallery.pxd"))}
_KERNELS = {"table": "row_adder", "layers": "token_layers"}
setup(
    ext_modules=[_extension(*pair) for pair in (_TOPS | _KERNELS).items()],
    options={"build_ext": {"parallel": os.cpu_count()}},
)
