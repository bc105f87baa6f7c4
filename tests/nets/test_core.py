"""The core through its bindings. test_sanitizers.py also runs this file under ASan and UBSan."""

import ctypes
import json
import os
import random
import re
import subprocess
import sys
from array import array
from contextlib import suppress
from itertools import compress

import numpy as np
import pytest
from core_support import ODD, active_features, random_net, sample
from support import ROOT, gomoku_position, random_game

import oneply
from oneply.engines.errors import InvalidPositionError, ModelError, RecordError
from oneply.engines.games import GAMES
from oneply.nets import nnue
from oneply.nets.core.library import core, feature_sets, instruction_set
from oneply.nets.encoder import PackedBatch
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import Card, NetFile, read_net, shipped_net, stored_tensors
from oneply.nets.nnue import NnueEvaluator

every_set = pytest.mark.parametrize("name", feature_sets())
# A board with more features than this loses the last.
MOST_ACTIVE = (112, 640, 1024)


def game_of(name):
    return name.partition("-")[0]


def features(name, batch):
    inputs = find_encoder(name).inputs(batch)
    return active_features(*inputs[:4]), inputs.dense


# The human net's children also have the features of the moves that led to them.
@pytest.mark.parametrize("name", [x for x in feature_sets() if "human" not in x])
def test_a_child_has_the_features_of_the_position_that_it_is(name):
    encoder = find_encoder(name)
    for position in sample(game_of(name), 1, 31):
        children = [position.play(move) for move in position.legal_moves]
        sparse, dense = features(name, encoder.batch([position]))
        wanted_sparse, wanted_dense = features(name, encoder.batch(children, with_moves=False))
        assert sparse[1:] == wanted_sparse
        np.testing.assert_array_equal(dense[1:], wanted_dense)
        assert np.abs(dense).max() < 30


@pytest.mark.parametrize("name", [x for x in feature_sets() if game_of(x) in ("othello", "gomoku")])
def test_no_turn_or_mirror_changes_the_features(name):
    encoder = find_encoder(name)
    positions = sample(game_of(name), 2, 5)[len(ODD[game_of(name)]) :]
    batch = encoder.batch(positions, with_moves=False)
    sparse, dense = features(name, batch)
    whole = [row for row, active in enumerate(sparse) if len(active) not in MOST_ACTIVE]
    for symmetry in range(1, 8):
        turned = features(name, encoder.transformed(batch, np.full(len(positions), symmetry)))
        assert [turned[0][row] for row in whole] == [sparse[row] for row in whole]
        np.testing.assert_array_equal(turned[1], dense)


def test_the_anchors_nearly_always_tell_how_few_replies_an_othello_move_leaves():
    name, guesses = "othello-nnue-2", []
    for position in (x for seed in range(8) for x in random_game(GAMES["othello"](), seed, 14)):
        children = [position.play(move) for move in position.legal_moves]
        # Squares near a corner have rules of their own.
        if not any(
            re.match("[abgh][1278]", y) for x in (position, *children) for y in x.legal_moves
        ):
            dense = features(name, find_encoder(name).batch([position], with_moves=False))[1]
            guesses.append(round(6 * dense[0, 45]) == min(len(x.legal_moves) for x in children))
    assert len(guesses) > 20 and np.mean(guesses) > 0.9


@pytest.mark.parametrize(
    ("tactic", "fen", "mended"),
    [
        # Bxf6 removes the guard of d5.
        ("combination", "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1", "6k1/6p1/2p2n2/3b2B1/8/8/8/3R2K1"),
        # Bxa5 draws the rook from the knight.
        ("combination", "r3n2k/8/8/n7/8/8/3B4/4R1K1", "r3nk2/8/8/n7/8/8/3B4/4R1K1"),
        # Bh7+ gives the bishop, and uncovers the rook on the queen.
        ("discovery", "6k1/5pp1/8/3q4/8/3B4/8/3R2K1", "5k2/5pp1/8/3q4/8/3B4/8/3R2K1"),
        # b3 attacks a bishop that its own pawn shuts in.
        ("trap", "6k1/8/8/1p6/b7/8/PP1K4/8", "6k1/8/8/8/b7/8/PP1K4/8"),
        ("royal fork", "r3k3/8/8/3N4/8/8/8/6K1", "r3k3/8/1b6/3N4/8/8/8/7K"),
    ],
)
def test_a_chess_tactic_is_seen_until_it_is_met(tactic, fen, mended):
    column = 78 + ["combination", "discovery", "trap", "royal fork"].index(tactic)
    batch = find_encoder("chess-tokens-1").batch([*map(GAMES["chess"]().position, (fen, mended))])
    _, dense = features("chess-tokens-1", batch)
    assert dense[0, column] > 1 and dense[1, column] == 0


