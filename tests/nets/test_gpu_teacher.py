"""The GPU's build of the built-in teachers, on a simulated GPU and on any real one."""

import ctypes
import platform
from functools import cache

import numpy as np
import pytest
import torch
from core_support import random_net
from support import ROOT, program, random_game, run_here

from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.nets.core import build
from oneply.nets.encoders import newest_encoder
from oneply.nets.model_file import read_net
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.training.distill import run
from oneply.nets.training.distill.cuda import CudaKernel
from oneply.nets.training.distill.engine_net import read_engine_net
from oneply.nets.training.distill.gpu_search import GpuSearch
from oneply.nets.training.distill.search import (
    SearchPlan,
    SearchTeacher,
    packed_start,
    weights_size,
)

SIMULATOR = ROOT / "tests/nets/simulated_gpu.c"
every_game = pytest.mark.parametrize("game", ["chess", "shogi", "othello", "gomoku"])


class SimulatedKernel:
    device, warps, free_bytes = torch.device("cpu"), 1, 1 << 29

    def __init__(self, library):
        self._launch = ctypes.CDLL(library).launch
        self._launch.restype = ctypes.c_bool

    def launch(self, address):
        assert self._launch(ctypes.c_void_p(address), self.warps)

    def wait(self):
        pass


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    if platform.machine() != "x86_64":
        pytest.skip("the simulated GPU's coroutines are for x86-64")
    gcc, folder = [program("gcc")], tmp_path_factory.mktemp("gpu")
    flags = [*build.WARNINGS, "-O0", "-fPIC", "-fcf-protection=none", f"-I{build.FOLDER}"]
    flags += ["-fsanitize=alignment", "-fsanitize-undefined-trap-on-error"]
    build.run_compiler(gcc, [*flags, "-DLAUNCHER", "-c", SIMULATOR, "-o", folder / "launcher.o"])

    @cache
    def library(encoder):
        files = [*build.gpu_sources(encoder.partition("-")[0]), folder / "launcher.o"]
        options = [*flags, *build.gpu_defines(encoder), "-include", SIMULATOR, "-shared"]
        build.run_compiler(gcc, [*options, *files, "-o", out := folder / f"{encoder}.so"])
        return out

    return lambda encoder, *_: SimulatedKernel(library(encoder))


@pytest.fixture(params=["simulated", "real"])
def kernel_of(request):
    if request.param == "simulated":
        return request.getfixturevalue("simulated")
    if not torch.cuda.is_available():
        pytest.skip("there is no NVIDIA GPU")
    return lambda encoder: CudaKernel(encoder, torch.device("cuda", 0))


def weights_of(encoder, request):
    if encoder.startswith("chess"):
        return read_engine_net(request.getfixturevalue("stockfish_net"), encoder)
    rng, size = np.random.default_rng(0), weights_size(encoder)
    if encoder.startswith("othello"):
        return rng.normal(0, 0.3, size // 4).astype(np.float32)
    return rng.integers(-9, 10, size // 2, np.int16) if size else None


@every_game
def test_the_gpu_labels_a_game_as_the_processor_does(kernel_of, game, request):
    encoder = newest_encoder(game, "nnue")
    net, weights = NnueEvaluator(random_net(encoder)), weights_of(encoder, request)
    plan = SearchPlan(3, 2, 2, 0, 0.2, 0.9)
    # Each has a player of its own, whose tables know no earlier game.
    positions = list(random_game(GAMES[game](), 1, 40))[:37:12]
    if game == "gomoku":
        positions[0] = GAMES[game]({"Size": 9}).position()
    games = [(x, seed, seed, x.legal_moves[: seed % 2]) for seed, x in enumerate(positions)]
    search = GpuSearch(kernel_of(encoder), net, plan, weights)
    search.start(net, [packed_start(net.packer, *x) for x in games])
    tables = list(search.finish())
    for given in games:
        expected = SearchTeacher(net, plan, weights).play(*given)
        (table,) = (x for x in tables if given[2] in x.games)
        rows = table.rows[is_its := table.games == given[2]]
        moves = table.moves[is_its.repeat(table.rows["count"])]
        assert rows["cells"].tolist() == expected.rows["cells"].tolist()
        assert moves["move"].tolist() == expected.moves["move"].tolist()
        assert moves["worth"] == pytest.approx(expected.moves["worth"], abs=2e-3)
        assert rows["chances"] == pytest.approx(expected.rows["chances"], abs=2e-3)


def test_a_run_takes_its_labels_from_the_gpu(simulated, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "CudaKernel", simulated)
    small = "--games 12 --max-plies 3 --nodes 1 --channels 8 --move-width 8 --blocks 1 --workers 1"
    flags = f"othello --gpu-teacher --gate-games 2 --core-minutes 0.03 --out a.onnx {small}"
    run_here("oneply", "distill", *flags.split(), cwd=tmp_path)
    (entry,) = read_net(tmp_path / "a.onnx").card.provenance
    assert entry["games"] >= 12 and entry["labels"] == 3 * entry["games"]


@pytest.mark.parametrize(
    ("flags", "reason"), [("--device cpu", "an NVIDIA GPU"), ("--teacher random", "a built-in")]
)
def test_the_flag_is_refused_where_it_cannot_work(flags, reason, tmp_path):
    command = f"distill othello --gpu-teacher --workers 1 --out a.onnx {flags}"
    with pytest.raises(OptionError, match=f"--gpu-teacher needs {reason}"):
        run_here("oneply", *command.split(), cwd=tmp_path)


@pytest.mark.parametrize(
    "game",
    ["othello", *(pytest.param(x, marks=pytest.mark.long) for x in ("chess", "shogi", "gomoku"))],
)
def test_the_kernel_compiles_and_calls_nothing_outside_itself(game):
    pytest.importorskip("ziglang")
    ptx = build.build_ptx(newest_encoder(game, "nnue"))
    assert b".entry play_games" in ptx and b".extern" not in ptx
