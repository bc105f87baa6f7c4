"""An outside program that is spoken to in lines, and killed if it keeps us waiting."""

import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from oneply.engines.errors import PlayerError
from oneply.protocols.clients.launch import plan_launch

_REPEAT_MS = 10
_LONGEST_QUOTE = 200


class EngineProcess:
    folder: Path | None = None
    """Where it runs, if that is not our own working folder."""

    def __init__(self, command: str, patience: float) -> None:
        self._command = command
        self.patience = patience
        """The seconds that one exchange may take."""
        arguments, self.folder = plan_launch(command)
        try:
            self._process = subprocess.Popen(
                arguments,
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                # A group of its own, so that a wrapper script can be killed with its engine.
                start_new_session=True,
            )
        except OSError as error:
            raise PlayerError(f"cannot start {command}: {error.strerror}") from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self.pid = self._process.pid
        self.waited = 0.0
        """Seconds spent handing it lines and waiting for its answers."""
        self._deadline: float | None = None
        self._hung = False
        self._closed = threading.Event()
        # A watchdog leaves reading to the caller's thread, which is much quicker than a queue.
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._closed.wait(0.2):
            if (deadline := self._deadline) and time.perf_counter() > deadline:
                self._hung = True
                self.kill()

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)

    def _failure(self, lines: Sequence[str] = ()) -> PlayerError:
        """`lines` are the program's last, which may say that it lacks its net, for example."""
        cause = f"gave no answer in {self.patience:g} s" if self._hung else "exited"
        if complaint := next((line for line in lines if "error" in line.lower()), None):
            cause += f" after saying {complaint[:_LONGEST_QUOTE]!r}"
        return PlayerError(f"{self._command} {cause}")

    # Not a context manager: with an instant engine, that would be a tenth of the referee's work.
    def _start_waiting(self) -> float:
        started = time.perf_counter()
        self._deadline = started + self.patience
        return started

    def _stop_waiting(self, started: float) -> None:
        self._deadline = None
        self.waited += time.perf_counter() - started

    def send(self, *lines: str) -> None:
        text, started = "\n".join([*lines, ""]), self._start_waiting()
        try:
            self._input.write(text)
            self._input.flush()
        except OSError:
            raise self._failure() from None
        finally:
            self._stop_waiting(started)

    def read_until(self, is_last: Callable[[str], object]) -> list[str]:
        """Stripped lines, up to and including the first that satisfies `is_last`."""
        lines, started = [], self._start_waiting()
        try:
            for line in self._output:
                lines.append(line.strip())
                if is_last(lines[-1]):
                    return lines
            raise self._failure(lines)
        finally:
            self._stop_waiting(started)

    def insist(self, line: str, is_answer: Callable[[str], object]) -> None:
        """Send a harmless line again and again until it is answered."""
        if sys.platform != "win32":
            pipe, deadline = select.poll(), time.perf_counter() + self.patience
            pipe.register(self._output, select.POLLIN)
            while time.perf_counter() < deadline:
                self.send(line)
                if pipe.poll(_REPEAT_MS) and is_answer(self.read_until(lambda _: True)[0]):
                    return
            self._hung = True
            self.kill()
            raise self._failure()
        # Windows cannot poll a pipe, so a thread repeats the line.
        answered = threading.Event()

        def repeat() -> None:
            with suppress(OSError):
                while not answered.wait(_REPEAT_MS / 1000):
                    print(line, file=self._input, flush=True)

        repeater = threading.Thread(target=repeat, daemon=True)
        self.send(line)
        repeater.start()
        try:
            self.read_until(is_answer)
        finally:
            answered.set()
            repeater.join()

    def close(self, farewell: str) -> None:
        if self._closed.is_set():
            return
        with suppress(OSError, ValueError, PlayerError):
            self.send(farewell)
        self._closed.set()
        with suppress(OSError):
            self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.kill()
        self._process.wait()
        self._output.close()
