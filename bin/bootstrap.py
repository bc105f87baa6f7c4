"""The checkout's own environment, for `bin/oneply` and `bin/test`. Standard library only."""

import compileall
import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
_COMPILED = ROOT / "nets" / "encoders" / "compiled"
# The version that the tests pass with. A bare `torch` may also bring gigabytes of CUDA.
_TORCH = "torch==2.13.0"


def _run(command: "list[str]") -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)


def _insist(command: "list[str]") -> None:
    if (done := _run(command)).returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(f"oneply: `{' '.join(command)}` failed")


def _libraries(extras: "list[str]") -> "list[str]":
    import tomllib  # Late, so that an old Python is told what it lacks.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    more = [name for extra in extras for name in project["optional-dependencies"][extra]]
    return [_TORCH if x.startswith("torch>") else x for x in project["dependencies"] + more]


def _install(libraries: "list[str]", pip_flags: "tuple[str, ...]", is_built: bool) -> None:
    """Compiling oneply takes about as long as installing its libraries, so the two run at once."""
    pip = [str(SCRIPTS / "python"), "-m", "pip", "--disable-pip-version-check"]
    install = [*pip, "install", *pip_flags]
    project = [] if is_built else ["-e", "."]
    torch = [_TORCH] if _TORCH in libraries else []
    lanes = [[*install, *(x for x in libraries if x != _TORCH)]]
    if project or torch:
        lanes.append([*install, "--no-deps", *project, *torch])
    with ThreadPoolExecutor() as pool:
        failed = any(done.returncode for done in pool.map(_run, lanes))
    if failed:
        _insist([*install, *libraries, "-e", "."])  # Alone, in case the two collided.
    elif torch:
        _insist([*install, *libraries])  # For what torch itself needs.


def prepare(extras: "list[str]", *pip_flags: str) -> None:
    """Install what is missing. Nothing goes to stdout, which may be a protocol's or a pipe's."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
        sys.exit(f"oneply needs Python 3.11 or later; this is {sys.version.split()[0]}")
    built_from = [ROOT / "pyproject.toml", ROOT / "setup.py", *_COMPILED.glob("*.py")]
    built_from += _COMPILED.glob("*.pxd")
    contents = b"".join(file.read_bytes() for file in sorted(built_from))
    project = hashlib.sha256(os.fsencode(ROOT) + contents).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{part}-{project[:16]}" for part in ["base", *extras]]
    if all(stamp.exists() for stamp in stamps):
        return
    print(f"oneply: installing into {ENVIRONMENT}; this happens once", file=sys.stderr)
    _insist([sys.executable, "-m", "venv", str(ENVIRONMENT)])
    _install(_libraries(extras), pip_flags, is_built=stamps[0].exists())
    # pip does this for a wheel. Without it, start-up is slow wherever Python may not cache.
    for package in "engines", "protocols", "nets", "bin":
        compileall.compile_dir(ROOT / package, quiet=2, rx=re.compile("node_modules"))
    for stamp in stamps:
        stamp.touch()
