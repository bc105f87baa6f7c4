import bz2
import gzip
import io
import tarfile
import zipfile

import pytest
from support import read, read_bytes, shared

from oneply.engines.errors import RecordError
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.record import Label, Record

PGN = b'[Event "a"]\n[Result "1-0"]\n\n1. e4 {a\n[note "x"]\n} e5 (1... c5) 2. Nf3 1-0\n\n'
GAME = Record("chess", ("e2e4", "e7e5", "g1f3"), result=1.0)


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a/games.pgn", content)
        archive.writestr("__MACOSX/a/._games.pgn", b"\0")
    return buffer.getvalue()


def tarred(content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo("games.pgn")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        bytes,
        gzip.compress,
        bz2.compress,
        zipped,
        tarred,
        lambda x: b"\xef\xbb\xbf" + x.replace(b"\n", b"\r\n"),
        lambda x: x.decode().encode("utf-16"),
        lambda x: x.replace(b'"a"', b'"Z\xfcrich"'),
        lambda x: b"My games\n\n" + x.replace(b"\n", b"\n\n"),
        lambda x: x.replace(b"\n\n", b"\n"),
        lambda x: x.replace(b'"1-0"]\n\n', b'"1-0"] '),
    ],
)
def test_however_a_file_was_saved(save, tmp_path):
    assert read_bytes("chess", save(PGN * 2), tmp_path) == ([GAME, GAME], [])


def test_a_damaged_game_is_skipped_with_its_line(tmp_path):
    records, complaints = read_bytes("chess", PGN + PGN.replace(b"Nf3", b"Nf4") + PGN, tmp_path)
    assert records == [GAME, GAME]
    assert len(complaints) == 1
    assert "games:8: illegal san: 'Nf4'" in complaints[0]


def test_a_cut_off_archive_keeps_what_it_can(tmp_path):
    content = gzip.compress(PGN * 2000, compresslevel=0)
    records, complaints = read_bytes("chess", content[: len(content) // 4], tmp_path)
    assert len(records) > 300
    assert "ended before" in complaints[0]


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"hello", "known format")])
def test_a_file_with_no_games_is_an_error(content, cause, tmp_path):
    with pytest.raises(RecordError, match=cause):
        read_bytes("chess", content, tmp_path)


def test_another_game_is_named(tmp_path):
    assert read_bytes("shogi", PGN, tmp_path)[1][0].endswith("it is chess, not shogi")


def test_a_dataset_reads_back_and_carries_its_version(tmp_path):
    labels = (Label(1, "a1", {"a1": 5, "b1": -29998}),)
    record = Record("gomoku", ("c3",), None, {"Size": 5}, 0.5, labels, "a teacher")
    write_shard(tmp_path / "shard", "gomoku", "a teacher", [record])
    assert read("gomoku", tmp_path) == ([record], [])
    newer = gzip.decompress((tmp_path / "shard").read_bytes()).replace(b'n":1', b'n":2')
    with pytest.raises(RecordError, match="format 2 needs a newer oneply"):
        read_bytes("gomoku", newer, tmp_path)


@pytest.mark.parametrize(
    ("game", "name", "first_move", "result"),
    [
        ("chess", "games.csv.gz", "d2d4", 1.0),
        ("chess", "games_renamed_columns.csv.zip", "d2d4", 1.0),
        ("chess", "puzzles.csv.gz", "f2g3", None),
        ("chess", "openings.pgn.gz", "g1f3", 0.5),
        ("shogi", "engine_games.sfen.gz", "7g7f", None),
        ("othello", "wthor_1977_2023.txt.gz", "f5", 1.0),
        ("othello", "openings.txt", "f5", None),
        ("gomoku", "rapfi_15.sgf.gz", "e8", 1.0),
        ("gomoku", "gomocup_renju_psq.tar.gz", "h7", 1.0),
    ],
)
def test_real_files(game, name, first_move, result):
    records, complaints = read(game, shared(f"{game}/{name}"), most=20)
    assert (len(records), complaints) == (20, [])
    assert (records[0].moves[0], records[0].result) == (first_move, result)


def test_real_problems():
    puzzle = read("chess", shared("chess/puzzles.csv.gz"), 1)[0][0]
    assert [label.move for label in puzzle.labels] == ["e6e7", "b3c1", "h6c1"]
    assert read("shogi", shared("shogi/floodgate_test.jsonl"), 1)[0][0].labels[0].move == "P*3d"
    endings, complaints = read("othello", shared("othello/ffo_1_39.obf"))
    assert (len(endings), complaints) == (39, [])
    assert endings[0].labels[0].scores["g8"] == 1800


@pytest.mark.parametrize(
    ("name", "games", "skipped"),
    [
        ("bom-crlf-zero-castling.pgn", 1, 0),
        ("chessbase-empty-line.pgn", 1, 0),
        ("cutechess-fischerrandom.pgn", 4, 0),
        ("headers-and-moves-on-the-same-line.pgn", 0, 3),
        ("antichess-programfox.pgn", 0, 2),
        ("saturs-jannlee-zh-lichess.pgn", 0, 1),
    ],
)
def test_pgn_as_programs_save_it(name, games, skipped):
    records, complaints = read("chess", shared(f"chess/odd/{name}"))
    assert (len(records), len(complaints)) == (games, skipped)
    assert all(record.last_position().ply for record in records)


def test_wthor_s_own_formats_hold_games_of_its_base():
    with gzip.open(shared("othello/wthor_1977_2023.txt.gz"), "rt") as file:
        base = dict(map(str.split, file))
    for name, count in ("WTH_1977.wtb", 12), ("WTH_1980.pgn", 160):
        records, complaints = read("othello", shared(f"othello/{name}"))
        assert (len(records), complaints) == (count, [])
        for record in records:
            black = int(base["".join(record.moves).replace("pass", "")].split("-")[0])
            assert record.result == (0.5 if black == 32 else black > 32)


def test_ggf_skips_other_boards_and_komi():
    records, complaints = read("othello", shared("othello/nboard.ggf"))
    assert [record.result for record in records] == [0.5]
    assert "8x8" in complaints[0] and "variant 8kr20" in complaints[1]


def test_epd(tmp_path):
    lines = b'k7/8/8/8/8/8/8/KR6 w - - bm Rb7; id "a; b"; ce 500;\nk7/8/8/8/8/8/8/KR6 b - - 3 9\n'
    (labelled, bare), complaints = read_bytes("chess", lines, tmp_path)
    assert labelled.labels == (Label(0, "b1b7", {"b1b7": 500}),)
    assert (bare.start, complaints) == ("k7/8/8/8/8/8/8/KR6 b - - 3 9", [])


def test_a_spreadsheet_s_csv(tmp_path):
    table = b'My games\nNote;Winner;Moves\n"two\nlines";White;e4 e5 Nf3\n;;\nTotal;;\n'
    records, complaints = read_bytes("chess", table, tmp_path)
    assert records == [GAME]
    assert len(complaints) == 1 and complaints[0].endswith("games:6: the row has no moves")
