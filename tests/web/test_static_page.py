"""The exported page, from a plain file server, held to Python's answers."""

import base64
import gzip
import json
import subprocess
import sys
from itertools import count, islice

import numpy as np
import pytest
import torch
from shuffling import shuffled_positions
from support import program, random_game, run
from web_support import Tab, export, file_server

import oneply
from oneply.engines.files.toml_file import read_settings
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.writing import write_record
from oneply.nets.encoders import encoders_of, find_encoder
from oneply.nets.human import ENCODER
from oneply.nets.model_file import Card, read_net, shipped_net
from oneply.nets.training import RECIPES
from oneply.nets.training.export import Exporter, build_network
from oneply.protocols.web.views import describe_line, describe_review

SHIPPED_ENCODERS = {read_net(shipped_net(game)).card.encoder for game in GAMES} | {ENCODER}
GOMOKU_RULES = [
    {"Rule": "renju", "Size": 9},
    {"Rule": "standard", "Size": 11},
    {"Rule": "renju"},
    {"Rule": "caro", "Size": 8},
    {},
]
RULES = dict.fromkeys(["gomoku-1", "gomoku-nnue-2"], GOMOKU_RULES)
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
    const packed = backend.net.pack?.(position);
    const inputs = packed
      ? [packed.board, moves.map(packed.move)]
      : Object.values(backend.net.inputs([position], moves)).map(pack);
    const { logPolicy, expected } = withNet ? await backend.net.evaluate(position) : {};
    const policy = moves.map((move) => logPolicy?.get(move));
    answers.push({ text: position.text(), legal: position.legal(), inputs, policy, expected });
  }
  const text = new Blob([JSON.stringify(answers)]).stream();
  const packed = text.pipeThrough(new CompressionStream("gzip"));
  return (await new Response(packed).bytes()).toBase64();
}"""
_REPETITIONS = """async (lines) => {
  const backend = await oneply;
  return JSON.parse(lines).map((line) => {
    const position = backend.position(line);
    return position.nearlyRepeated().flatMap((earlier) => position.legal().flatMap((move) => {
      const outcome = position.play(move).returnTo(earlier);
      return outcome ? [[move, outcome.winner, outcome.reason]] : [];
    }));
  });
}"""


def positions_for(encoder):
    name = encoder.partition("-")[0]
    variants = RULES.get(encoder, [find_encoder(encoder).needed_rules])
    yield from map(GAMES[name]().position, RARE.get(name, ()))
    for seed in count():
        game = GAMES[name](variants[seed % len(variants)])
        yield from (x for x in list(random_game(game, seed, 200))[seed % 2 :: 3] if not x.outcome)


def ask_page(tab, route, request):
    return tab.page.evaluate(f"async x => (await oneply).{route}(x)", request)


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
        if encoder.is_nnue:
            assert answer["inputs"][1] == encoder.pack_moves(position).tolist(), position
        else:
            inputs = encoder.inputs(encoder.batch([position]))
            for ours, theirs in zip(inputs, answer["inputs"], strict=True):
                theirs = np.frombuffer(base64.b64decode(theirs), ours.dtype).reshape(ours.shape)
                assert not np.argwhere(abs(ours - theirs) > 1e-5).tolist(), position
        if evaluator:
            ((log_policy, chances, _),) = evaluator.evaluate([position])
            assert abs(np.exp(log_policy) - np.exp(answer["policy"])).max() < 1e-4, position
            assert answer["expected"] == pytest.approx(chances.expected, abs=1e-4)


@pytest.mark.parametrize("game", GAMES)
def test_the_page_and_python_agree(context, sites, game, scale):
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    engine, encoder = oneply.load(game), read_net(shipped_net(game)).card.encoder
    assert_the_same(tab, encoder, engine.evaluator, scale(50, 1000))

    def ask(route, request):
        return ask_page(tab, route, request)

    def comparable(moves):
        # Libraries spell kanji in their own ways, and list moves in their own order.
        return sorted(json.dumps(x | {"kanji": ""}, sort_keys=True) for x in moves)

    *_, finished = random_game(engine.game, 5)
    early = finished.positions()[:-1][: scale(12, 60)][-1]
    assert_the_same_review(tab, engine, early)
    assert_it_reads_what_python_writes(tab, early)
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


@pytest.mark.parametrize("game", ["chess", "shogi"])
def test_the_same_moves_let_the_opponent_repeat(context, sites, game):
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    positions = list(shuffled_positions(game))
    answers = tab.page.evaluate(_REPETITIONS, json.dumps(list(map(line_of, positions))))
    for position, answer in zip(positions, answers, strict=True):
        expected = {(move, x.winner, x.reason) for move, x in position.moves_allowing_repetition()}
        assert set(map(tuple, answer)) == expected, position.line()


def test_the_page_s_value_picker_finds_the_surest_of_wins_that_are_rounded_to_one(context, sites):
    with file_server(sites("chess")) as address:
        tab = Tab(context, address)
    start = GAMES["chess"]().position()
    tab.page.evaluate(
        """async (surest) => {
          (await oneply).net.chances = async (positions) => positions.map((position) => {
            const win = position.text().startsWith(surest) ? 1e-30 : 1e-20;
            return { win, draw: 0, loss: 1, expected: win };
          });
        }""",
        start.play("g2g3").text.split()[0],
    )
    request = line_of(start) | {"picker": "value", "temperature": 0}
    assert ask_page(tab, "move", request)["move"] == "g2g3"


def test_the_chess_levels_are_played_by_the_same_human_net(context, sites, scale):
    with file_server(sites("chess")) as address:
        tab = Tab(context, address)
    engine = oneply.load("chess")
    bare = engine.position("8/8/3k4/8/8/2Q5/8/4K3 w - - 0 1")
    for at, position in enumerate([bare, *islice(positions_for(ENCODER), scale(18, 200))]):
        choices = {"level": at % 9 + 1, "temperature": 0}
        ranked = ask_page(tab, "move", line_of(position) | choices)["ranked"]
        ours = engine.choose(position, **choices).ranked
        assert ours[0].ending or [x["move"] for x in ranked[:3]] == [x.move for x in ours[:3]]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("chess", "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"),
        ("shogi", "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 1g1f"),
    ],
)
def test_a_sacrifice_and_an_expert_s_slip_are_reviewed_alike(context, sites, game, moves):
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    engine = oneply.load(game)
    assert_the_same_review(tab, engine, engine.position(moves=moves))


@pytest.mark.parametrize(
    ("game", "moves", "answers"),
    [("shogi", "7g7f 3c3d 8h2b+", {"3a2b", "8b2b"}), ("gomoku", "h8 a1 j8 a3 k8", {"g8", "l8"})],
)
def test_the_weakest_level_sees_the_obvious(context, sites, game, moves, answers):
    with file_server(sites(game)) as address:
        tab = Tab(context, address)
    request = line_of(oneply.load(game).position(moves=moves)) | {"level": 1}
    assert {ask_page(tab, "move", request)["move"] for _ in range(20)} <= answers


def assert_the_same_review(tab, engine, last):
    ours = json.loads(json.dumps(describe_review(oneply.review(engine, last))))
    theirs = ask_page(tab, "review", line_of(last))
    assert theirs["expected"] == pytest.approx(ours["expected"], abs=0.005)
    marks = [[(x["ply"], x["kind"]) for x in each["mistakes"]] for each in (ours, theirs)]
    assert marks[0] == marks[1]
    for one, other in zip(ours["sides"], theirs["sides"], strict=True):
        assert one["accuracy"] == pytest.approx(other["accuracy"], abs=0.5)


def assert_it_reads_what_python_writes(tab, last):
    record = record_line(last, float(last.turn)).played_by(["Ann", "Bob"])
    request = {"game": record.game, "rules": {}, "start": None, "text": write_record(record)}
    answer = ask_page(tab, "read", request)
    assert (answer["moves"], answer["players"]) == (list(record.moves), ["Ann", "Bob"])
    assert (answer["start"], answer["outcome"]["winner"]) == (None, 1 - last.turn)


@pytest.mark.parametrize(
    "encoder", sorted({x for game in GAMES for x in encoders_of(game)} - SHIPPED_ENCODERS)
)
@pytest.mark.long
def test_the_other_encoders_agree(context, tmp_path, encoder):
    game, kind = encoder.partition("-")[0], "nnue" if find_encoder(encoder).is_nnue else "resnet"
    card = Card(game, encoder, {"kind": kind, "blocks": 1, "channels": 8}, [], [])
    Exporter(build_network(card)).write(card, net := tmp_path / "net.onnx")
    with file_server(export(game, tmp_path / "site", "--model", net)) as address:
        tab = Tab(context, address)
    assert_the_same(tab, encoder, oneply.load(game, model=net).evaluator, many=150)


@pytest.mark.parametrize("game", ["chess", "shogi", "othello", "gomoku"])
def test_an_nnue_s_page_is_small_and_has_no_onnxruntime(sites, game):
    files = {
        x.name: x.read_bytes() for x in sites(game).iterdir() if not x.name.endswith("net.bin")
    }
    assert not any(b"onnxruntime" in content for content in files.values())
    assert sum(len(files[name]) for name in files if name != "main.js.map") < 600_000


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
