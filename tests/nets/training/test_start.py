"""The net that a run starts from."""

import pytest
import torch
from support import ROOT, run_here
from torch.nn.functional import pad

from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.nets.encoders import EXTENDS
from oneply.nets.model_file import read_net
from oneply.nets.runtime import load_evaluator
from oneply.nets.training.export import Exporter, continued, import_net
from oneply.nets.training.settings import NetSettings
from oneply.nets.training.start import starting_card

FOLDER = ROOT / "tests" / "stored" / "goldens-1"
# Not crowded, since the older feature sets drop the last features of a crowded board.
POSITIONS = {
    "chess": ["r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1", "8/4k3/8/4K3/4P3/8/8/8 b - -"],
    "shogi": ["4kg3/9/2n1P4/9/9/1b7/9/4S4/L3K4 b GRp 1"],
    "othello": [None, "OXXO" + "-XO" * 20 + " X"],
}


@pytest.mark.parametrize(("newer", "older"), EXTENDS.items())
def test_a_net_that_is_given_more_features_and_width_starts_with_the_same_answers(
    tmp_path, newer, older
):
    game = newer.partition("-")[0]
    parent = read_net(old := FOLDER / f"{game}-tokens-gated.onnx")
    wider = {x: parent.card.architecture[x] + 6 for x in ("channels", "move_width")}
    card = starting_card(game, NetSettings(str(old), wider, newer), parent.card)
    assert (parent.card.encoder, card.encoder) == (older, newer)
    Exporter(continued(parent, card)).write(card, new := tmp_path / "net.onnx")
    positions = [GAMES[game]().position(text) for text in POSITIONS[game]]
    before, after = (load_evaluator(game, str(x)).evaluate(positions) for x in (old, new))
    for one, other in zip(before, after, strict=True):
        assert [*one.log_policy, *one.chances] == pytest.approx(
            [*other.log_policy, *other.chances], abs=1e-3
        )
    with pytest.raises(OptionError, match="drop --encoder"):
        starting_card(game, NetSettings(str(new), encoder=older), card)
    with pytest.raises(OptionError, match="drop --channels, --move-width"):
        starting_card(game, NetSettings(str(new), parent.card.architecture), card)


def test_a_frozen_run_changes_only_the_rows_that_it_adds(tmp_path):
    old = FOLDER / "chess-tokens-gated.onnx"
    run_here("oneply", "openings", "chess", "--pieces", "KRk", "--out", "e.pgn", cwd=tmp_path)
    small = "--games 4 --gate 0 --gate-games 2 --core-minutes 0.02 --table-bits 16 --workers 1"
    frozen = "--teacher random --exact-endings --branch 1 --freeze"
    distill = "distill", "chess", "e.pgn", *small.split(), *frozen.split(), "--from", old
    with pytest.raises(OptionError, match="an --encoder that adds features"):
        run_here("oneply", *distill, "--encoder", "chess-tokens-1", "--out", "a.onnx", cwd=tmp_path)
    run_here("oneply", *distill, "--encoder", "chess-nnue-2", "--out", "b.onnx", cwd=tmp_path)
    before, after = (import_net(read_net(x)).state_dict() for x in (old, tmp_path / "b.onnx"))
    rows = len(before["token_table"])
    assert after["token_table"][rows:].any()
    after["token_table"] = after["token_table"][:rows]
    # The other new features must still have no weight.
    assert not after.pop("move_table").any()
    for name in "stem.weight", "direct_output.weight", "move_features.weight":
        before[name] = pad(before[name], (0, after[name].shape[1] - before[name].shape[1]))
    torch.testing.assert_close(before, after, rtol=0, atol=0)
