"""`oneply distill`, from a teacher to a net that plays."""

import shlex
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
import torch
from support import program, random_game, run_here

import oneply
from oneply.engines.errors import OptionError, RecordError
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.selection import Split
from oneply.engines.records.writing import write_record
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import read_net
from oneply.nets.packing import PACKERS
from oneply.nets.training.data.batches import batch_of, random_picks
from oneply.nets.training.data.seen_games import SeenGames
from oneply.nets.training.data.tables import PackSettings, join_packs, pack_record
from oneply.nets.training.distill.loop import Distillation
from oneply.nets.training.distill.window import ReplayWindow
from oneply.nets.weight_tensors import read_weights

SMALL = "--channels 8 --move-width 8 --blocks 1 --batch-size 32 --workers 1 --out net.onnx"
GOMOKU = f"gomoku --rule Size=7 --teacher greedy --games 4 --gate-games 2 --gate 0 {SMALL}"


def distill(folder, command):
    return run_here("oneply", "distill", *shlex.split(command), cwd=folder).stdout


def test_a_run_goes_on_with_a_larger_budget_and_keeps_a_bounded_window(tmp_path):
    command = f"{GOMOKU} --window 1 --cooldown 0 --variant Size=8,Rule=standard"
    first = distill(tmp_path, f"{command} --core-minutes 0.001")
    rounds = first.count("Round ")
    spent = read_net(net := tmp_path / "net.onnx").card.provenance[0]["core minutes"]
    second = distill(tmp_path, f"{command} --core-minutes {spent + 0.06}")
    assert first.startswith("Round 1: 4 games") and second.startswith(f"Round {rounds + 1}:")
    assert "against the best net" in second
    assert len(list(tmp_path.glob("*.run/round-*"))) == len(list(tmp_path.glob("*.run/best*"))) == 1
    assert read_net(net).card.rules == [{"Size": 8, "Rule": "standard"}]
    engine = oneply.load("gomoku", model=net)
    assert engine.choose(engine.position()).move
    with pytest.raises(OptionError, match="teacher was greedy and is now random"):
        distill(tmp_path, f"{command} --teacher random")
    net.write_text("something of the user's")
    with pytest.raises(OptionError, match="add --overwrite"):
        distill(tmp_path, command)


@pytest.mark.parametrize("name", ["chess", "shogi", "othello", "gomoku"])
def test_with_no_teacher_a_net_teaches_itself_but_not_on_a_test_set(name, tmp_path):
    game = GAMES[name]()
    line = list(random_game(game, 0, 6))
    (tmp_path / "test").write_text(write_record(record_line(line[-1], 1)))
    small = "--games 8 --opening-plies 1 --max-plies 9 --candidates 3 --core-minutes 0.001"
    distill(tmp_path, f"{name} {small} --exclude test {SMALL}")
    (run,) = read_net(tmp_path / "net.onnx").card.provenance
    (table,) = ReplayWindow(tmp_path / "net.onnx.run", 9, 9, []).tables
    assert run["teacher"] == "its own search (self)" and 40 < run["labels"] == len(table.rows) < 72
    assert table.rows["count"].max() == 3 and table.rows["count"].sum() == len(table.moves)
    tested = {PACKERS[name].board(position).cells for position in line}
    assert tested.isdisjoint(map(bytes, table.rows["cells"]))


def test_the_patterns_are_learned_once_and_a_damaged_file_is_named(tmp_path):
    command = f"othello --teacher patterns --games 4 --gate-games 2 {SMALL} --core-minutes"
    assert "learning its patterns" in distill(tmp_path, f"{command} 0.001")
    (run,) = read_net(tmp_path / "net.onnx").card.provenance
    assert run["teacher"] == "the built-in pattern search (patterns)" and run["labels"] > 100
    assert distill(tmp_path, f"{command} 0.03").startswith("Round 2")
    (file := tmp_path / "net.onnx.run" / "patterns.npy").write_bytes(file.read_bytes()[:999])
    with pytest.raises(RecordError, match=r"patterns\.npy is damaged"):
        distill(tmp_path, f"{command} 0.04")


@pytest.mark.parametrize("most_rows", [5, 99])
def test_the_window_gives_every_example_before_it_repeats_one(tmp_path, monkeypatch, most_rows):
    monkeypatch.setattr("oneply.nets.training.distill.window._MOST_ROWS", most_rows)
    encoder = find_encoder(name := "othello-nnue-2")
    window, seen = ReplayWindow(tmp_path, 2, 0, []), []
    for seed in range(3):
        record = record_line(list(random_game(GAMES["othello"](), seed, 20))[-1], 1)
        window.add(pack_record(PackSettings(name, split=Split(0, 0)), record))
    window.close_round(1)
    assert [len(x.rows) for x in window.tables] == ([20] * 3 if most_rows == 5 else [60])
    for seed in range(40):
        window = ReplayWindow(tmp_path, 2, 1, window.draws)
        picks = window.picks(4, np.random.default_rng(seed))
        assert len(batch_of(encoder, picks).chances) == 4
        seen += [(x.rows.tobytes(), int(row)) for x, rows in picks for row in rows]
    for table in window.tables:
        rows = [row for content, row in seen if content == table.rows.tobytes()]
        assert sorted(rows[: len(table.rows)]) == list(range(len(table.rows)))


