"""Rows of a table that share what they learn."""

import copy
import math

import pytest
import torch
from support import run_here

from oneply.engines.errors import ModelError, OptionError
from oneply.nets.core.library import Family, feature_sets
from oneply.nets.model_file import read_net
from oneply.nets.training.factorizer import FactorizedAdamW

SHAPE = 2, 3, 3, 3
SMALL = "--games 2 --max-plies 6 --channels 8 --move-width 8 --blocks 1 --gate-games 2 --gate 0"


def optimiser_of(table):
    """The first row is in no family."""
    optimiser = FactorizedAdamW(table, [Family(1, SHAPE)], 1e-6, 0)
    optimiser.param_groups[0]["lr"] = 0.1
    return optimiser


def test_a_row_moves_by_how_many_digits_it_shares_with_the_one_that_was_met():
    table = torch.zeros(1 + math.prod(SHAPE), 1)
    # Far below Adam's epsilon, so that these rows count as met and yet learn nothing themselves.
    table.grad = torch.full_like(table, 1e-14)
    table.grad[1], table.grad[2] = -1, 0
    optimiser_of(table).step()
    assert table[2] == 0, "a row that was never met takes no room in a file"
    table = table.round(decimals=5)
    rows = table[1:].view(SHAPE)
    assert rows[0, 0, 0, 0] > rows[0, 0, 0, 2] > rows[0, 0, 1, 1] > rows[0, 1, 1, 1] == 0
    assert rows[0, 0, 0, 2] == rows[0, 2, 0, 0]
    assert not rows[1].any() and not table[0].any()


def test_a_trained_table_is_kept_and_a_resumed_run_repeats_itself():
    torch.manual_seed(0)
    table, *gradients = torch.randn(5, 1 + math.prod(SHAPE), 4)
    before, optimiser = table.clone(), optimiser_of(table)
    table.grad = torch.zeros_like(table)
    optimiser.step()
    assert table.equal(before)
    for table.grad in gradients[:2]:
        optimiser.step()
    resumed = optimiser_of(other := table.clone())
    resumed.load_state_dict(copy.deepcopy(optimiser.state_dict()))
    for table.grad in gradients[2:]:
        other.grad = table.grad
        optimiser.step(), resumed.step()
    assert other.equal(table)


@pytest.mark.parametrize("name", ["chess-nnue-2", "shogi-nnue-2"])
@pytest.mark.parametrize("of_moves", [False, True])
def test_families_follow_one_another_within_their_table(name, of_moves):
    features = feature_sets()[name]
    families = features.families(of_moves)
    ends = [start + math.prod(radices) for start, radices in families]
    assert [x.start for x in families[1:]] == ends[:-1]
    assert ends[-1] <= (features.move_sparse if of_moves else features.sparse)
    assert {x.radices[0] for x in families} <= {1, 2}


def distill(folder, flags):
    command = f"distill {flags} {SMALL} --workers 1 --out net.onnx".split()
    return run_here("oneply", *command, cwd=folder).stdout


def test_a_factorized_run_resumes(tmp_path):
    flags = "chess --factorize --cooldown 0 --core-minutes"
    rounds = distill(tmp_path, f"{flags} 0.001").count("Round ")
    spent = read_net(tmp_path / "net.onnx").card.provenance[0]["core minutes"]
    assert distill(tmp_path, f"{flags} {spent + 0.06}").startswith(f"Round {rounds + 1}:")


def test_a_checkpoint_from_before_the_flag_refuses_it(tmp_path):
    distill(tmp_path, "chess --core-minutes 0.001")
    state = torch.load(file := tmp_path / "net.onnx.run" / "distillation.pt")
    del state["plan"]["factorize"]
    torch.save(state, file)
    with pytest.raises(ModelError, match="begun without --factorize"):
        distill(tmp_path, "chess --factorize --core-minutes 0.01")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("othello", "chess-nnue-2 or shogi-nnue-2"), ("chess --optimiser adam", "cannot be used")],
)
def test_the_flag_is_never_ignored(tmp_path, flags, cause):
    with pytest.raises(OptionError, match=cause):
        distill(tmp_path, f"{flags} --factorize")
