import random

import pytest
from support import perft, random_game

from oneply.engines.errors import IllegalMoveError, InvalidPositionError
from oneply.engines.game import Outcome
from oneply.engines.games.shogi import HANDICAPS, START, Shogi

ENTERED = "RBGGGGSSS/S3K4/9/9/9/9/9/9/4k4 b {} 1"


def test_perft():
    assert [perft(Shogi().position(), depth) for depth in (1, 2, 3, 4)] == [30, 900, 25470, 719731]


def test_a_pawn_may_not_be_dropped_to_mate():
    assert "P*1b" not in Shogi().position("7nk/9/7G1/9/9/9/9/9/4K4 b P 1").legal_moves
    assert "P*1b" in Shogi().position("8k/9/7G1/9/9/9/9/9/4K4 b P 1").legal_moves


@pytest.mark.parametrize("move", ["7g7f+", "P*1a", "P*5e", "7g7e", "win", "resign"])
def test_moves_that_cshogi_would_accept(move):
    with pytest.raises(IllegalMoveError):
        Shogi().position().play(move)


def test_the_fourth_occurrence_draws():
    shuffle = ["5i5h", "5a5b", "5h5i", "5b5a"] * 3
    position = Shogi().position().play_all(shuffle[:-1])
    assert position.outcome is None
    assert position.endings() == {"5b5a": Outcome(None, "repetition")}


@pytest.mark.parametrize(
    ("sfen", "cycle"),
    [
        ("4k4/9/9/9/9/9/9/9/K4R3 b - 1", "4i5i 5a4a 5i4i 4a5a"),
        ("4k4/9/9/9/9/9/9/9/K3R4 w - 1", "5a4a 5i4i 4a5a 4i5i"),
    ],
)
def test_perpetual_check_loses_for_the_checker(sfen, cycle):
    position = Shogi().position(sfen).play_all(cycle.split() * 3)
    assert position.parent.outcome is None
    assert position.outcome == Outcome(1, "perpetual check")


@pytest.mark.parametrize(
    ("rule", "hand", "wins"),
    [
        ("CSARule27", "RB", True),
        ("CSARule27", "R4P", False),
        ("CSARule24", "RB2P", False),
        ("CSARule24", "RB3P", True),
        ("NoEnteringKing", "RB9P", False),
    ],
)
def test_declaration(rule, hand, wins):
    position = Shogi({"EnteringKingRule": rule}).position(ENTERED.format(hand))
    assert ("win" in position.legal_moves) == wins
    if wins:
        assert position.endings()["win"] == Outcome(0, "entering king")
        assert position.play("win").legal_moves == ()


def test_the_move_limit():
    position = Shogi({"MaxMovesToDraw": 2}).position().play("7g7f")
    assert position.outcome is None
    assert position.play("3c3d").outcome == Outcome(None, "move limit")


@pytest.mark.parametrize("name", HANDICAPS)
def test_white_moves_first_in_a_handicap(name):
    position = Shogi().position(name)
    assert position.turn == 1
    assert "7c7d" in position.legal_moves


@pytest.mark.parametrize(
    ("sfen", "cause"),
    [
        ("garbage", "expected a board"),
        ("4k4/9/9/9/4+G4/9/9/9/4K4 b - 1", "no piece"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 99P 1", "only 18"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 10P9p 1", "only 18"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K 1", "in hand"),
        ("4k4/9/9/9/9/9/9/4K4 b - 1", "9 ranks"),
        ("9/9/9/9/9/9/9/9/9 b - 1", "must be a king"),
        ("9/9/9/9/9/9/9/9/K3K4 b - 1", "must be a king"),
        ("4k4/9/9/9/9/9/9/9/K3R4 b - 1", "not to move is in check"),
        ("4k4/4K4/9/9/9/9/9/9/9 b - 1", "not to move is in check"),
        ("P3k4/9/9/9/9/9/9/9/4K4 b - 1", "never move"),
        ("4k4/9/9/P8/P8/9/9/9/4K4 b - 1", "two pawns"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - x", "move number"),
    ],
)
def test_bad_sfens_say_why(sfen, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Shogi().position(sfen)


def test_no_mangled_sfen_gets_past():
    chance, accepted = random.Random(1), 0
    seeds = [START, *(x.text for x in list(random_game(Shogi(), 2, 120))[::10])]
    for _ in range(3000):
        text = list(chance.choice(seeds))
        for _ in range(chance.randint(1, 2)):
            text[chance.randrange(len(text))] = chance.choice([*"+/ 0129KkPpRrGgnL-", ""])
        try:
            position = Shogi().position("".join(text))
        except InvalidPositionError:
            continue
        accepted += 1
        for move in position.legal_moves[:3]:
            Shogi().position(position.play(move).text)
    assert accepted > 100


def test_a_side_with_no_king_has_every_move():
    """cshogi reads past its tables for a missing king, so check that it does no harm."""
    cshogi, checked = pytest.importorskip("cshogi"), 0
    for position in random_game(Shogi(), 5, 200):
        board, rest = position.text.split(" ", 1)
        try:
            kingless = Shogi().position(f"{board.replace('Kk'[position.turn], '1')} {rest}")
        except InvalidPositionError:
            continue
        plain = {cshogi.move_to_usi(move) for move in kingless.board().pseudo_legal_moves}
        assert not kingless.board().is_check()
        assert {move for move in plain if move[0] != "P"} <= set(kingless.legal_moves)
        checked += 1
    assert checked > 50
