"""What goes into a download and what stays out, as patterns of file names. Size is the reason."""

from typing import NamedTuple

WINDOWS_FILES = (
    "python.exe",
    "python3*.dll",
    "zlib.dll",
    "vcruntime140.dll",
    "vcruntime140_1.dll",
    "msvcp140.dll",
    "msvcp140_1.dll",
    "DLLs/*.pyd",
    "Library/bin/ffi-*.dll",
    "Library/bin/lib*.dll",
)
LINUX_FILES = (
    "bin/python3.??",
    "lib/python3.??/lib-dynload/*.so",
    *(f"lib/lib{name}.so.?" for name in ("crypto", "expat", "ffi", "lzma", "mpdec", "ssl", "z")),
    "lib/libbz2.so.1.0",
)


class Contents(NamedTuple):
    without_binaries: list[str]
    """Of the interpreter's."""
    without_modules: list[str]
    """Of the standard library's."""
    without_files: list[str]
    """Of the installed packages'."""
    only_packages: tuple[str, ...] = ()


def _words(text: str) -> list[str]:
    return text.split()


_CHARTS = """
    matplotlib* mpl_toolkits pylab.py PIL pillow* font[tT]ools* contourpy* cycler* kiwisolver*
    pyparsing* dateutil python_dateutil* tzdata*
"""
# onnxruntime's Python module holds a copy of its library.
_ONNXRUNTIME_TOOLS = """
    onnxruntime/capi/onnxruntime.dll onnxruntime/capi/libonnxruntime.so* onnxruntime/datasets
    onnxruntime/quantization onnxruntime/tools onnxruntime/transformers
    google protobuf* flatbuffers* packaging*
"""
_FOR_PROGRAMMERS = """
    bin share .lock *.dist-info/direct_url.json *.dist-info/uv_*.json *.dist-info/RECORD
    *.dist-info/sboms **/tests **/*.pyi **/*.[ach] **/*.cpp **/*.pxd **/*.pyx **/*.lib
    numpy/f2py numpy/testing numpy/random/_examples numpy/_core/_simd.* numpy/_core/*_tests.*
    pydantic/v1 pydantic/mypy.py
"""
EVERY_GAME = Contents(
    _words("*test* xx* _curses* _sqlite3* _tkinter* _uuid* readline* winsound*"),
    _words("""
        __pycache__ site-packages lib-dynload config-* test _pyrepl curses dbm ensurepip idlelib
        pydoc_data sqlite3 tkinter turtle* venv wsgiref xmlrpc _pydecimal.py _pydatetime.py _pyio.py
        ftplib.py imaplib.py mailbox.py optparse.py pickletools.py poplib.py smtplib.py
    """),
    _words(_CHARTS + _ONNXRUNTIME_TOOLS + _FOR_PROGRAMMERS),
)
"""Everything that needs no extra, apart from charts."""


_BINARIES_OF_OTHER_COMMANDS = """
    _asyncio* _decimal* _elementtree* _hashlib* _ssl* _zoneinfo* pyexpat* lib[cems]* msvcp*
"""
_MODULES_OF_OTHER_COMMANDS = """
    asyncio concurrent email html http multiprocessing unittest xml zoneinfo
    doctest.py pdb.py pydoc.py ssl.py tarfile.py
"""
_OTHER_PARTS = """
    oneply/nets/weights/[!g]* oneply/nets/training
    oneply/nets/foreign oneply/nets/planes oneply/engines/review
    oneply/protocols/web oneply/protocols/clients
"""
GOMOKU_ALONE = Contents(
    EVERY_GAME.without_binaries + _words(_BINARIES_OF_OTHER_COMMANDS),
    EVERY_GAME.without_modules + _words(_MODULES_OF_OTHER_COMMANDS),
    EVERY_GAME.without_files + _words(_OTHER_PARTS),
    ("oneply",),
)
"""It has no libraries, since numpy and onnxruntime alone would pass Gomocup's limit."""
