import csv
import gzip
from collections import Counter
from itertools import islice

import chess
from support import run, shared


def test_counts_agree_with_a_plain_reading_of_the_lichess_table():
    path = shared("chess/games.csv.gz")
    with gzip.open(path, "rt") as file:
        rows = list(islice(csv.DictReader(file), 300))
    fens = []
    for row in rows:
        board = chess.Board()
        for move in row["moves"].split()[:9]:
            board.push_san(move)
            fens += [board.fen()] * (board.turn == chess.BLACK)
    lines = [
        x.split() for x in run("oneply", "stats", path, "--max-games", 300).stdout.splitlines()
    ]
    assert ["1", "to", "5", f"{len(fens):,}", f"{len(set(fens)):,}"] in lines
    for move, games in Counter(row["moves"].split()[0] for row in rows).items():
        wins = sum(x["moves"].split()[0] == move and x["winner"] == "white" for x in rows)
        assert [move, str(games), str(wins), f"{wins / games:.1%}"] in lines


def test_deeper_lines_filters_and_a_plot(tmp_path):
    (tmp_path / "games").write_text("f5d6 40-24\nf5d6 32-32\nf5f6e6 60-4\nd3c3 1-63\nf5a1\n")
    stats = ["oneply", "stats", "games", "--workers", 1]
    done = run(*stats, "--after", "F5", "--plot", cwd=tmp_path)
    assert "Games of othello: 4; 1 skipped" in done.stdout and "games:5: illegal" in done.stderr
    assert "Positions: 9, of which 6 are distinct" in done.stdout
    assert ["d6", "2", "1", "50.0%"] in map(str.split, done.stdout.splitlines())
    assert (tmp_path / "stats.png").read_bytes().startswith(b"\x89PNG")
    assert "othello: 1;" in run(*stats, "--result", "0-1", cwd=tmp_path).stdout
    assert "--after: illegal move" in run(*stats, "--after", "a1", cwd=tmp_path).stderr
