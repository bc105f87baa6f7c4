"""Outside engines as players: real ones, our own, and ones that misbehave."""

import sys

import pytest
from client_support import scripted_player
from support import program

from oneply.bin.wiring import player_factory
from oneply.engines.arena.player import Advice
from oneply.engines.arena.referee import play_game
from oneply.engines.errors import OptionError, PlayerError
from oneply.engines.games import GAMES
from oneply.engines.scores import MATE

CHESS, SHOGI = GAMES["chess"](), GAMES["shogi"]()


def test_stockfish_scores_every_move():
    with player_factory().open(f"uci:{program('stockfish')},depth=3,lines=256", CHESS) as player:
        position = CHESS.position("6k1/5ppp/8/8/8/8/r7/1R4K1 w - - 0 1")
        move, scores, _ = player.think(position)
    assert player.name.startswith("Stockfish")
    assert set(scores) == set(position.legal_moves)
    assert (move, scores[move]) == ("b1b8", MATE - 1)
    assert scores["b1a1"] < -300


def test_fairy_stockfish_s_pawn_drop_mate_is_left_out():
    with player_factory().open(
        f"usi:{program('fairy-stockfish')},depth=1,lines=600", SHOGI
    ) as player:
        scores = player.think(SHOGI.position("7nk/9/7G1/9/9/9/9/9/4K4 b P 1")).scores
    assert len(scores) > 70 and "P*1b" not in scores


def test_gps_shogi_takes_a_depth():
    with player_factory().open(f"usi:{program('gpsusi')} -N 1,depth=1", SHOGI) as player:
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
    with player_factory().open(first, game) as one, player_factory().open(second, game) as other:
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
        ("exit()", "exited$"),
        ("print('Error! : no nn.bin'); exit()", "exited after saying 'Error! : no nn.bin'"),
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
    with player_factory().open(spec, CHESS) as player, pytest.raises(PlayerError, match=cause):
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
        player_factory().open(spec, CHESS)


_STRICT_BRAIN = """
taken = []
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word in ("START", "RESTART"):
        taken = []
        print("OK")
    elif word == "ABOUT":
        print("An old brain")
    elif "," in word or word in ("TURN", "PLAY"):
        point = ",".join((rest or word).split(",")[:2])
        print("ERROR" if point in taken else point if word == "PLAY" else "")
        taken.append(point)
    if word in ("TURN", "DONE"):
        print("SUGGEST", next(x for n in range(15) if (x := f"{n},0") not in taken))
"""


def test_a_brain_that_suggests_and_needs_a_restart_before_each_board(tmp_path):
    game = GAMES["gomoku"]()
    lines = ["", "a15 h8", "a15 h8 b15 h9", "a15 h8 k3 b15"]
    with scripted_player("gomocup", _STRICT_BRAIN, game, tmp_path) as brain:
        moves = [brain.move(game.position().play_all(line.split())) for line in lines]
    assert moves == ["a15", "b15", "c15", "c15"]


def test_an_nboard_engine_that_hints_at_one_move_with_a_pair_of_scores(tmp_path):
    script = (
        "for line in sys.stdin:\n"
        "    if line.startswith('ping'): print(line.replace('ping', 'pong'))\n"
        "    if line.startswith('go'): print('=== A1')\n"
        "    if line.startswith('hint'): print('status busy\\nbook F5-d6 -1,3 7 20\\nstatus')\n"
    )
    with scripted_player(
        "nboard", script, game := GAMES["othello"](), tmp_path, ",lines=4"
    ) as player:
        assert player.think(game.position()) == Advice("f5", {"f5": 100})


def test_usi_s_own_options_need_not_be_declared():
    with player_factory().open("usi:oneply-usi,USI_Hash=16", SHOGI) as player:
        assert player.move(SHOGI.position()) in SHOGI.position().legal_moves
