"""The shipped recipes, each from games to a move through its game's protocol."""

import argparse

import pytest
from nets_support import assert_torch_and_onnxruntime_agree
from support import random_game, run

from oneply.bin import train
from oneply.bin.net_flags import starting_point
from oneply.bin.players import open_player
from oneply.bin.recipes import RECIPES, parse_with_recipe
from oneply.bin.toml_file import read_settings
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.writing import write_record
from oneply.nets.architecture import Architecture
from oneply.nets.model_file import read_net, shipped_net


def parse(*arguments):
    train.add_arguments(parser := argparse.ArgumentParser())
    args = parse_with_recipe(parser, "train", list(map(str, arguments)))
    train.settle_sources(args)
    return args


@pytest.mark.parametrize(
    ("recipe", "engine", "rules"),
    [
        ("othello-value", "gtp:oneply-othello", {}),
        ("shogi-mini", "usi:oneply-usi", {}),
        ("chess-mlp", "uci:oneply-uci", {}),
        ("gomoku-policy", "gomocup:pbrain-oneply", {"Size": 19}),
    ],
)
def test_a_recipe_gives_a_net_that_plays(recipe, engine, rules, tmp_path, monkeypatch):
    game = GAMES[recipe.partition("-")[0]](rules)
    ends = [list(random_game(game, seed, 6))[-1] for seed in range(12)]
    games = "".join(write_record(record_line(x, index % 2)) for index, x in enumerate(ends))
    (tmp_path / "games").write_text(games)
    monkeypatch.chdir(tmp_path)
    train.run(
        parse("--recipe", recipe, "games", "--minutes", 0.002, "--batch-size", 4, "--workers", 1)
    )
    assert_torch_and_onnxruntime_agree(net := tmp_path / f"{recipe}.onnx", rules)
    with open_player(f"{engine} --model {net}", game) as player:
        assert player.think(ends[0]).move in ends[0].legal_moves
    with pytest.raises(OptionError, match="name it as --out"):
        train.run(parse("--recipe", recipe, "games"))
    if rules:
        assert "only on 19x19" in run("oneply", "move", "gomoku", "--option", f"Model={net}").stderr


@pytest.mark.parametrize("game", ["chess", "shogi", "othello", "gomoku"])
def test_a_shipped_net_s_recipe_has_its_shape(game):
    shipped = read_net(shipped_net(game)).card
    shares = read_settings(RECIPES / f"{game}-shipped.toml", 1).get("share", [1])
    card, _ = starting_point(parse("--recipe", f"{game}-shipped", *["source"] * len(shares)))
    assert card.encoder == shipped.encoder
    assert Architecture(**card.architecture) == Architecture(**shipped.architecture)


def test_a_recipe_can_set_everything_and_flags_outrank_it(tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text(
        'game = "chess"\nsources = ["a", "b"]\nFrom = "old.onnx"\nplayer = "Tal"\n'
        "[training]\ncore_minutes = 3\nsymmetries = false\nbatch-size = 8\n"
    )
    args = parse("--recipe", recipe)
    assert (args.sources, args.parent) == (
        [tmp_path / "a", tmp_path / "b"],
        str(tmp_path / "old.onnx"),
    )
    assert (args.player, args.core_minutes, args.symmetries) == (["Tal"], 3, False)
    args = parse("--recipe", recipe, "c", "--player", "So", "--minutes", 1, "--batch-size", 9)
    assert (args.sources[0].name, args.player, args.core_minutes, args.batch_size) == (
        "c",
        ["So"],
        None,
        9,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("blokcs = 3", "blokcs is no setting"),
        ("blocks = 0", "blocks: expected a whole number from 1"),
        ('kind = "rnn"', "kind: expected resnet or"),
        ('decay = "no"', "true or false"),
        ("version = 2", "needs a newer oneply"),
        ("blocks =", "not valid TOML"),
    ],
)
def test_a_wrong_recipe_is_explained(text, cause, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(OptionError, match=cause):
        parse("--recipe", tmp_path / "mine.toml")
