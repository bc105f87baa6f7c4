"""The shipped recipes, each from games to a move through its game's protocol."""

import argparse

import pytest
from nets_support import assert_served_as_in_torch
from support import random_game, run

from oneply.bin import train
from oneply.bin.flags.recipes import parse_with_recipe
from oneply.bin.wiring import player_factory
from oneply.engines.errors import OptionError
from oneply.engines.files.toml_file import read_settings
from oneply.engines.games import GAMES
from oneply.engines.records.record import record_line
from oneply.engines.records.writing import write_record
from oneply.nets.architecture import Architecture
from oneply.nets.encoders import EXTENDS
from oneply.nets.model_file import read_net, shipped_net
from oneply.nets.training import RECIPES
from oneply.nets.training.start import starting_card


def parse(*arguments):
    train.add_arguments(parser := argparse.ArgumentParser())
    return parse_with_recipe(parser, "train", list(map(str, arguments)))


def settings(*arguments):
    return train.settings_of(parse(*arguments))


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
    assert_served_as_in_torch(net := tmp_path / f"{recipe}.onnx", rules)
    with player_factory().open(f"{engine} --model {net}", game) as player:
        assert player.think(ends[0]).move in ends[0].legal_moves
    with pytest.raises(OptionError, match="add --overwrite"):
        train.run(parse("--recipe", recipe, "games"))
    if rules:
        assert "only on 19x19" in run("oneply", "move", "gomoku", "--option", f"Model={net}").stderr


@pytest.mark.parametrize("game", ["chess", "shogi", "othello", "gomoku"])
def test_a_shipped_net_s_recipe_has_its_shape(game):
    shipped = read_net(shipped_net(game)).card
    shares = read_settings(RECIPES / f"{game}-shipped.toml", 1).get("share", [1])
    net = settings("--recipe", f"{game}-shipped", *["source"] * len(shares)).net
    card = starting_card(game, net, None)
    assert card.encoder in (shipped.encoder, EXTENDS.get(shipped.encoder))
    assert Architecture(**card.architecture) == Architecture(**shipped.architecture)


def test_a_recipe_can_set_everything_and_flags_outrank_it(tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text(
        'game = "chess"\nsources = ["a", "b"]\nFrom = "old.onnx"\nplayer = "Tal"\n'
        "[training]\ncore_minutes = 3\nsymmetries = false\nbatch-size = 8\n"
    )
    chosen = settings("--recipe", recipe)
    assert (chosen.sources, chosen.net.parent) == (
        [tmp_path / "a", tmp_path / "b"],
        str(tmp_path / "old.onnx"),
    )
    assert (chosen.filters.player, chosen.budget.core_minutes, chosen.symmetries) == (
        ["Tal"],
        3,
        False,
    )
    chosen = settings("--recipe", recipe, "c", "--player", "So", "--minutes", 1, "--batch-size", 9)
    assert (
        chosen.sources[0].name,
        chosen.filters.player,
        chosen.budget.core_minutes,
        chosen.batch_size,
    ) == (
        "c",
        ["So"],
        None,
        9,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recipe_as_people_type_it(encoding, tmp_path):
    clean = 'game = "tictactoe"\nfrom = "shipped"\nbatch-size = 1000\ndecay = false\nseed = 3'
    typed = (
        'Version = "1"\r\nCommand = "Train"\r\nGAME =\xa0"Tic-Tac-Toe "\r\nfrom = "Shipped"\r\n'
        '[Training]\r\n"Batch size" = 1e3\r\ndecay = "No"\r\nseed = "3"\r\n'
    )
    (recipe := tmp_path / "mine.toml").write_text(clean)
    expected = settings("--recipe", recipe, "games")
    recipe.write_bytes(typed.encode(encoding))
    assert settings("--recipe", recipe, "games") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("blokcs = 3", "blokcs is no setting"),
        ("blocks = 0", "blocks: expected a whole number from 1"),
        ('kind = "rnn"', "kind: expected resnet or"),
        ('decay = "maybe"', "true or false"),
        ("optimizer = 'adam'", "did you mean optimiser"),
        ("seed = 1\n[more]\nSeed = 2", "seed is given twice"),
        ("layers = ['dense:4', 'dense:8']", "layers: expected one value"),
        ("game = chess", "put text in quotes"),
        ("decay = True", "put text in quotes"),
        ("game = \u201cchess\u201d", "use straight quotes"),
        ("learning-rate = 0,01", "with a point"),
        (r'sources = ["games\tal.pgn"]', "sources: put a path with backslashes in single quotes"),
        (r'sources = ["C:\Users"]', "put a path with backslashes in single quotes"),
        ('version = "one"', "not 'one'"),
        ("version = 2", "needs a newer oneply"),
        ("blocks =", "not valid TOML"),
    ],
)
def test_a_wrong_recipe_is_explained(text, cause, tmp_path):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(OptionError, match=cause):
        parse("--recipe", tmp_path / "mine.toml")
