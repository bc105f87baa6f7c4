"""What the nets of tokens are told of tactics, in positions that each show one."""

import chess
import pytest

from oneply.engines.games import GAMES
from oneply.nets.encoders import find_encoder
from oneply.nets.encoders.compiled import chess_gallery, shogi_gallery
from oneply.nets.encoders.compiled.shogi_board import PAWN


def painted(fen):
    gallery, board = chess_gallery.Gallery(), chess.Board(fen)
    gallery.pieces = [[board.pieces_mask(x, side) for x in chess.PIECE_TYPES] for side in (1, 0)]
    gallery.paint()
    return gallery


@pytest.mark.parametrize(
    ("tactic", "worth", "fen", "mended"),
    [
        # Bxf6 removes the guard of d5.
        ("combination", 3, "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1", "6k1/6p1/2p2n2/3b2B1/8/8/8/3R2K1"),
        # Bxa5 draws the rook from the knight.
        ("combination", 3, "r3n2k/8/8/n7/8/8/3B4/4R1K1", "r3nk2/8/8/n7/8/8/3B4/4R1K1"),
        # Bh7+ gives the bishop, and uncovers the rook on the queen.
        ("discovery", 6, "6k1/5pp1/8/3q4/8/3B4/8/3R2K1", "5k2/5pp1/8/3q4/8/3B4/8/3R2K1"),
        # b3 attacks a bishop that its own pawn shuts in.
        ("trap", 2, "6k1/8/8/1p6/b7/8/PP1K4/8", "6k1/8/8/8/b7/8/PP1K4/8"),
        ("royal_fork", 3, "r3k3/8/8/3N4/8/8/8/6K1", "r3k3/8/1b6/3N4/8/8/8/7K"),
    ],
)
def test_a_chess_tactic_is_seen_until_it_is_met(tactic, worth, fen, mended):
    assert getattr(painted(fen), tactic) == [worth, 0]
    assert getattr(painted(mended), tactic)[0] == 0


def test_a_back_rank_is_weak_until_the_king_has_a_flight():
    assert painted("6k1/5ppp/8/8/8/8/8/3R2K1").cornered == [False, True]
    assert painted("6k1/5pp1/7p/8/8/8/8/3R2K1").cornered == [False, False]


@pytest.mark.parametrize(
    ("sfen", "harriers"),
    [
        ("4k4/9/9/2n6/9/9/9/9/4K4 b P 1", 1 << PAWN),
        ("4k4/9/9/2n6/9/2P6/9/9/4K4 b P 1", 1),
        ("4k4/9/9/2n6/9/9/2P6/9/4K4 b P 1", 0),
    ],
)
def test_a_knight_is_harried_by_a_drop_or_a_push_but_never_by_a_second_pawn(sfen, harriers):
    gallery = shogi_gallery.Gallery()
    packed = find_encoder("shogi-tokens-1").pack(GAMES["shogi"]().position(sfen))
    gallery.cells[:81], gallery.hands[0][PAWN] = packed.cells, 1
    gallery.find_threats()
    assert gallery.harriers(1, 9 * 6 + 3) == harriers
