"""Runs a session on standard input and output. The only I/O in serving a protocol."""

import locale
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from oneply.protocols.session import Session

LONGEST_LINE = 1 << 20


def _lines(stream: BinaryIO, fallback_encoding: str) -> Iterator[str]:
    while raw := stream.readline(LONGEST_LINE):
        if len(raw) == LONGEST_LINE and not raw.endswith(b"\n"):
            while (rest := stream.readline(LONGEST_LINE)) and not rest.endswith(b"\n"):
                pass
            # The first word stays, so that the command is refused in its own way.
            raw = b" ".join([*raw[:40].split()[:1], b"<a-line-of-over-1-MiB>"])
        try:
            line = raw.decode()
        except UnicodeDecodeError:
            line = raw.decode(fallback_encoding, "surrogateescape")
        yield line.replace("\ufeff", "").replace("\0", "").strip()


class _Log:
    def __init__(self) -> None:
        self._path = ""
        self._file: TextIO | None = None

    def follow(self, path: str) -> None:
        if path != self._path:
            self._path = path
            self.close()
            if path:
                file = Path(path).expanduser()
                self._file = file.open(
                    "a", buffering=1, encoding="utf-8", errors="backslashreplace"
                )

    def write(self, heard: str, replies: list[str]) -> None:
        if self._file:
            now = time.strftime("%Y-%m-%d %H:%M:%S")
            self._file.write("".join([f"{now} < {heard}\n", *(f"{now} > {x}\n" for x in replies)]))

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()


def _logged(session: Session, log: _Log, line: str, replies: list[str]) -> list[str]:
    try:
        log.follow(str(session.engine.option("LogFile")))
        log.write(line, replies)
    except (OSError, ValueError, RuntimeError) as error:
        log.close()
        complaint = f"cannot write the log: {error}"
        if not (notice := session.notice(complaint)):
            print(complaint, file=sys.stderr)
        return notice + replies
    return replies


def serve(session: Session) -> None:
    log = _Log()
    try:
        for line in _lines(sys.stdin.buffer, session.fallback_encoding or locale.getencoding()):
            replies = _logged(session, log, line, session.handle(line))
            text = "".join(f"{reply}\n" for reply in replies)
            sys.stdout.buffer.write(text.encode("ascii", "backslashreplace"))
            sys.stdout.buffer.flush()
            if session.closed:
                break
    except KeyboardInterrupt:
        pass
    except OSError:
        # The front-end has gone. Python would complain at exit if it could not flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        log.close()
