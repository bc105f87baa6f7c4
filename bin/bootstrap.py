"""The checkout's own environment, for `bin/oneply` and `bin/test`. Standard library only."""

import compileall
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
_COMPILED = ROOT / "nets" / "encoders" / "compiled"
# The version that the tests pass with. A bare `torch` may also bring gigabytes of CUDA.
_TORCH = "torch==2.13.0"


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
    target = f".[{','.join(extras)}]" if extras else "."
    pins = [_TORCH] if "train" in extras else []
    pip = [str(SCRIPTS / "python"), "-m", "pip", "--disable-pip-version-check"]
    for command in (
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        [*pip, "install", *pip_flags, *pins, "-e", target],
    ):
        done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            sys.stderr.buffer.write(done.stdout + done.stderr)
            sys.exit(f"oneply: `{' '.join(command)}` failed")
    # pip does this for a wheel. Without it, start-up is slow wherever Python may not cache.
    for package in "engines", "protocols", "nets", "bin":
        compileall.compile_dir(ROOT / package, quiet=2, rx=re.compile("node_modules"))
    for stamp in stamps:
        stamp.touch()
