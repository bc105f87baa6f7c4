"""The core compiles with no warning, and its tests pass under AddressSanitizer and UBSan."""

import os
import subprocess
import sys

import pytest
from support import ROOT, program

from oneply.nets.core.build import WARNINGS, run_compiler, sources

SANITIZERS = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def test_the_core_s_tests_under_the_sanitizers(tmp_path):
    gcc, library = program("gcc"), tmp_path / "core-sanitized.so"
    run_compiler([gcc], [*WARNINGS, *SANITIZERS, "-fPIC", "-shared", *sources(), "-o", library])
    # ASan must come first, and needs the C++ library there when cshogi is loaded.
    names = (f"-print-file-name={name}" for name in ("libasan.so", "libstdc++.so.6"))
    preloaded = " ".join(subprocess.check_output([gcc, x], text=True).strip() for x in names)
    environment = os.environ | {"ONEPLY_CORE": str(library), "LD_PRELOAD": preloaded}
    environment |= {"ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}
    files = [
        ROOT / "tests" / "nets" / name
        for name in ("test_core.py", "test_goldens.py", "test_teacher.py", "test_engine_net.py")
    ]
    command = [sys.executable, "-m", "pytest", "-qsx", "-p", "no:cacheprovider", *files]
    command += ["-k", "test_core.py or tokens or absurd"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


@pytest.mark.long
def test_coverage_guided_fuzzing_of_every_entry_point(tmp_path):
    fuzzer, harness = tmp_path / "fuzzer", ROOT / "tests" / "fuzz" / "core_fuzzer.c"
    flags = [*WARNINGS, *SANITIZERS, "-fsanitize=fuzzer", f"-I{ROOT / 'nets' / 'core'}"]
    run_compiler([program("clang")], [*flags, *sources(), harness, "-o", fuzzer])
    command = [fuzzer, "-max_total_time=300", "-max_len=1500", "-len_control=0"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-5000:]
    print(*done.stderr.splitlines()[-2:], sep="\n")
