"""The Windows downloads, unzipped and run under wine."""

import zipfile

import pytest
from release_support import ENGINES, ONE_FOR_EACH_GAME, Machine, check_games, wine

from oneply.release.bundles import GOMOCUP_LIMIT, build_bundle, build_gomocup_entry
from oneply.release.systems import WINDOWS


@pytest.fixture(scope="module")
def emulator(work):
    with wine(work) as command:
        yield command


@pytest.fixture(scope="module")
def windows(emulator, wheel_for, work):
    with zipfile.ZipFile(build_bundle(WINDOWS, wheel_for(WINDOWS), work, work)) as archive:
        archive.extractall(downloads := work / "Zoë's 将棋 downloads")
    (folder,) = downloads.iterdir()
    return Machine(WINDOWS, folder, emulator)


# One test, because each worker that took a part of it would build the ZIP again.
def test_the_zip(windows, work, scale, monkeypatch):
    windows.check_goldens(work, *scale(["-k", "othello-tokens-gated"], []))
    monkeypatch.setenv("PYTHONHOME", "C:\\another Python")
    windows.check_games(scale(1, 4), scale(ONE_FOR_EACH_GAME, ENGINES))
    windows.check_board()
    listed = windows.run([*windows.command("oneply"), "engines"], encoding="cp1252")
    assert all(f"\\{name}.exe" in listed for name in ENGINES)
    code = """from oneply.engines.jobs.pool import process_pool
with process_pool(128) as pool: print(sum(pool.run(abs, [-1, -2])))"""
    assert windows.run([*windows.python(), "-c", code]).strip() == "3"
    for file in filter(lambda path: path.is_file(), windows.folder.rglob("*")):
        assert bytes(work) not in file.read_bytes(), file


@pytest.mark.long
def test_a_match_against_an_engine_in_the_zip(windows, tmp_path):
    match = ["match", "--game=chess", "uci:oneply-uci", "random", "--games=2", "--workers=1"]
    saved = ["--out", tmp_path / "games.pgn"]
    windows.run([*windows.command("oneply"), *match, *saved], cwd=windows.folder)
    assert (tmp_path / "games.pgn").read_text("utf-8").count("[Result ") == 2


@pytest.mark.long
def test_the_gomocup_entry(emulator, wheel_for, work, tmp_path):
    entry = build_gomocup_entry(wheel_for(WINDOWS), work, work)
    assert not entry.name.startswith("pbrain-") and entry.stat().st_size <= GOMOCUP_LIMIT
    with zipfile.ZipFile(entry) as archive:
        archive.extractall(tmp_path)
    (engine,) = tmp_path.glob("*.exe")
    assert engine.name.startswith("pbrain-") and "64" in engine.name
    machine = Machine(WINDOWS, tmp_path, emulator)
    check_games(machine.command(engine.stem), "gomocup", "gomoku", 10)
    for size, rule in (20, 0), (15, 1), (15, 4), (15, 9):
        dialogue = f"START {size}\nINFO rule {rule}\nBEGIN\nEND\n"
        replies = machine.run(machine.command(engine.stem), dialogue).splitlines()
        assert replies[0] == "OK" and replies[-1].replace(",", "").isdigit(), replies
