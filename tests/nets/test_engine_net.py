"""The teacher that searches on another engine's NNUE. Its students here are random."""

import random
import re
import struct
from contextlib import suppress
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from core_support import named, random_net, sample
from support import program, random_game, run, run_here

from oneply.engines.errors import ModelError, OptionError
from oneply.engines.games import GAMES
from oneply.engines.scores import MATE
from oneply.nets.encoders import newest_encoder
from oneply.nets.model_file import read_net
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.packing import PACKERS
from oneply.nets.packing.packer import Packed
from oneply.nets.training.data.targets import TILT, preference
from oneply.nets.training.distill.engine_net import read_engine_net
from oneply.nets.training.distill.search import SearchPlan, SearchTeacher, weights_size
from oneply.nets.training.distill.window import ReplayWindow

CHESS, SHOGI = GAMES["chess"](), GAMES["shogi"]()
ENCODERS = {name: newest_encoder(name, "nnue") for name in ("chess", "shogi")}


@pytest.fixture(scope="module")
def stockfish_net(tmp_path_factory):
    folder = tmp_path_factory.mktemp("net")
    said = run(program("stockfish"), input="export_net stockfish.nnue\n", cwd=folder).stdout
    if not said.startswith("Stockfish 15"):
        pytest.skip("this is not Stockfish 15")
    return folder / "stockfish.nnue"


def teacher(game, weights, nodes=1, plies=1, refutation_plies=0):
    plan = SearchPlan(16, nodes, plies, refutation_plies, 0, 0)
    return SearchTeacher(NnueEvaluator(random_net(ENCODERS[game.name])), plan, weights)


def worths(searcher, position):
    moves = searcher.play(position, 0, 0).moves
    return dict(zip(named(position, moves), moves["worth"].tolist(), strict=True))


def worth_of(chances):
    """Of a move, from the opponent's chances after it."""
    return 1 - chances.expected + TILT * np.arcsinh(np.log(chances.loss / chances.win))


def share_scored_as(searcher, positions, estimate):
    """At the least effort, a move with no tactics after it keeps the score of its board."""
    errors = [
        worth - preference(-round(estimate(position.play(move))), position.game.scale)
        for position in positions
        for move, worth in worths(searcher, position).items()
    ]
    return np.mean(np.abs(errors) < 0.005)


def test_boards_are_judged_as_stockfish_judges_them(stockfish_net):
    fens = [
        CHESS.position().text,
        "r1bq1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1BQK2R b KQ - 0 9",
        "8/2k2pp1/2n5/8/8/5B2/5PP1/3K4 w - - 0 40",
    ]
    positions = list(map(CHESS.position, fens))
    children = [x.play(move) for x in positions for move in x.legal_moves]
    children = [x for x in children if not x.shared_board.is_check()]
    said = run("stockfish", input="".join(f"position fen {x.text}\neval\n" for x in children))
    pawns = re.findall(r"NNUE evaluation +([-+][\d.]+)", said.stdout)
    # Its pawn is 361 of its units, and three of those are a centipawn here.
    scores = {
        x.text: float(y) * 361 / 3 * (1 - 2 * x.turn) for x, y in zip(children, pawns, strict=True)
    }
    searcher = teacher(CHESS, read_engine_net(stockfish_net, ENCODERS["chess"]))
    for position in positions:
        assert share_scored_as(searcher, [position], lambda x: scores.get(x.text, 0)) > 0.4


@pytest.mark.parametrize(
    ("fen", "best", "least"),
    [
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1", "d5c7", 150),
        ("2r3k1/5ppp/8/8/8/8/q3QPPP/4R1K1 w - - 0 1", "e2e8", MATE - 3),
        ("8/8/8/1pP5/8/7k/8/6K1 w - b6 0 1", "c5b6", 300),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f7f8r", MATE - 3),
    ],
)
def test_short_tactics_are_found(stockfish_net, fen, best, least):
    searcher = teacher(CHESS, read_engine_net(stockfish_net, ENCODERS["chess"]), 300)
    found = worths(searcher, CHESS.position(fen))
    assert max(found, key=found.get) == best
    assert found[best] > preference(least, CHESS.scale) - 0.002


def test_a_mistake_is_followed_and_then_the_game_goes_on(stockfish_net):
    searcher = teacher(CHESS, read_engine_net(stockfish_net, ENCODERS["chess"]), 1, 60, 2)
    table, start = searcher.play(CHESS.position(), 0, 0), CHESS.position()
    line, first, returns = [start], 0, 0
    for row, following in pairwise(table.rows):
        named(line[-1], table.moves[first : (first := first + row["count"])])
        boards = {
            PACKERS["chess"].board(child).cells: child
            for parent in line[-3:]  # A refutation may end a ply early.
            for child in map(parent.play, parent.legal_moves)
        }
        line.append(boards[bytes(following["cells"])])
        returns += line[-1].ply < line[-2].ply
    assert returns >= 3


def test_the_move_that_the_value_likes_best_is_always_labelled(stockfish_net):
    student = NnueEvaluator(random_net(ENCODERS["chess"]))
    weights = read_engine_net(stockfish_net, ENCODERS["chess"])
    searcher = SearchTeacher(student, SearchPlan(3, 1, 1, 0, 0, 0), weights)
    for position in map(CHESS.position().play, CHESS.position().legal_moves):
        children = student.evaluate(list(map(position.play, position.legal_moves)))
        best = np.argmax([worth_of(x.chances) for x in children])
        assert position.legal_moves[best] in worths(searcher, position)


