import random
import sys

import pytest
from support import run

from oneply.engines.errors import ModelError
from oneply.nets.model_file import SHIPPED, read_net, shipped_net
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
        (NET.replace(b"nnue-2", b"nnue-9"), "nnue-9, needs a newer oneply"),
        (NET.replace(b'"game": "othello"', b'"game": "reversi"'), "for reversi, not othello"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_in_plain_words(content, cause, tmp_path):
    (tmp_path / "net").write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        load_evaluator("othello", str(tmp_path / "net"))


def test_any_damage_is_a_model_error_or_harmless(tmp_path):
    rng, refused = random.Random(1), 0
    for _ in range(200):
        at = rng.choice([rng.randrange(60), len(NET) - 1 - rng.randrange(900)])
        (tmp_path / "net").write_bytes(flipped(NET, at))
        try:
            read_net(tmp_path / "net")
        except ModelError:
            refused += 1
    assert refused > 20


def test_a_folder_is_no_net(tmp_path):
    with pytest.raises(ModelError, match="not a file"):
        read_net(tmp_path)


def test_every_game_of_a_protocol_plays_without_onnxruntime():
    script = """import sys, oneply
sys.modules["onnxruntime"] = None
print(*(oneply.load(game).choose().nodes > 1 for game in ("chess", "shogi", "othello", "gomoku")))
"""
    assert run(sys.executable, "-c", script).stdout.split() == ["True"] * 4


def test_the_shipped_nets_are_small():
    sizes = [net.stat().st_size for net in SHIPPED.glob("*.onnx*")]
    assert max(sizes) <= 5e6 and sum(sizes) <= 28e6
    assert (SHIPPED / "shogi-small.onnx.gz").stat().st_size <= 1e6
