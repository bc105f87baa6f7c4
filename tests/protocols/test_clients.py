"""Outside engines as players: real ones, our own, and ones that misbehave."""

import sys

import pytest
from support import program

from oneply.bin.players import open_player
from oneply.engines.arena.match import play_game
from oneply.engines.errors import OptionError, PlayerError
from oneply.engines.games import GAMES
from oneply.engines.scores import MATE

CHESS, SHOGI = GAMES["chess"](), GAMES["shogi"]()


def test_stockfish_scores_every_move():
    with open_player(f"uci:{program('stockfish')},depth=3,lines=256", CHESS) as player:
        position = CHESS.position("6k1/5ppp/8/8/8/8/r7/1R4K1 w - - 0 1")
        move, scores = player.think(position)
    assert player.name.startswith("Stockfish")
    assert set(scores) == set(position.legal_moves)
    assert (move, scores[move]) == ("b1b8", MATE - 1)
    assert scores["b1a1"] < -300


def test_fairy_stockfish_s_pawn_drop_mate_is_left_out():
    with open_player(f"usi:{program('fairy-stockfish')},depth=1,lines=600", SHOGI) as player:
        scores = player.think(SHOGI.position("7nk/9/7G1/9/9/9/9/9/4K4 b P 1")).scores
    assert len(scores) > 70 and "P*1b" not in scores


def test_gps_shogi_takes_a_depth():
    with open_player(f"usi:{program('gpsusi')} -N 1,depth=1", SHOGI) as player:
        assert player.think(SHOGI.position().play_all(["7g7f", "3c3d", "8h2b+"])).move in (
            "3a2b",
            "8b2b",
        )


@pytest.mark.parametrize(
    ("game", "rules", "first", "second"),
    [
        ("othello", {}, "gtp:oneply-othello,Picker=value", "gtp:gtp-rhino -b 0 -m 1 -e 1 -w 1"),
        ("othello", {}, "gtp:gtp-rhino -b 0 -m 2 -e 2 -w 2", "nboard:oneply-nboard,lines=3"),
        ("othello", {}, "nboard:oneply-nboard", "random"),
        ("gomoku", {"Size": 20}, "gomocup:pbrain-oneply", "gtp:oneply-gomoku"),
        ("gomoku", {"Rule": "renju"}, "gtp:oneply-gomoku", "gomocup:pbrain-oneply"),
        ("gomoku", {"Rule": "standard", "Size": 9}, "greedy", "gomocup:pbrain-oneply"),
        ("shogi", {}, "usi:oneply-usi", "random"),
    ],
)
def test_whole_games_through_the_installed_executables(game, rules, first, second):
    if "rhino" in first + second:
        program("gtp-rhino")
    game = GAMES[game](rules)
    with open_player(first, game) as one, open_player(second, game) as other:
        for seed, sides in enumerate([(one, other), (other, one)]):
            for player in sides:
                player.new_game(seed)
            assert play_game(game.position(), sides, 2000).reason not in (
                "move limit",
                "resignation",
            )


@pytest.mark.parametrize(
    ("on_go", "cause"),
    [
        ("exit()", "exited"),
        ("pass", "no answer in 1 s"),
        ("print('bestmove e2e5')", "illegal move"),
    ],
)
def test_an_engine_that_fails_is_named(on_go, cause, tmp_path):
    script = tmp_path / "engine.py"
    script.write_text(
        "import sys\nfor line in sys.stdin:\n"
        "    print({'uci': 'uciok', 'isready': 'readyok'}.get(line.strip(), ''))\n"
        f"    if line.startswith('go'): {on_go}\n"
    )
    spec = f'uci:"{sys.executable}" -u "{script}",timeout=1'
    with open_player(spec, CHESS) as player, pytest.raises(PlayerError, match=cause):
        player.think(CHESS.position())


@pytest.mark.parametrize(
    ("spec", "error", "cause"),
    [
        ("stockfish", OptionError, "unknown player"),
        ("uci:no-such-engine", PlayerError, "cannot find the program"),
        ("usi:oneply-usi", OptionError, "is for shogi"),
        ("uci:oneply-uci,depth=x", OptionError, "depth must be"),
        ("uci:oneply-uci,Contempt=1", OptionError, "has no option Contempt"),
        ("greedy", OptionError, "only gomoku"),
    ],
)
def test_a_wrong_player_is_explained(spec, error, cause):
    with pytest.raises(error, match=cause):
        open_player(spec, CHESS)
