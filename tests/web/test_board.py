"""`oneply play` in a real browser."""

import json
import os
import random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support import ROOT, read, run_here
from web_support import Tab, board_server

from oneply.engines.games import GAMES

RENJU_FORK = "15/15/15/15/15/7X7/7X7/5XX8/15/15/15/15/15/15/O1O1O1O8 X"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("私の data")


@pytest.fixture(scope="module")
def address(data):
    with board_server(env=os.environ | {"ONEPLY_DATA": str(data)}) as found:
        yield found


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_clicks_is_saved_and_reads_back(context, address, data, game):
    tab = Tab(context, f"{address}#{game}")
    tab.new_game(level0=10)
    tab.play_out(random.Random(1))
    expect(tab.page.locator("#detail")).to_contain_text("Saved as")
    saved = data / tab.page.text_content("#detail").removeprefix("Saved as ")
    (record,), complaints = read(game, saved)
    assert saved.parent == data / "games" / game and not complaints
    assert len(record.moves) == len(tab.moves) and record.players[0] == "Human"
    assert record.result == record.last_position().outcome.chances(0).expected
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert download.value.path().read_bytes() == saved.read_bytes()
    assert all(url.startswith(address) for url in tab.addresses)


def test_a_game_that_a_release_left_in_the_browser_goes_on(context, address):
    kept = json.dumps((ROOT / "tests" / "stored" / "sitting-1.json").read_text("utf-8"))
    context.add_init_script(f"sessionStorage.setItem('oneply:/:tictactoe', {kept})")
    assert Tab(context, f"{address}#tictactoe").moves == ["b2", "a1"]


def test_chess_by_drag_and_keys_with_a_promotion(context, address):
    tab = Tab(context, address)
    tab.new_game(pasted="8/1P5p/6k1/8/8/8/8/4K2R w K - 0 1")
    tab.square("e1").drag_to(tab.square("h1"))
    tab.settle()
    assert tab.moves[0] == "O-O" and tab.on("f1") == "white rook"
    tab.square("b7").focus()
    for key in "Enter", "ArrowUp", "Enter":
        tab.page.keyboard.press(key)
    tab.press("white knight")
    assert tab.on("b8") == "white knight" and len(tab.moves) == 4
    tab.press("Take back")
    assert tab.on("b7") == "white pawn" and len(tab.moves) == 2
    tab.press("First position")
    assert tab.on("e1") == "white king" and not tab.page.locator(".square.active").count()
    left = tab.square("a1").bounding_box()["x"]
    tab.press("Flip")
    assert tab.square("a1").bounding_box()["x"] > left
    tab.press("Resign")
    assert tab.status == "Black wins: resignation"


def test_shogi_drops_promotes_and_shows_check(context, address):
    tab = Tab(context, f"{address}#shogi")
    tab.new_game(pasted="7g7f 3c3d")
    tab.click("8h", "2b")
    tab.press("black horse")
    assert tab.on("B*") == "1"
    tab.click("B*", "9e")
    assert tab.on("B*") == "0"
    tab.page.locator("#moves button").nth(4).click()
    tab.settle()
    assert tab.on("9e") == "black bishop"
    tab.new_game(pasted="4k4/9/9/9/4r4/9/9/9/4K4 b G 1")
    assert tab.status == "Check. Your move" and tab.page.locator("#board .check").count() == 1
    tab.new_game("Play White", start=GAMES["shogi"]().position("rook").text)
    assert (tab.status, tab.on("8b")) == ("Your move", "empty")


def test_letters_stand_in_where_no_font_has_kanji(context, address):
    context.add_init_script("OffscreenCanvasRenderingContext2D.prototype.fillText = () => {}")
    tab = Tab(context, f"{address}#shogi")
    assert set(tab.page.locator("#board .tile-text").all_text_contents()) == set("PLNSGBRK")


