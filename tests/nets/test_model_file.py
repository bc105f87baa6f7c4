import random

import pytest

from oneply.engines.errors import ModelError
from oneply.engines.games import GAMES
from oneply.nets.model_file import read_net, shipped_net
from oneply.nets.runtime import load_evaluator

NET = shipped_net("othello").read_bytes()


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 4]) + content[at + 1 :]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a oneply net"),
        (b"\x80\x04\x95 a pickle", "not a oneply net"),
        (NET[: len(NET) // 2], "damaged"),
        (flipped(NET, len(NET) // 2), "checksum"),
        (NET.replace(b'{"version": 1', b'{"version": 2'), "format 2, which needs a newer oneply"),
        (NET.replace(b"tokens-1", b"tokens-9"), "tokens-9, needs a newer oneply"),
        (NET.replace(b'"game": "othello"', b'"game": "reversi"'), "for reversi, not othello"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_in_plain_words(content, cause, tmp_path):
    (tmp_path / "net").write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        load_evaluator("othello", str(tmp_path / "net"))


def test_any_damage_is_a_model_error_or_harmless(tmp_path):
    chance, refused = random.Random(1), 0
    for _ in range(200):
        at = chance.choice([chance.randrange(60), len(NET) - 1 - chance.randrange(900)])
        (tmp_path / "net").write_bytes(flipped(NET, at))
        try:
            read_net(tmp_path / "net")
        except ModelError:
            refused += 1
    assert refused > 20


def test_a_folder_is_no_net(tmp_path):
    with pytest.raises(ModelError, match="not a file"):
        read_net(tmp_path)


def test_the_shipped_nets_are_small():
    sizes = [shipped_net(game).stat().st_size for game in GAMES]
    assert max(sizes) <= 5e6 and sum(sizes) <= 20e6