def test_threads_list_the_same_features_as_one_does():
    encoder, rng = find_encoder(name := "shogi-nnue-2"), np.random.default_rng(0)
    record = record_line(list(random_game(GAMES["shogi"](), 0, 60))[-1], 1)
    tables = join_packs([pack_record(PackSettings(name, split=Split(0, 0)), record)]).tables
    picks = [random_picks(tables, [1] * len(tables), 16, rng) for _ in range(12)]
    with ThreadPoolExecutor(4) as threads:
        for its_picks, batch in zip(
            picks, threads.map(partial(batch_of, encoder), picks), strict=True
        ):
            np.testing.assert_equal(batch.inputs, batch_of(encoder, its_picks).inputs)


def test_a_long_average_starts_from_the_parent_and_outlasts_a_stop(tmp_path):
    distill(tmp_path, f"{GOMOKU} --core-minutes 0.001")
    parent = (tmp_path / "net.onnx").rename(tmp_path / "parent.onnx")
    command = f"{GOMOKU} --from {parent} --out child.onnx --cooldown 0 --average-steps 1000000"
    for minutes in 0.01, 0.03:
        distill(tmp_path, f"{command} --core-minutes {minutes}")
    state = torch.load(tmp_path / "child.onnx.run" / "distillation.pt")
    old, written = (read_weights(read_net(x)) for x in (parent, tmp_path / "child.onnx"))
    trained = state["learner"]["network"]["narrow.weight"].numpy()
    moved = [abs(x - old["narrow.weight"]).max() for x in (written["narrow.weight"], trained)]
    assert 0 < moved[0] < moved[1] / 100


def test_a_continued_net_is_trained_slowly_while_the_window_fills(tmp_path, monkeypatch):
    monkeypatch.setattr(Distillation, "share_done", property(lambda x: len(x.history.rounds)))
    for flags, pace in ("", 1), ("--from net.onnx --out child.onnx", 1 / 4):
        distill(tmp_path, f"{GOMOKU} --window 4 --reuse 32 {flags}")
        run = read_net(tmp_path / ("child.onnx" if flags else "net.onnx")).card.provenance[-1]
        assert run["examples seen"] == pytest.approx(pace * 32 * run["labels"], abs=32)


def test_a_net_that_loses_its_match_is_not_kept(tmp_path):
    command = "othello --from shipped --teacher random --games 2 --gate 0.9 --gate-games 30"
    story = distill(tmp_path, f"{command} --core-minutes 0.001 --workers 1 --out net.onnx")
    assert "No new net beat the starting one" in story and not (tmp_path / "net.onnx").exists()


def test_sources_are_played_on_and_learned_but_a_test_set_is_not(tmp_path):
    game = GAMES["chess"]()
    records = [record_line(list(random_game(game, seed, 10))[-1], 1) for seed in range(2)]
    (tmp_path / "games.pgn").write_text("".join(map(write_record, records)))
    (tmp_path / "test.epd").write_text(f"{game.position().text.rsplit(' ', 2)[0]} bm e4;\n")
    distill(
        tmp_path,
        f"games.pgn --teacher 'uci:{program('stockfish')},depth=1' --games 2 --branch 1"
        f" --recorded-games 2 --max-plies 5 --most-moves 6 --exclude test.epd --table-bits 8"
        f" --encoder chess-tokens-1 --core-minutes 0.001 --cooldown 0 {SMALL}",
    )
    card = read_net(net := tmp_path / "net.onnx").card
    assert SeenGames(card.provenance).include([x.fingerprint for x in records]).all()
    assert str(tmp_path) not in repr(card) and "/usr" not in repr(card)
    tables = ReplayWindow(tmp_path / "net.onnx.run", 9, 9, []).tables
    start = PACKERS["chess"].board(game.position()).cells
    assert all(start != bytes(cells) for table in tables for cells in table.rows["cells"])
    assert max(table.rows["count"].max() for table in tables) == 6
    # A net with 8-bit tables can be continued.
    more = "train", "games.pgn", "--from", net, "--passes", 1, "--workers", 1, "--out", "more.onnx"
    assert "Wrote more.onnx" in run_here("oneply", *more, cwd=tmp_path).stdout
    runs, games = read_net(tmp_path / "more.onnx").card.provenance, [x.fingerprint for x in records]
    assert SeenGames(runs).include(games).all() and not SeenGames(runs[1:]).include(games).any()


def test_a_built_in_teacher_follows_the_source_s_moves(tmp_path):
    line = list(random_game(GAMES["shogi"](), 0, 30))
    (tmp_path / "game").write_text(write_record(record_line(line[-1], 1)))
    command = f"shogi game --games 9 --branch 1 --max-plies 3 --core-minutes 0.001 {SMALL}"
    with pytest.raises(OptionError, match="--follow needs a built-in teacher"):
        distill(tmp_path, f"{command} --follow 1 --teacher random")
    distill(tmp_path, f"{command} --follow 1")
    (table,) = ReplayWindow(tmp_path / "net.onnx.run", 9, 9, []).tables
    recorded = {PACKERS["shogi"].board(position).cells for position in line}
    assert np.mean([bytes(cells) in recorded for cells in table.rows["cells"]]) > 0.8


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("shogi --exact-endings", "finds short mates itself"),
        ("--teacher random", "name a game"),
        ("tictactoe --teacher random", "needs an NNUE"),
        ("othello --teacher random --exact-endings", "is for chess and shogi"),
        ("gomoku --teacher random --variant Size=99", "Size"),
        ("gomoku --teacher patterns", "only Othello has patterns"),
        ("shogi --max-plies 513", "at most 512"),
        ("--recipe shogi-distill", "name the files .* --follow 0"),
        ("--recipe othello-distill", "name the files .* --recorded-games 0"),
    ],
)
def test_what_is_wrong_is_said_before_any_work(command, cause, tmp_path):
    with pytest.raises(OptionError, match=cause):
        distill(tmp_path, command)
    assert not list(tmp_path.glob("*.run"))
