"""Imports point one way, and serving stays light."""

import ast
import subprocess
import sys

import pytest
from support import ROOT

from oneply.nets.encoders.compiled import native_module


def imports_of(folder):
    for file in (x for x in (ROOT / folder).rglob("*.py") if "node_modules" not in x.parts):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from ((file, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("engines", ("oneply.protocols", "oneply.nets", "oneply.bin", "numpy", "torch")),
        ("protocols", ("oneply.nets", "oneply.bin", "numpy", "torch")),
        ("nets", ("oneply.protocols", "oneply.bin")),
    ],
)
def test_layers(folder, forbidden):
    assert [pair for pair in imports_of(folder) if pair[1].startswith(forbidden)] == []


def test_one_module_imports_onnxruntime():
    pairs = [
        pair for folder in ("engines", "protocols", "nets", "bin") for pair in imports_of(folder)
    ]
    importers = {file.name for file, name in pairs if name.startswith("onnxruntime")}
    assert importers == {"onnx_graph.py"}


def modules_after(executable, dialogue):
    script = (
        f"import sys; from oneply.bin import executables; executables.{executable}();"
        "print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=dialogue, capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("executable", "handshake", "move", "strangers"),
    [
        ("uci", "uci", "go", {"cshogi"}),
        ("usi", "usi", "go", {"chess"}),
        ("othello", "list_commands", "genmove b", {"chess", "cshogi"}),
        ("nboard", "nboard 2\nping 1", "go", {"chess", "cshogi"}),
        ("gomoku", "list_commands", "genmove b", {"chess", "cshogi"}),
        ("gomocup", "ABOUT", "START 15\nBEGIN", {"chess", "cshogi"}),
    ],
)
def test_what_an_engine_loads(executable, handshake, move, strangers):
    assert not modules_after(executable, handshake) & {"numpy", "onnxruntime"}
    serving = modules_after(executable, move)
    runs_a_graph = executable.startswith("gomo") or not native_module("layers")
    assert "numpy" in serving and ("onnxruntime" in serving) == runs_a_graph
    assert not serving & {"torch", "onnx", "oneply.nets.training", *strangers}
