"""The features that are compiled, against their plain form and against python-chess."""

import chess
import numpy as np
import pytest
from support import random_game

from oneply.engines.games import GAMES
from oneply.nets.encoders import chess_tokens, find_encoder
from oneply.nets.encoders.compiled import chess_gallery, chess_portrait, native_module

ENCODER = find_encoder("chess-tokens-1")
WIDTH = chess_portrait.SLOTS + chess_portrait.NUMBERS
ODD = [
    GAMES["chess"]({"UCI_Chess960": chess960}).position(fen)
    for fen, chess960 in [
        ("r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1", False),
        ("r3k2r/8/8/8/3Pp3/8/1p6/R3K2R b KQkq d3 0 1", False),
        ("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", True),
        ("knqqqqqq/nnqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - - 0 1", False),
    ]
]


def sample(games, every):
    lines = (list(random_game(GAMES["chess"](), seed, 240)) for seed in range(games))
    return ODD + [x for line in lines for x in line[::every] if x.legal_moves]


def test_compiled_and_plain_features_are_equal(monkeypatch, scale):
    if not native_module():
        pytest.skip("oneply was installed without a C compiler")
    batch = ENCODER.batch(sample(scale(4, 100), 17))
    compiled = ENCODER.expand(batch)
    monkeypatch.setattr(chess_tokens, "_GALLERY", chess_gallery.Gallery())
    for ours, theirs in zip(compiled, ENCODER.expand(batch), strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_a_move_s_row_is_that_of_the_position_it_leads_to_and_no_more():
    for position in sample(1, 31):
        children = ENCODER.batch(list(map(position.play, position.legal_moves)), with_moves=False)
        rows = ENCODER.expand(ENCODER.batch([position])).moves
        np.testing.assert_array_equal(rows[:, :WIDTH], ENCODER.expand(children).totals)
        assert 0 <= rows[:, : ENCODER.tokens.slots].min() <= rows.max() < ENCODER.tokens.vocabulary


def test_checks_and_pins_are_python_chess_s():
    gallery = chess_gallery.Gallery()
    for position in sample(3, 3):
        board = position.board()
        sides = board.turn, not board.turn
        gallery.pieces = [[board.pieces_mask(x, side) for x in chess.PIECE_TYPES] for side in sides]
        gallery.survey()
        if board.turn == chess.WHITE:
            assert gallery.checkers == board.checkers_mask()
        for square, piece in board.piece_map().items():
            assert bool(gallery.pinner[square]) == board.is_pinned(piece.color, square)
