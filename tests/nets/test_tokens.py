"""The features that are compiled, against their plain form and against the rules' libraries."""

from importlib import import_module

import chess
import numpy as np
import pytest
from support import random_game

from oneply.engines.games import GAMES
from oneply.engines.games.othello import SQUARE_NUMBERS
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.compiled import chess_gallery, native_module

ODD_CHESS = [
    GAMES["chess"]({"UCI_Chess960": chess960}).position(fen)
    for fen, chess960 in [
        ("r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1", False),
        ("r3k2r/8/8/8/3Pp3/8/1p6/R3K2R b KQkq d3 0 1", False),
        ("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", True),
        ("knqqqqqq/nnqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - - 0 1", False),
    ]
]
ODD = {
    "chess": ODD_CHESS,
    "shogi": [
        GAMES["shogi"]().position(sfen)
        for sfen in [
            "4k4/9/4P4/9/9/9/9/9/9 b G 1",
            "9/9/9/9/9/9/4p4/9/4K4 b 2r2b4g4s4n4l17p 1",
            "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
        ]
    ],
    "othello": [GAMES["othello"]().position("OX" + "-" * 54 + "OX------ X")],
}
every_game = pytest.mark.parametrize("game", ODD)


def sample(game, games, every):
    lines = (list(random_game(GAMES[game](), seed, 240)) for seed in range(games))
    return ODD[game] + [x for line in lines for x in line[::every] if x.legal_moves]


def plain_gallery(game):
    return import_module(f"oneply.nets.encoders.compiled.{game}_gallery").Gallery()


@every_game
def test_compiled_and_plain_features_are_equal(monkeypatch, scale, game):
    if not native_module(game):
        pytest.skip("oneply was installed without a C compiler")
    encoder = find_encoder(f"{game}-tokens-1")
    games, every = (scale(2, 30), 41) if game == "shogi" else (scale(4, 100), 17)
    batch = encoder.batch(sample(game, games, every))
    compiled = encoder.expand(batch)
    monkeypatch.setattr(encoder.curator, "gallery", plain_gallery(game))
    for ours, theirs in zip(compiled, encoder.expand(batch), strict=True):
        np.testing.assert_array_equal(ours, theirs)


@every_game
def test_a_move_s_row_is_that_of_the_position_it_leads_to_and_no_more(game):
    encoder = find_encoder(f"{game}-tokens-1")
    for position in sample(game, 1, 31):
        children = encoder.batch(list(map(position.play, position.legal_moves)), with_moves=False)
        rows, wanted = (
            encoder.expand(encoder.batch([position])).moves,
            encoder.expand(children).totals,
        )
        np.testing.assert_array_equal(rows[:, : wanted.shape[1]], wanted)
        assert 0 <= rows[:, : encoder.tokens.slots].min() <= rows.max() < encoder.tokens.vocabulary


def test_othello_s_tokens_are_the_same_under_every_symmetry():
    encoder = find_encoder("othello-tokens-1")
    batch = encoder.batch(sample("othello", 2, 5), with_moves=False)
    slots, rows = encoder.tokens.slots, encoder.expand(batch).totals
    whole = rows[:, slots - 1] == 0
    for symmetry in range(1, 8):
        turned = encoder.transformed(batch, np.full(len(rows), symmetry))
        others = encoder.expand(turned).totals
        np.testing.assert_array_equal(*(np.sort(x[whole, :slots]) for x in (rows, others)))
        np.testing.assert_array_equal(rows[:, slots:], others[:, slots:])


def test_othello_s_moves_and_flips_are_the_rules_and_stable_discs_never_turn():
    gallery = plain_gallery("othello")
    for seed in range(3):
        line = list(random_game(GAMES["othello"](), seed))
        for position in line[:-1]:
            gallery.discs = list(position.discs[:: 1 - 2 * position.turn])
            gallery.survey()
            assert not gallery.stable[position.turn] & ~line[-1].discs[0]
            moves = [] if position.must_pass else position.legal_moves
            assert gallery.playable[0].bit_count() == len(moves)
            for move in moves:
                left = position.play(move).discs[1 - position.turn]
                assert gallery.flips(0, SQUARE_NUMBERS[move]) == gallery.discs[1] ^ left


def test_shogi_s_checks_and_flights_are_cshogi_s():
    gallery, encoder = plain_gallery("shogi"), find_encoder("shogi-tokens-1")
    for position in sample("shogi", 4, 2)[1:]:
        gallery.cells[:81] = encoder.pack(position).cells
        gallery.find_threats()
        assert bool(gallery.attacks[1][gallery.king[0]]) == position.board().is_check()
        moves = encoder.pack_moves(position)
        assert gallery.flights[0].bit_count() == (moves[:, 0] == gallery.king[0]).sum()


def test_checks_and_pins_are_python_chess_s():
    gallery = chess_gallery.Gallery()
    for position in sample("chess", 3, 3):
        board = position.board()
        sides = board.turn, not board.turn
        gallery.pieces = [[board.pieces_mask(x, side) for x in chess.PIECE_TYPES] for side in sides]
        gallery.survey()
        if board.turn == chess.WHITE:
            assert gallery.checkers == board.checkers_mask()
        for square, piece in board.piece_map().items():
            assert bool(gallery.pinner[square]) == board.is_pinned(piece.color, square)
