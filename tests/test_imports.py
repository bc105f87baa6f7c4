"""Imports point one way, and serving stays light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from support import ROOT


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


@pytest.mark.parametrize("folder", ["engines", "protocols", "nets"])
def test_only_bin_knows_the_command_line(folder):
    assert [pair for pair in imports_of(folder) if pair[1].startswith("argparse")] == []


def test_no_modules_import_each_other():
    """Late imports count too."""
    folders = ("engines", "protocols", "nets", "bin")
    graph = {}
    for file, name in (pair for folder in folders for pair in imports_of(folder)):
        if name.startswith("oneply."):
            path = ROOT.joinpath(*name.split(".")[1:])
            candidates = path.with_suffix(".py"), path.parent.with_suffix(".py")
            graph.setdefault(file, set()).update(x for x in candidates if x.is_file())
    assert len(list(TopologicalSorter(graph).static_order())) > 100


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
        ("uci", "uci", "go", {"rsshogi"}),
        ("usi", "usi", "go", {"chess"}),
        ("othello", "list_commands", "genmove b", {"chess", "rsshogi"}),
        ("nboard", "nboard 2\nping 1", "go", {"chess", "rsshogi"}),
        ("gomoku", "list_commands", "genmove b", {"chess", "rsshogi"}),
        ("gomocup", "ABOUT", "START 15\nBEGIN", {"chess", "rsshogi"}),
    ],
)
def test_what_an_engine_loads(executable, handshake, move, strangers):
    assert not modules_after(executable, handshake) & {"numpy", "onnxruntime"}
    serving = modules_after(executable, move)
    # rsshogi imports numpy itself.
    assert ("numpy" in serving) == (executable == "usi")
    assert not serving & {
        "torch",
        "onnx",
        "onnxruntime",
        "cshogi",
        "oneply.nets.training",
        *strangers,
    }
    assert not serving & {"oneply.engines.files.toml_file", "oneply.engines.jobs", "tqdm"}
