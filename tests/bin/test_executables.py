"""The installed engines, driven by real clients and by raw bytes."""

import os
import subprocess

import chess
import chess.engine
import pytest
from support import program, run

from oneply.bin.executables import EXECUTABLES
from oneply.nets.model_file import shipped_net
from oneply.protocols.stdio import LONGEST_LINE

QUICK = chess.engine.Limit(time=1)
# For each protocol: a question, the answer's start, and how to say goodbye.
DIALOGUES = {
    "uci": (b"go", b"bestmove ", b"quit"),
    "usi": (b"go", b"bestmove ", b"quit"),
    "gtp": (b"1\t reg_genmove  b", b"=1 ", b"quit"),
    "nboard": (b"go", b"=== ", b"quit"),
    "gomocup": (b"START\t 20", b"OK", b"END"),
}
every_executable = pytest.mark.parametrize("executable", EXECUTABLES, ids=lambda x: x.name)


@pytest.fixture
def engine(tmp_path):
    with chess.engine.SimpleEngine.popen_uci(program("oneply-uci"), cwd=tmp_path) as engine:
        yield engine


def opening(engine):
    board = chess.Board()
    while board.ply() < 40 and not board.is_game_over():
        board.push(engine.play(board, QUICK).move)
    return tuple(board.move_stack)


def test_games_differ_and_a_seed_repeats_them(engine):
    first = opening(engine)
    assert any(opening(engine) != first for _ in range(30))
    games = []
    for seed in 5, 6, 5:
        engine.configure({"Seed": seed})
        games.append([opening(engine), opening(engine)])
    assert games[0] == games[2] != games[1]
    engine.configure({"Temperature": "0"})
    assert opening(engine) == opening(engine)


def test_lichess_bot_s_default_options(engine):
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/"}
    engine.configure(options | {"UCI_ShowWDL": True})
    result = engine.play(chess.Board(), QUICK, ponder=True, info=chess.engine.INFO_ALL)
    assert result.info["pv"] == [result.move]
    assert result.info["wdl"].relative.total() == 1000


def test_analysis(engine):
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    with engine.analysis(board, multipv=3) as analysis:
        lines = [analysis.get() for _ in range(3)]
        analysis.stop()
        assert analysis.wait().move.uci() == "a1a8"
    assert [line["score"].relative.mate() for line in lines] == [1, None, None]
    only = [chess.Move.from_uci("e1e2")]
    assert engine.play(board, QUICK, root_moves=only).move in only


def test_a_whole_game_of_chess960(engine):
    board = chess.Board.from_chess960_pos(707)
    while not board.is_game_over(claim_draw=True):
        move = engine.play(board, QUICK).move
        assert move in board.legal_moves
        board.push(move)


def test_cshogi_referees_games_against_fairy_stockfish(capsys):
    cli = pytest.importorskip("cshogi.cli")
    fairy = program("fairy-stockfish")
    result = cli.main(
        program("oneply-usi"),
        fairy,
        options2={"Move Overhead": 90, "Minimum Thinking Time": 0},
        games=2,
        byoyomi=[100, 100],
        is_display=False,
    )
    assert result["total"] == 2
    verdicts = [line for line in capsys.readouterr().out.splitlines() if line.startswith("まで")]
    for verdict, (us, them) in zip(verdicts, [("先手", "後手"), ("後手", "先手")], strict=True):
        forfeits = f"{us}の反則負け", f"{us}の切れ負け", f"{them}の反則勝ち"
        assert not verdict.endswith(forfeits)


@every_executable
def test_untidy_input_and_its_end(executable):
    question, answer, _ = DIALOGUES[executable.protocol]
    noise = b"\xff\xfe\x81 what\r\n\r\n" + b"x " * LONGEST_LINE + b"\n"
    done = run(executable.name, input=b"\xef\xbb\xbf" + question + b"\r\n" + noise + question)
    assert (done.returncode, done.stderr) == (0, b"")
    assert sum(line.startswith(answer) for line in done.stdout.splitlines()) == 2
    assert done.stdout.isascii()


@every_executable
@pytest.mark.parametrize("how", ["told to", "unheard"])
def test_it_exits_with_its_input_still_open(executable, how):
    question, _, farewell = DIALOGUES[executable.protocol]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([program(executable.name)], **pipes) as process:
        if how == "unheard":
            process.stdout.close()
        process.stdin.write((question if how == "unheard" else farewell) + b"\n")
        process.stdin.flush()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_an_overlong_position_is_refused():
    line = "position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * (LONGEST_LINE // 19)
    assert run("oneply-uci", input=f"{line}\ngo\n").stdout.endswith("bestmove 0000\n")


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_a_japanese_path(encoding, tmp_path):
    net = tmp_path / "将棋 表.onnx"
    net.write_bytes(shipped_net("shogi").read_bytes())
    lines = f"setoption name Model value {net}\nisready\nsetoption name Model value {net}無\n"
    ready, complaint = run("oneply-usi", input=lines.encode(encoding)).stdout.splitlines()
    assert ready == b"readyok"
    assert rb"\u5c06\u68cb" in complaint and b"no such file" in complaint


def test_the_log_file(tmp_path):
    log = tmp_path / "a log.txt"
    run("oneply-uci", input=f"setoption name LogFile value {log}\nisready\n")
    assert [line[20:] for line in log.read_text().splitlines()[1:]] == ["< isready", "> readyok"]
    done = run("oneply-uci", input=f"setoption name LogFile value {tmp_path}\nisready\n")
    assert done.stdout.startswith("info string cannot write the log")
    assert done.stdout.endswith("\nreadyok\n")


def test_a_command_beats_a_flag_which_beats_the_config_file(tmp_path):
    config = '\ufeff[gomoku]\nsize = 9\nRule = "renju"\nSeed = 1\n'
    (tmp_path / "config.toml").write_text(config, encoding="utf-8")
    done = run("oneply-gomoku", "--size", 11, "--seed=2", input="oneply-set Seed 3\noneply-set\n")
    assert all(f"] {x}\n" in done.stdout for x in ("Size 11", "Rule renju", "Seed 3"))
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("config", "cause"),
    [("[gomoku", "TOML"), ("Size = 9", "under a heading"), ("[gomoku]\nSize = 99", "Size must be")],
)
def test_a_bad_config_file_is_reported_and_play_goes_on(config, cause, tmp_path):
    (tmp_path / "config.toml").write_text(config)
    done = run("oneply-gomoku", input="gogui-rules_board_size\n")
    assert done.stdout == "= 15\n\n"
    assert cause in done.stderr and os.environ["ONEPLY_CONFIG"] in done.stderr


def test_flags():
    assert "--Temperature" in run("oneply-uci", "--help").stdout
    done = run("oneply-uci", "--picker", "best", input="")
    assert done.returncode == 2 and "Picker must be one of" in done.stderr


def test_a_bare_carriage_return_ends_a_uci_line_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([program("oneply-uci")], bufsize=0, **pipes) as engine:
        engine.stdin.write(b"ucinewgame\risready\r")
        assert engine.stdout.readline() == b"readyok\n"