def test_a_run_learns_from_stockfish_s_net_and_from_exact_endings(stockfish_net, tmp_path):
    def distill(*flags):
        small = "--channels 8 --move-width 8 --blocks 1 --batch-size 32 --games 4 --branch 1"
        command = f"distill chess starts.epd {small} --max-plies 9 --core-minutes 0.001".split()
        run_here(
            "oneply",
            *command,
            "--exact-endings",
            "--workers=1",
            "--out=net.onnx",
            *flags,
            cwd=tmp_path,
        )

    starts = "8/8/8/4k3/8/8/8/R3K3 w - -", "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - -"
    (tmp_path / "starts.epd").write_text("\n".join(starts))
    distill("--teacher", f"nnue:{stockfish_net}")
    (stage,) = read_net(tmp_path / "net.onnx").card.provenance
    assert stage["teacher"] == "the built-in search on an engine's net (nnue:stockfish.nnue)"
    (table,) = ReplayWindow(tmp_path / "net.onnx.run", 9, 9, []).tables
    is_ending = (table.rows["cells"] > 0).sum(1) == 3
    mates = table.moves["worth"][is_ending.repeat(table.rows["count"])]
    assert 5 < is_ending.sum() < len(is_ending) - 5
    assert np.mean(abs(mates - 0.5) > preference(MATE - 40, CHESS.scale) - 0.5) > 0.5
    (changed := tmp_path / "changed.nnue").write_bytes(stockfish_net.read_bytes()[:-1] + b"~")
    with pytest.raises(OptionError, match="the teacher's net has changed"):
        distill("--teacher", f"nnue:{changed}")


def shogi_file(path, *arrays):
    header = struct.pack("<3I", 0x7AF32F16, 0x5C6464A9, 3) + b"K+P" + bytes(4)
    path.write_bytes(header + b"".join(map(bytes, arrays)))
    return path


def shogi_features(position, view):
    """In the order of YaneuraOu's `BonaPiece`."""
    board, order = position.board(), [None, 0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8]
    for square, piece in enumerate(board.pieces):
        if piece:
            plane = 2 * order[piece % 16] + (piece // 16 ^ view)
            yield 90 + 81 * plane + (80 - square if view else square)
    starts = [1, 39, 49, 59, 69, 79, 85], [20, 44, 54, 64, 74, 82, 88]
    for side, hand in enumerate(board.pieces_in_hand):
        for start, count in zip(starts[side ^ view], hand, strict=True):
            yield from range(start, start + count)


def test_shogi_boards_are_judged_by_a_k_p_net(tmp_path):
    rng = np.random.default_rng(0)
    biases, rows = (rng.integers(-9, 12, shape, np.int16) for shape in (256, (1710, 256)))
    layers = [
        (rng.integers(-99, 99, outputs, np.int32), rng.integers(-x, x + 1, (outputs, inputs), "i1"))
        for inputs, outputs, x in ((512, 32, 6), (32, 32, 40), (32, 1, 60))
    ]
    file = shogi_file(tmp_path / "nn.bin", biases, rows, bytes(4), *(x for y in layers for x in y))

    def estimate(position):
        views = position.turn, 1 - position.turn
        sums = np.hstack([biases + rows[list(shogi_features(position, x))].sum(0) for x in views])
        for bias, weights in layers:
            output = bias + weights @ sums.clip(0, 127)
            sums = output >> 6
        return output[0] / 16 * 100 / 90

    positions = [
        SHOGI.position("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/9/LNSGKGSNL w RBrb 1"),
        SHOGI.position("l+n+s1k2+r1/9/3ppp3/9/9/9/3PPP3/9/L+P+L1K1G+B1 b 2PS3p2g 1"),
    ]
    searcher = teacher(SHOGI, read_engine_net(file, ENCODERS["shogi"]))
    assert np.std([estimate(positions[0].play(x)) for x in positions[0].legal_moves]) > 20
    for position in positions:
        assert share_scored_as(searcher, [position], estimate) > 0.4


def test_a_wrong_or_damaged_file_is_named(tmp_path):
    file = shogi_file(tmp_path / "nn.bin", bytes(999))
    with pytest.raises(ModelError, match=r"nn\.bin is cut short"):
        read_engine_net(file, ENCODERS["shogi"])
    with pytest.raises(ModelError, match=r"nn\.bin is not a net of Stockfish 15"):
        read_engine_net(file, ENCODERS["chess"])
    file.write_bytes(b"")
    with pytest.raises(ModelError, match="is not a K-P-256 net"):
        read_engine_net(file, ENCODERS["shogi"])
    with pytest.raises(OptionError, match="only chess and shogi"):
        read_engine_net(file, "othello-nnue-2")


@pytest.mark.parametrize("game", [CHESS, SHOGI], ids=lambda game: game.name)
def test_absurd_weights_and_boards_still_give_numbers(game, monkeypatch):
    size = weights_size(ENCODERS[game.name])
    searcher = teacher(game, np.random.default_rng(0).integers(256, size=size, dtype="u1"), 9, 3, 2)
    rng, played = random.Random(0), 0
    for position in [*sample(game.name, 2, 15), *list(random_game(game, 1, 90))[::9]]:
        if not position.outcome:
            table = searcher.play(position, 0, 0)
            played += bool(named(position, table.moves[: table.rows["count"][:1].sum()]))
        cells, extras, _ = PACKERS[game.name].board(position)
        cells = bytes(rng.choice(cells) if rng.random() < 0.04 else cell for cell in cells)
        with monkeypatch.context() as patch, suppress(ModelError):
            packer = SimpleNamespace(board=lambda _, packed=Packed(cells, extras): packed)  # noqa: B008
            patch.setattr(searcher._evaluator, "packer", packer)
            assert np.isfinite(searcher.play(position, 0, 0).moves["worth"]).all()
    assert played > 10
