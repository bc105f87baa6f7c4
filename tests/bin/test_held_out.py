"""No figure that is called held-out rests on games that the net has seen."""

import json

import numpy as np
import pytest
from support import random_game, read, run_here

from oneply.engines.games import GAMES
from oneply.engines.jobs.pool import Pool
from oneply.engines.records.chunks import Reading
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.record import record_line
from oneply.engines.records.selection import Split
from oneply.nets.model_file import read_net
from oneply.nets.training.data.cache import load_source
from oneply.nets.training.data.held_out import held_out_tables
from oneply.nets.training.data.seen_games import SEEN_GAMES, SeenGames, bloom_filter
from oneply.nets.training.data.tables import PackSettings

TINY = "--kind plain --layers dense:4 --policy-output dense"


def games(seeds, plies=24):
    return [record_line(list(random_game(GAMES["othello"](), x, plies))[-1], 1) for x in seeds]


def held_out(records):
    return [record for record in records if Split().part_of(record) == "validation"]


@pytest.fixture
def here(tmp_path):
    write_shard(tmp_path / "old", "othello", "", games(range(40)))
    return lambda command: run_here("oneply", *command.split(), "--workers", 1, cwd=tmp_path).stdout


@pytest.mark.parametrize("more", ["", "--branch"])
def test_a_line_that_is_played_on_falls_with_its_game(more, here, tmp_path):
    here(f"label othello old --teacher random --play-on 1 --max-plies 2 --out labels {more}")
    here(f"label othello labels --teacher random --play-on 1 --max-plies 2 --out again {more}")
    for folder in "labels", "again":
        lines, _ = read("othello", tmp_path / folder)
        assert {x.fingerprint for x in lines} == {x.fingerprint for x in games(range(40))}


def test_a_continued_net_is_judged_only_on_games_that_are_new_to_it(here, tmp_path, capsys):
    write_shard(tmp_path / "new", "othello", "", new := games(range(40, 80)))
    assert held_out(games(range(40))) and held_out(new)
    here(f"train old {TINY} --passes 0.1 --validation 0 --out first")
    here("train old new --from first --passes 0.1 --out second")
    old_figures, new_figures = (
        source["held out"] for source in read_net(tmp_path / "second").card.provenance[1]["data"]
    )
    assert old_figures == {} and new_figures["positions"] == 24 * len(held_out(new))
    assert f"of {24 * len(held_out(new))}," in here("eval second old new --part validation")
    assert f"Left out: {len(held_out(games(range(40))))} games" in capsys.readouterr().err


def test_old_labels_that_cannot_be_traced_make_nothing_held_out(here, tmp_path):
    write_shard(tmp_path / "labels" / "shard-000000.jsonl.gz", "othello", "/ann/x", games([1], 9))
    (tmp_path / "labels" / ".plan.json").write_text(json.dumps({"sources": ["old"], "play_on": 1}))
    first = here(f"train old labels {TINY} --passes 0.1 --out first")
    assert "labels does not record which games" in first and "labelled by x," in first
    second = here("train old --from first --passes 0.1 --out second")
    assert "the starting net does not record" in second
    assert "held out" not in first + second + (tmp_path / "second.html").read_text("utf-8")


def test_a_game_or_a_late_board_that_another_source_trains_on_is_not_judged(tmp_path):
    def positions_judged(*sources):
        packed = []
        for name, records in enumerate(sources):
            write_shard(file := tmp_path / str(name), "othello", "", records)
            reading, packing = Reading("othello", [file]), PackSettings("othello-1")
            packed.append(load_source("", reading, packing, tmp_path, Pool(), pytest.fail, int))
        return sum(len(x.rows) for x in held_out_tables(packed, "validation", SeenGames())[0])

    whole = games(range(40))
    count = len(held_out(whole))
    assert positions_judged(whole) == 24 * count
    assert positions_judged(whole, held_out(whole)[:1]) == 24 * (count - 1)
    longer = games(range(40), 25)
    shared = sum(x.moves[:24] in [y.moves for y in held_out(whole)] for x in held_out(longer))
    assert positions_judged(whole, longer) == 20 * count + 4 * shared < 24 * count


def test_a_later_run_records_only_the_games_that_are_new():
    old, new = np.random.default_rng(0).integers(2**32, size=(2, 20_000))
    games, first = np.r_[old, new[:500]], {SEEN_GAMES: bloom_filter(old)}
    second = {SEEN_GAMES: SeenGames([first]).filter_of_new(games)}
    assert len(second[SEEN_GAMES]) <= len(bloom_filter(new[:500]))
    assert SeenGames([first, second]).include(games).all()


def test_the_filter_misses_no_game_and_takes_few_others():
    games, others = np.random.default_rng(0).integers(2**32, size=(2, 20_000))
    seen = SeenGames([{SEEN_GAMES: bloom_filter(games)}])
    assert seen.is_complete and seen.include(games).all() and seen.include(others).mean() < 0.002
