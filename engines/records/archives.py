"""The plain files inside compressed files and archives. Nothing is ever extracted to disk."""

import bz2
import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from oneply.engines.errors import RecordError

# zipfile raises the last two for a password and for a method that it lacks.
UNPACKING_ERRORS = (
    OSError,
    EOFError,
    zlib.error,
    tarfile.TarError,
    zipfile.BadZipFile,
    RuntimeError,
    NotImplementedError,
)
_DEEPEST = 4
_TAR_MARK = slice(257, 262)


def _is_hidden(name: str) -> bool:
    return PurePosixPath(name).name.startswith(".")


def unpack(name: str, source: Any, depth: int = 0) -> Iterator[tuple[str, io.BufferedReader]]:
    """Each stream must be read before the next is asked for. The content decides, not the name."""
    if depth > _DEEPEST:
        raise RecordError(f"archives are nested more than {_DEEPEST} deep")
    stream = io.BufferedReader(source)
    head = stream.peek(_TAR_MARK.stop)
    if head.startswith(b"\x1f\x8b"):
        yield from unpack(name, gzip.GzipFile(fileobj=stream), depth + 1)
    elif head.startswith(b"BZh"):
        yield from unpack(name, bz2.BZ2File(stream), depth + 1)
    elif head.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(stream) as archive:
            for item in archive.infolist():
                if not item.is_dir() and not _is_hidden(item.filename):
                    yield from unpack(f"{name}/{item.filename}", archive.open(item), depth + 1)
    elif head[_TAR_MARK] == b"ustar":
        with tarfile.open(fileobj=stream, mode="r:") as bundle:
            for member in bundle:
                if member.isfile() and not _is_hidden(member.name):
                    yield from unpack(
                        f"{name}/{member.name}", bundle.extractfile(member), depth + 1
                    )
    else:
        yield name, stream
