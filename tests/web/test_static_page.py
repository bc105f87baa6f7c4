"""The exported page, from a plain file server, held to Python's answers."""

import base64
import gzip
import json
import random
import subprocess
import sys
from functools import cache
from itertools import count, islice

import numpy as np
import pytest
import torch
from support import program, random_game, read, run
from web_support import Tab, file_server

import oneply
from oneply.bin.recipes import RECIPES
from oneply.bin.toml_file import read_settings
from oneply.engines.games import GAMES
from oneply.nets.encoders import ENCODERS, find_encoder
from oneply.nets.model_file import Card, read_net, shipped_net
from oneply.nets.training.export import Exporter, build_network
from oneply.protocols.web.views import describe_line

SHIPPED_ENCODERS = {read_net(shipped_net(game)).card.encoder for game in GAMES}
RULES = {
    "gomoku-1": [
        {"Rule": "renju", "Size": 9},
        {"Rule": "standard", "Size": 11},
        {"Rule": "renju"},
        {},
    ]
}
# What random games hardly ever reach.
RARE = {
    "shogi": [
        "1+R+B+P+P+P+P+P+P/+R3K3+B/9/9/9/9/9/9/4k4 b 2G 1",
        "1+R+B+P+P+P+P+P+P/+R3K3+B/9/9/9/9/9/9/4k4 b G 1",
        "4K4/9/9/9/9/9/9/+b3k3+r/+p+p+p+p+p+p+b+r1 w g 1",
        "kn7/9/1G7/9/9/9/9/9/8K b P 1",
        "4k4/9/4P4/9/9/9/9/9/9 b G 1",
    ],
    "chess": [
        "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1",
        "r3k2r/1P6/8/8/3pP3/8/6p1/R3K2R b KQkq e3 0 1",
        "7k/5Q2/8/6K1/8/8/8/8 w - - 99 90",
    ],
    "othello": ["OX" + "-" * 54 + "OX------ X"],
}
_ASK = """async ([games, withNet]) => {
  const backend = await oneply;
  const pack = ({ data }) => new Uint8Array(data.buffer).toBase64();
  const answers = [];
  for (const { line, moves } of JSON.parse(games)) {
    const position = backend.position(line);
    const inputs = Object.values(backend.net.inputs([position], moves)).map(pack);
    const { logPolicy, expected } = withNet ? await backend.net.evaluate(position) : {};
    const policy = moves.map((move) => logPolicy?.get(move));
    answers.push({ text: position.text(), legal: position.legal(), inputs, policy, expected });
  }
  const text = new Blob([JSON.stringify(answers)]).stream();
  const packed = text.pipeThrough(new CompressionStream("gzip"));
  return (await new Response(packed).bytes()).toBase64();
}"""


def export(game, folder, *more):
    program("npm")
    done = run("oneply", "export-web", game, "--out", folder, *more)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    return cache(lambda game: export(game, tmp_path_factory.mktemp("site")))


def positions_for(encoder):
    name = encoder.partition("-")[0]
    variants = RULES.get(encoder, [find_encoder(encoder).needed_rules])
    yield from map(GAMES[name]().position, RARE.get(name, ()))
    for seed in count():
        game = GAMES[name](variants[seed % len(variants)])
        yield from (x for x in list(random_game(game, seed, 200))[seed % 2 :: 3] if not x.outcome)


def line_of(position):
    start, moves = position.line()
    game = position.game
    return {"game": game.name, "rules": game.rules, "start": start.text, "moves": moves}


def assert_the_same(tab, encoder_name, evaluator, many):
    encoder, positions = find_encoder(encoder_name), list(islice(positions_for(encoder_name), many))
    games = json.dumps([{"line": line_of(x), "moves": x.legal_moves} for x in positions])
    packed = tab.page.evaluate(_ASK, [games, bool(evaluator)])
    answers = json.loads(gzip.decompress(base64.b64decode(packed)))
    for position, answer in zip(positions, answers, strict=True):
        assert sorted(answer["legal"]) == sorted(position.legal_moves), position
        assert position.game.position(answer["text"]).text == position.text
        for ours, theirs in zip(
            encoder.inputs(encoder.batch([position])), answer["inputs"], strict=True
        ):
            theirs = np.frombuffer(base64.b64decode(theirs), ours.dtype).reshape(ours.shape)
            assert not np.argwhere(abs(ours - theirs) > 1e-5).tolist(), position
        if evaluator:
            ((log_policy, chances),) = evaluator.evaluate([position])
            assert abs(np.exp(log_policy) - np.exp(answer["policy"])).max() < 1e-4, position
            assert answer["expected"] == pytest.approx(chances.expected, abs=1e-4)


