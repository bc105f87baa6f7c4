import random

import chess
import pytest
from support import perft, random_game

from oneply.engines.errors import InvalidPositionError
from oneply.engines.game import Outcome, Position
from oneply.engines.games import GAMES
from oneply.engines.games.chess import Chess

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def test_perft():
    kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
    assert [perft(Chess().position(kiwipete), depth) for depth in (1, 2, 3)] == [48, 2039, 97862]


def test_the_third_occurrence_is_a_draw_that_can_be_played_past():
    position = Chess().position().play_all(SHUFFLE + SHUFFLE[:3])
    assert position.outcome is None
    assert position.endings() == {"f6g8": Outcome(None, "repetition")}
    assert position.play("f6g8").repetitions == 2
    assert len(position.play("f6g8").legal_moves) == 20


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 90", Outcome(0, "checkmate")),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Outcome(None, "stalemate")),
        ("7k/8/5KN1/8/8/8/8/8 b - -", Outcome(None, "insufficient material")),
        ("7k/8/8/8/8/8/8/KR6 b - - 100 90", Outcome(None, "fifty moves")),
        ("7k/8/8/8/8/8/8/KR6 b - - 99 90", None),
    ],
)
def test_outcomes(fen, outcome):
    assert Chess().position(fen).outcome == outcome


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - -", "king is missing"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "too many kings"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "back rank"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "not to move is in check"),
    ],
)
def test_unplayable_positions_say_why(fen, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Chess().position(fen)


def test_san_is_read_too():
    assert Chess().position().play_all(["e4", "e5", "Bc4"]).line()[1] == ["e2e4", "e7e5", "f1c4"]


def test_the_board_that_is_handed_out_is_a_copy():
    position = Chess().position()
    position.board().clear()
    assert position.play(position.legal_moves[0]).text.startswith("rnbqkbnr/pppppppp/8/8/8/7N")


@pytest.mark.parametrize(
    ("fen", "mate"),
    [
        ("4rkr1/ppp1p1p1/8/8/8/8/8/4K2R w K - 0 1", "e1g1"),
        ("6rk/1pp1p1pp/8/4N3/8/8/8/4K3 w - - 0 1", "e5f7"),
        ("6nk/1pp1p2p/8/8/8/2N5/1B6/4K3 w - - 0 1", None),
        ("6bk/ppp4p/8/8/3K4/8/1B6/8 w - - 0 1", "d4e4"),
    ],
)
def test_the_shortcut_misses_no_mate(fen, mate):
    position = Chess().position(fen)
    assert position.endings() == Position.endings(position)
    assert mate in position.endings() if mate else not position.endings()


@pytest.mark.parametrize("pieces", ["KQRBNPPkrnbppp", "KQQRRNNkpppnn", "KRRBBNkqp", "KQPkp"])
def test_the_shortcuts_agree_with_python_chess(pieces):
    rng, mates = random.Random(0), 0
    for _ in range(150):
        position = GAMES["chess"]().scattered(pieces, rng)
        board, wanted = position.board(), set()
        for move in board.legal_moves:
            board.push(move)
            assert position.play(move.uci()).board() == board
            wanted |= {move.uci()} if board.is_game_over() else set()
            board.pop()
        assert position.endings().keys() == wanted, position
        mates += len(wanted)
    assert mates > 3


@pytest.mark.parametrize("start", [None, "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAea - 0 1"])
def test_moves_and_fens_are_those_of_python_chess(start):
    game = Chess({"UCI_Chess960": bool(start)})
    game.position = lambda text=start: Chess.position(game, text)
    for position in (x for seed in range(4) for x in random_game(game, seed, 250)):
        board = chess.Board(position.text, chess960=bool(start))
        assert position.legal_moves == tuple(x.uci() for x in board.legal_moves)
        assert vars(game.position(position.text).board()) == vars(board)
        for move in board.legal_moves:
            (wanted := board.copy()).push(move)
            assert position.play(move.uci()).board() == wanted