def test_othello_passes_on_both_sides(context, address):
    tab = Tab(context, f"{address}#othello")
    tab.new_game(pasted="OX" + "-" * 54 + "OX------ X")
    for _ in range(2):
        assert tab.status == "You have no move"
        tab.press("Pass")
    assert tab.status == "White wins: 0-64"
    tab.new_game(pasted="XO" + "-" * 54 + "XO------ X")
    tab.click("c1")
    assert tab.status == "White passed. Your move"


def test_a_forbidden_point_is_marked_and_cannot_be_played(context, address):
    tab = Tab(context, f"{address}#gomoku")
    tab.new_game(Rule="renju", pasted=RENJU_FORK)
    tab.click("h8")
    assert tab.on("h8") == "forbidden" and not tab.moves
    tab.new_game(Size=9)
    assert tab.page.locator(".square").count() == 81


def test_thoughts_are_off_until_asked_for(context, address):
    tab = Tab(context, address)
    assert not tab.page.locator(".arrow").count() and tab.page.is_hidden("#graph")
    tab.page.check("#insight")
    tab.settle()
    rows = tab.page.locator("#candidate-rows tr").all_text_contents()
    assert len(rows) == 20 and all(row.count("%") == 2 for row in rows)
    assert tab.page.locator(".arrow").count() == 4 and tab.page.is_visible("#graph")


def test_watching_can_be_paused(context, address):
    tab = Tab(context, f"{address}#shogi")
    tab.new_game("Watch", level1=10)
    tab.page.fill("#speed", "3")
    tab.page.locator("#moves button").nth(2).wait_for()
    tab.press("Pause")
    moves = tab.moves
    tab.page.reload()
    tab.settle()
    assert (tab.status, tab.moves) == ("Paused", moves)


def test_two_tabs_outlive_a_reload_and_a_restart(context):
    with board_server() as address:
        one, other = Tab(context, address), Tab(context, address)
        one.click("e2", "e4")
        other.click("d2", "d4")
        one.page.reload()
        one.settle()
        assert (one.moves[0], other.moves[0], len(one.moves)) == ("e4", "d4", 2)
    for square in "g1", "f3":
        one.square(square).click()
    expect(one.page.locator("#notice")).to_contain_text("not answering")
    with board_server(port=urlsplit(address).port):
        one.settle()
        assert one.moves[::2] == ["e4", "Nf3"] and not one.page.text_content("#notice")
        third = Tab(context, address)
        third.press("Go back to your last game")
        assert third.moves == one.moves


def test_names_stay_text_and_a_bad_paste_loses_nothing(context, address):
    tab = Tab(context, address)
    tab.new_game(pasted='[White "<img src=x onerror=alert(1)>"]\n\n1. e4 {<b>x</b>} e5 *')
    assert "<img src=x" in tab.page.text_content("#detail")
    assert not tab.page.locator("img, b").count()
    tab.page.click("#new")
    tab.page.fill("#pasted", "1. e4 e4")
    tab.press("Start")
    expect(tab.page.locator("#setup-error")).to_contain_text("e4")
    assert tab.moves == ["e4", "e5"]


@pytest.mark.parametrize("game", ["shogi", "gomoku"])
def test_a_phone_needs_no_sideways_scrolling(browser, address, game):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True) as phone:
        tab = Tab(phone, f"{address}#{game}")
        for square in {"shogi": ["7g", "7f"], "gomoku": ["h8"]}[game]:
            tab.square(square).tap()
        tab.settle()
        assert len(tab.moves) == 2
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_net_trained_on_my_games_appears_in_the_list(context, address, data, monkeypatch):
    tab = Tab(context, f"{address}#tictactoe")
    tab.play_out(random.Random(2))
    train = "train", "tictactoe", "--my-games", "--from", "shipped", "--workers", 1
    monkeypatch.setenv("ONEPLY_DATA", str(data))
    run_here("oneply", *train)
    tab.new_game("Play O", net0="my-tictactoe-1.onnx")
    assert len(tab.moves) == 1 and "my-tictactoe-1.onnx" in tab.page.text_content("#far-seat")