def gomoku_threats(position):
    """How many points make a five, and how many are forbidden, for the side to move."""
    _, dense = features("gomoku-nnue-2", find_encoder("gomoku-nnue-2").batch([position], False))
    return [round(3 * damped / (3 - damped)) for damped in dense[0, 11:13]]


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("size", [5, 11, 22])
def test_the_gomoku_fives_are_the_rules(rule, size):
    positions = sample("gomoku", 12 if size < 20 else 3, 2, {"Rule": rule, "Size": size})
    fives = [sum(x.winner is not None for x in each.endings().values()) for each in positions]
    assert [gomoku_threats(position)[0] for position in positions] == fives and any(fives)


def test_a_five_hides_every_threat():
    """Or the opponent's four would make the winning move look like a loss."""
    position = gomoku_position("e8 f8 g8 h8", "a1 a2 a3 a4")
    batch = find_encoder("gomoku-nnue-2").batch([position])
    sparse, dense = features("gomoku-nnue-2", batch)
    is_finished = [len(x) == 1 and not y.any() for x, y in zip(sparse, dense, strict=True)]
    assert list(compress(position.legal_moves, is_finished[1:])) == ["d8", "j8"]


@pytest.mark.parametrize("black", ["h7 h6 f8 g8", "e8 f8 g8 h5 h6 h7", "e8 f8 g8 j8 k8"])
def test_renju_s_forbidden_points_are_seen(black):
    position = gomoku_position(black, "a1", Rule="renju")
    assert gomoku_threats(position)[1] == position.forbidden.bit_count() > 0
    assert gomoku_threats(gomoku_position(black, "a1"))[1] == 0


@every_set
def test_the_only_boards_that_are_built_are_the_children(name, monkeypatch):
    """The game's `play` is swapped for one that takes notes."""
    pointers = ctypes.POINTER(ctypes.c_void_p)
    Play = ctypes.CFUNCTYPE(
        ctypes.c_bool, ctypes.c_void_p, ctypes.c_int, ctypes.c_uint64, ctypes.c_void_p
    )
    real = feature_sets()[name]
    words = 11  # The size of a FeatureSet.
    copy = (ctypes.c_void_p * words)(*ctypes.cast(real.address, pointers)[:words])
    is_board, play = ctypes.cast(copy[1], pointers)[:2]
    parents = []

    @Play
    def noting_play(board, size, move, child):
        parents.append(ctypes.string_at(board, size))
        return Play(play)(board, size, move, child)

    game = (ctypes.c_void_p * 2)(is_board, ctypes.cast(noting_play, ctypes.c_void_p))
    copy[1] = ctypes.addressof(game)
    swapped = {name: real._replace(address=ctypes.addressof(copy))}
    monkeypatch.setattr(nnue, "feature_sets", lambda: swapped)
    evaluator = NnueEvaluator(random_net(name))
    for position in sample(game_of(name), 1, 20):
        parents.clear()
        (answer,) = evaluator.evaluate([position])
        cells, extras, _ = find_encoder(name).pack(position)
        assert parents == [cells + extras] * len(position.legal_moves)
        assert len(answer.children) == len(position.legal_moves)


def test_one_line_of_the_core_plays_a_move_in_play():
    files = (ROOT / "nets" / "core").rglob("*.[ch]")
    calls = [x.name for x in files for _ in re.findall(r"[.>]play\b", x.read_text())]
    assert sorted(calls) == ["extractor.c", "search.c"]
    sources = [x for part in ("engines", "protocols", "nets") for x in (ROOT / part).rglob("*.py")]
    callers = [x.relative_to(ROOT) for x in sources if "oneply_teach" in x.read_text("utf-8")]
    assert [x.as_posix() for x in callers] == ["nets/training/distill/search.py"]


def mutated(content, rng, high):
    content = bytearray(content)
    for _ in range(rng.choice([0, 1, 2, 8, 60]) if content else 0):
        at = rng.randrange(len(content))
        content[at] = rng.choice([0, rng.choice(content), rng.randrange(high)])
    return bytes(content[: rng.randrange(len(content) + 1)] if rng.random() < 0.03 else content)


