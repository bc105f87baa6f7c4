"""Compiles the core. setup.py runs this before oneply is installed, so it imports nothing of ours.

The core is built once for each instruction set of the target, and `library` picks one at load.
"""

import os
import platform
import shlex
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path(__file__).parent
ZIG = (sys.executable, "-m", "ziglang", "cc")
WARNINGS = ("-Wall", "-Wextra", "-Werror")
_FLAGS = (
    "-std=gnu11",
    "-O3",
    "-g0",
    "-fno-math-errno",
    "-ffp-contract=fast",
    "-fvisibility=hidden",
)
_NO_LIBC = ("-DNO_LIBC", "-ffreestanding", "-nostdlib", "-fno-stack-protector")
_X86_64 = {"sse2": "x86-64", "avx2": "x86-64-v3", "avx512": "x86-64-v4"}
_SYSTEMS = {"linux": "linux-gnu", "darwin": "macos", "win32": "windows-gnu"}
_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}


class BuildError(Exception):
    """The compiler is missing, or it failed."""


def sources(*games: str) -> list[Path]:
    """Of the shared code, and of these games or else of all."""
    patterns = ["*.c", *(f"{game}/*.c" for game in games or "*")]
    return sorted(file for pattern in patterns for file in FOLDER.glob(pattern))


def host_target() -> str:
    """As zig names it, such as x86_64-linux-gnu."""
    machine = platform.machine().lower()
    return f"{_MACHINES.get(machine, machine)}-{_SYSTEMS.get(sys.platform, sys.platform)}"


def instruction_sets(target: str) -> list[str]:
    machine = target.partition("-")[0]
    return list(_X86_64) if machine == "x86_64" else ["neon" if machine == "aarch64" else "generic"]


def library_name(instruction_set: str, target: str) -> str:
    return f"core-{instruction_set}{'.dll' if 'windows' in target else '.so'}"


def own_compiler() -> list[str] | None:
    """The machine's Clang or GCC, if it is new enough. That spares a large download."""
    if sys.platform == "win32":
        return None
    newest = _X86_64.get(instruction_sets(host_target())[-1])
    check = [*([f"-march={newest}"] if newest else []), "-fsyntax-only", str(FOLDER / "layers.c")]
    for name in [os.environ["CC"]] if os.environ.get("CC") else ["clang", "cc"]:
        try:
            run_compiler(shlex.split(name), check)
        except BuildError:
            continue
        return shlex.split(name)
    return None


def run_compiler(compiler: Sequence[str], arguments: Sequence[str | Path]) -> None:
    try:
        done = subprocess.run(
            [*compiler, *arguments], stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise BuildError(f"cannot run {compiler[0]}: {error.strerror}") from None
    if done.returncode:
        raise BuildError(f"the compiler failed:\n{done.stderr.decode(errors='replace')[-3000:]}")


def build_library(
    out: Path,
    instruction_set: str,
    target: str = "",
    flags: Sequence[str] = (),
    files: Sequence[Path] = (),
) -> None:
    """For this machine, or with zig for `target`. `files` replace the usual sources."""
    own = None if target else own_compiler()
    target = target or host_target()
    level = _X86_64.get(instruction_set)
    if own:
        machine = [f"-march={level}"] if level else []
    else:
        machine = ["-target", target, f"-mcpu={(level or 'baseline').replace('-', '_')}", "-s"]
    if "windows" in target:
        # Linking a C library for Windows takes minutes. A frame within a page needs no probes.
        machine += [*_NO_LIBC, "-mno-stack-arg-probe", "-Wl,--entry=DllMainCRTStartup"]
        machine += ["-Wframe-larger-than=4000", "-Werror=frame-larger-than"]
    options = [*_FLAGS, *machine, "-fPIC", "-shared", *flags]
    run_compiler(own or ZIG, [*options, *(files or sources()), "-o", out])


def build_libraries(folder: Path, target: str = "", flags: Sequence[str] = ()) -> None:
    def build(name: str) -> None:
        build_library(folder / library_name(name, target or host_target()), name, target, flags)

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, instruction_sets(target or host_target())))


def build_wasm(out: Path, feature_set: str) -> None:
    """With just one feature set, which is then number 0. Free memory starts at `__heap_base`."""
    only = f"-DFEATURE_SETS(X)=X({feature_set.replace('-', '_')})"
    machine = [
        "-target",
        "wasm32-freestanding",
        "-msimd128",
        "-mbulk-memory",
        "-mnontrapping-fptoint",
    ]
    linking = ["-Wl,--no-entry", "-rdynamic", "-Wl,--export=__heap_base", "-s"]
    files = sources(feature_set.partition("-")[0])
    run_compiler(ZIG, [*_FLAGS, "-O2", *machine, *linking, only, *files, "-o", out])