@pytest.mark.parametrize("game", GAMES)
def test_the_page_and_python_agree(context, sites, game, scale):
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    engine, encoder = oneply.load(game), read_net(shipped_net(game)).card.encoder
    assert_the_same(tab, encoder, engine.evaluator, scale(50, 1000))

    def ask(route, request):
        return tab.page.evaluate(f"async x => (await oneply).{route}(x)", request)

    def comparable(moves):
        # Libraries spell kanji in their own ways, and list moves in their own order.
        return sorted(json.dumps(x | {"kanji": ""}, sort_keys=True) for x in moves)

    *_, finished = random_game(engine.game, 5)
    for position in [
        finished,
        *islice(positions_for(encoder), 5),
        *islice(positions_for(encoder), 5, 200, 28),
    ]:
        ours = json.loads(json.dumps(describe_line(position, None)))
        theirs = ask("view", line_of(position))
        for view in ours, theirs:
            view |= {name: comparable(view[name]) for name in ("legal", "history")} | {"text": ""}
        assert ours == theirs
        for picker in () if position.outcome else ("policy", "value", "blend"):
            choice = engine.choose(position, picker=picker, temperature=0)
            move = ask("move", line_of(position) | {"picker": picker, "temperature": 0})["move"]
            first, same = choice.ranked[0], next(x for x in choice.ranked if x.move == move)
            # Mirror images tie, and so do mates.
            figure = (lambda x: x.chances.expected) if picker == "value" else (lambda x: x.policy)
            assert (first.ending and first.chances) == (same.ending and same.chances)
            assert first.ending or figure(same) == pytest.approx(figure(first), abs=1e-4), position


@pytest.mark.parametrize("encoder", sorted(set(ENCODERS) - SHIPPED_ENCODERS))
@pytest.mark.long
def test_the_other_encoders_agree(context, sites, encoder):
    game = encoder.partition("-")[0]
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    start = GAMES[game](find_encoder(encoder).needed_rules).position()
    width = (
        find_encoder(encoder).inputs(find_encoder(encoder).batch([start])).move_features.shape[1]
    )
    change = "async x => Object.assign((await oneply).net.site, x)"
    tab.page.evaluate(change, {"encoder": encoder, "moveFeatures": width})
    assert_the_same(tab, encoder, None, many=150)


@pytest.mark.long
def test_a_shogi_mini_net_agrees_and_is_under_a_megabyte_at_8_bits(context, tmp_path):
    recipe = read_settings(RECIPES / "shogi-mini.toml", 1)["net"]
    shape = {name.replace("-", "_"): value for name, value in recipe.items()}
    card = Card("shogi", shape.pop("encoder"), shape, [], [{"player": "A Private Name"}])
    torch.manual_seed(0)
    Exporter(build_network(card)).write(card, net := tmp_path / "mini.onnx")
    engine = oneply.load("shogi", model=net)
    with file_server(export("shogi", site := tmp_path / "site", "--model", net)) as address:
        assert_the_same(Tab(context, address), card.encoder, engine.evaluator, 1000)
    with file_server(export("shogi", site, "--model", net, "--bits", 8)) as address:
        tab = Tab(context, address)
    assert (site / "net.bin").stat().st_size < 1_000_000
    assert b"Private" not in (site / "net.bin").read_bytes()
    ranked = tab.page.evaluate("async () => (await oneply).move({moves: [], rules: {}})")["ranked"]
    exact = {x.move: x.policy for x in engine.choose().ranked}
    assert {x["move"]: x["policy"] for x in ranked} == pytest.approx(exact, rel=0.15)


@pytest.mark.long
def test_people_and_nets_play_on_it(context, sites, tmp_path):
    with file_server(sites("shogi")) as address:
        tab = Tab(context, address)
        tab.click("7g", "7f")
        tab.page.reload()
        tab.settle()
    assert len(tab.moves) == 2 and all(url.startswith(address) for url in tab.addresses)
    tab.new_game(level0=10, pasted="4k4/9/9/9/9/9/9/9/4K4 b P2r2b4g4s 1")
    tab.page.check("#insight")
    tab.play_out(random.Random(0))
    with tab.page.expect_download() as download:
        tab.press("Download")
    (record,), _ = read("shogi", download.value.path())
    assert record.result == record.last_position().outcome.chances(0).expected
    tab.new_game("Watch")
    tab.page.fill("#speed", "4")
    tab.page.locator("#moves button").nth(9).wait_for()
    licences = (sites("shogi") / "LICENSES.txt").read_text("utf-8")
    assert "shogiops" in licences and "onnxruntime-web" in licences


def test_other_files_are_not_replaced_and_a_missing_node_is_named(tmp_path):
    program("npm")
    (tmp_path / "index.html").write_text("mine")
    assert "would replace" in run("oneply", "export-web", "tictactoe", "--out", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    command = [sys.executable, "-m", "oneply", "export-web", "chess", "--out", tmp_path / "new"]
    done = subprocess.run(
        command, env={"PATH": "", "HOME": tmp_path}, capture_output=True, text=True
    )
    assert "needs Node.js" in done.stderr
