"""The compiled core, through ctypes. The signatures are those of oneply.h."""

import ctypes
import os
from ctypes import POINTER, c_char_p, c_float, c_int, c_int32, c_size_t, c_uint64, c_void_p
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from oneply.engines.errors import MissingDependencyError

BAD_BOARD, BAD_MOVE, BAD_SIZE, NOT_FINITE = -1, -2, -3, -4
MOST_CANDIDATES, MOST_PLIES = 16, 512
_FOLDER = Path(__file__).parent
_SUFFIX = ".dll" if os.name == "nt" else ".so"
_BASELINES = ("sse2", "neon", "generic")
_NEEDED_LEVELS = {"avx512": 4, "avx2": 3}


class SparseRows(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("indices", "counts", "offsets", "rows")),
        ("bags", c_int32),
        ("capacity", c_int32),
    )


class SearchOptions(ctypes.Structure):
    _fields_ = (
        *((name, c_int32) for name in ("candidates", "nodes", "max_plies", "refutation_plies")),
        *((name, c_float) for name in ("noise", "td_lambda")),
        ("seed", c_uint64),
        ("worth_of_score", c_void_p),
        ("line", c_char_p),
        ("line_length", c_int32),
    )


class Labels(ctypes.Structure):
    _fields_ = tuple((x, c_void_p) for x in ("boards", "counts", "values", "moves", "worths"))


_SHAPE = (c_void_p, c_int, c_int, c_int, c_int)
_ROWS = (POINTER(SparseRows), c_int, c_void_p, c_int, c_void_p, c_void_p)
_TRUNK = (c_void_p, POINTER(SparseRows), c_void_p, c_int, c_void_p, c_void_p)
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "feature_set": (c_void_p, c_int),
    "feature_set_name": (c_char_p, c_void_p),
    "dimensions": (POINTER(c_int32), c_void_p),
    "families": (POINTER(c_int32 * 8), c_void_p, c_int),
    "net_size": (c_size_t, *_SHAPE),
    "net_init": (c_void_p, c_void_p, *_SHAPE),
    "net_load": (c_int, c_void_p, c_int, c_void_p, c_size_t, c_void_p, c_size_t),
    "evaluate": (c_int, c_void_p, c_char_p, c_int, c_char_p, c_int, c_void_p, c_void_p),
    "extractor_size": (c_size_t, c_void_p),
    "extractor_init": (c_void_p, c_void_p, c_void_p),
    "extract": (c_int, c_void_p, c_void_p, c_int, c_int, *[c_void_p] * 6),
    "accumulate": (None, *_ROWS),
    "accumulate_backward": (None, *_ROWS),
    "saved_size": (c_size_t, c_void_p, c_int),
    "trunk": (None, *_TRUNK, c_void_p),
    "trunk_backward": (None, *_TRUNK, c_void_p, c_int, c_void_p, c_void_p),
    "teacher_size": (c_size_t, c_void_p),
    "teacher_init": (c_void_p, c_void_p, c_void_p, c_void_p),
    "teacher_weights_size": (c_size_t, c_void_p),
    "pattern_count": (c_size_t, c_void_p),
    "learn_patterns": (None, c_void_p, c_int, c_int, c_float, c_uint64),
    "teach": (c_int, c_void_p, c_void_p, c_char_p, c_int, POINTER(SearchOptions), POINTER(Labels)),
}


class Family(NamedTuple):
    start: int
    radices: tuple[int, ...]


class FeatureSet(NamedTuple):
    address: int
    sparse: int
    dense: int
    move_sparse: int
    move_dense: int

    def families(self, of_moves: bool) -> list[Family]:
        listed = core().oneply_families(self.address, of_moves) or ()
        return [Family(x[0], tuple(filter(None, x[1:]))) for x in takewhile(any, listed)]


@cache
def library_path() -> Path:
    """The build with the widest vectors that this processor has, unless ONEPLY_CORE names one."""
    if chosen := os.environ.get("ONEPLY_CORE"):
        return Path(chosen) if Path(chosen).is_file() else _FOLDER / f"core-{chosen}{_SUFFIX}"
    for baseline in (_FOLDER / f"core-{name}{_SUFFIX}" for name in _BASELINES):
        if baseline.exists():
            level = _open(baseline).oneply_cpu_level()
            best = next((name for name, least in _NEEDED_LEVELS.items() if level >= least), None)
            return _FOLDER / f"core-{best}{_SUFFIX}" if best else baseline
    raise MissingDependencyError(f"the compiled core is not in {_FOLDER}; install oneply again")


def instruction_set() -> str:
    return library_path().stem.removeprefix("core-")


def _open(path: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(path.absolute()))
    except OSError as error:
        raise MissingDependencyError(f"cannot load the compiled core: {error}") from None


@cache
def core() -> ctypes.CDLL:
    library = _open(library_path())
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, f"oneply_{name}")
        function.restype, function.argtypes = result, arguments
    return library


@cache
def feature_sets() -> dict[str, FeatureSet]:
    sets: dict[str, FeatureSet] = {}
    while address := core().oneply_feature_set(len(sets)):
        name = core().oneply_feature_set_name(address).decode()
        sets[name] = FeatureSet(address, *core().oneply_dimensions(address)[:4])
    return sets