@every_set
def test_an_absurd_board_or_move_is_judged_or_refused(name, scale):
    evaluator, encoder, rng = (
        NnueEvaluator(random_net(name)),
        find_encoder(name),
        random.Random(0),
    )
    positions, judged, tries = sample(game_of(name), 2, 9), 0, scale(600, 20_000)
    for _ in range(tries):
        position = rng.choice(positions)
        cells, extras, _ = encoder.pack(position)
        board = mutated(cells + extras, rng, rng.choice([3, 16, 32, 256]))
        rows = rng.choices(encoder.pack_moves(position).tolist(), k=rng.choice([1, 1, 3, 150]))
        if rng.random() < 0.5:
            rows[0] = [rng.randrange(rng.choice([16, 90, 65536])) for _ in range(3)]
        with suppress(InvalidPositionError):
            policy, _, _ = evaluator.run(board, array("H", np.ravel(rows)).tobytes())
            assert sum(np.exp(policy)) == pytest.approx(1, abs=1e-3)
            judged += 1
        with suppress(RecordError):
            boards = np.frombuffer(board, np.uint8)[None]
            encoder.inputs(
                PackedBatch(boards, boards[:, :0], np.array(rows), np.zeros(len(rows), int))
            )
    assert tries / 20 < judged < tries


@pytest.mark.parametrize(
    "change",
    [
        {"channels": 16},
        {"channels": 0},
        {"channels": 7},
        {"move_width": 1024},
        {"move_width": -(2**40)},
        {"blocks": 40},
        {"kind": "tokens"},
    ],
    ids=str,
)
def test_weights_that_do_not_fit_the_card_are_refused(change):
    card, model = random_net("chess-tokens-1")
    with pytest.raises(ModelError, match="do not fit its architecture"):
        NnueEvaluator(NetFile(card._replace(architecture=card.architecture | change), model))


@pytest.mark.parametrize("encoder", ["chess-1", "shogi-tokens-1"])
def test_planes_or_another_game_s_features_are_refused(encoder):
    card, model = random_net("chess-tokens-1")
    with pytest.raises(ModelError, match=f"its encoder, {encoder}"):
        NnueEvaluator(NetFile(Card(*card._replace(encoder=encoder)), model))


@pytest.mark.parametrize("value", [np.nan, np.inf])
@pytest.mark.parametrize(("tensor", "kind"), [("value_output.bias", "f4"), ("token_table", "f2")])
def test_weights_that_are_not_numbers_are_refused(value, tensor, kind):
    net = random_net("othello-tokens-1")
    np.frombuffer(stored_tensors(net)[tensor], kind)[1] = value
    with pytest.raises(ModelError, match="not numbers"):
        NnueEvaluator(net)


@every_set
def test_any_bytes_as_weights_give_an_answer_or_an_error(name):
    rng, start, answered = random.Random(0), GAMES[game_of(name)]().position(), 0
    for _ in range(20):
        net = random_net(name)
        content = rng.choice(list(stored_tensors(net).values()))
        content[: min(64, len(content))] = rng.randbytes(min(64, len(content)))
        with suppress(ModelError):
            (answer,) = NnueEvaluator(net).evaluate([start])
            assert np.isfinite(answer.log_policy).all() and sum(answer.chances) == pytest.approx(1)
            answered += 1
    assert answered


@pytest.mark.skipif("ONEPLY_CORE" in os.environ, reason="one build of the core was asked for")
def test_every_instruction_set_of_this_processor_agrees():
    script = """import json, oneply
rankings = (oneply.load(game).analyse().ranked for game in ("chess", "shogi", "othello"))
print(json.dumps([[x.policy for x in sorted(ranked)] for ranked in rankings]))"""
    names = {0: [instruction_set()], 3: ["sse2", "avx2"], 4: ["sse2", "avx2", "avx512"]}
    usable = names[core().oneply_cpu_level()]
    assert instruction_set() == usable[-1]
    first, *others = (
        json.loads(
            subprocess.check_output(
                [sys.executable, "-c", script], env=os.environ | {"ONEPLY_CORE": x}
            )
        )
        for x in usable
    )
    for other in others:
        assert np.concatenate(other) == pytest.approx(np.concatenate(first), abs=1e-4)


def test_the_shipped_chess_net_counts_its_boards():
    assert read_net(shipped_net("chess")).card.encoder in feature_sets()
    assert [oneply.load("chess").choose(picker=x).nodes for x in ("policy", "value")] == [21, 21]
