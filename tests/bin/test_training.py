"""From a teacher to a net that plays, as a user would do it."""

import os
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
import torch
from nets_support import assert_served_as_in_torch
from support import program, run, run_here

import oneply
from oneply.engines.games import GAMES
from oneply.engines.records.reading import read_records
from oneply.nets.card_text import as_pairs
from oneply.nets.model_file import read_net, shipped_net

LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}


def label(folder, *more):
    teacher = f"uci:{program('stockfish')},depth=1"
    return run(
        "oneply", "label", "chess", "--teacher", teacher, "--max-plies", 30, "--out", folder, *more
    )


def shards(folder):
    return {file.name: file.read_bytes() for file in folder.glob("shard*")}


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training") / "labels"
    assert label(folder, "--games", 100, "--workers", 2).returncode == 0
    return folder


def test_every_legal_move_is_scored(labels):
    batches = [
        x
        for record in read_records("chess", [labels], pytest.fail)
        for x in record.labelled_positions()
    ]
    assert len(batches) > 2500
    assert all(set(label.scores) == set(position.legal_moves) for position, label in batches)


def test_labelling_resumes_to_the_same_dataset(labels):
    before = shards(labels)
    (labels / "shard-000001.jsonl.gz").unlink()
    kept = (labels / "shard-000000.jsonl.gz").stat().st_mtime_ns
    assert "has 2 of 2 shards" in label(labels, "--games", 100, "--workers", 1).stdout
    assert shards(labels) == before
    assert (labels / "shard-000000.jsonl.gz").stat().st_mtime_ns == kept
    assert "noise was 0.06 and is now 0.5" in label(labels, "--noise", 0.5).stderr


def test_labelling_a_pgn(tmp_path):
    pgn = tmp_path / "games.pgn"
    pgn.write_text('[Result "1-0"]\n\n1. e4 e5 2. Nf3 1-0\n\n[Result "*"]\n\n1. e5 *\n')
    done = label(tmp_path / "labels", pgn, "--sample", 1, "--play-on", 0, "--workers", 1)
    assert "Labelled 3 positions" in done.stdout and "games.pgn:5: move 1." in done.stderr


def test_a_position_that_was_set_up_is_labelled_as_it_stands(tmp_path):
    (epd := tmp_path / "endings.epd").write_text(
        "".join(f"8/8/8/4k3/8/8/{'R7' if n % 2 else '7R'}/{n}K{7 - n} w - -\n" for n in range(1, 7))
    )
    label(tmp_path / "labels", epd, "--max-plies", 2, "--workers", 1)
    records = read_records("chess", [tmp_path / "labels"], pytest.fail)
    assert [record.labels[0].ply for record in records] == [0] * 6


def test_a_tiny_net_learns_and_plays(labels, tmp_path):
    net = tmp_path / "tiny net.onnx"
    size = ["--blocks", 1, "--channels", 8, "--move-width", 16, "--batch-size", 32]
    run_here(
        "oneply",
        "train",
        "chess",
        labels,
        "--out",
        net,
        "--passes",
        3,
        "--workers",
        1,
        *size,
    )
    assert {file.name for file in tmp_path.iterdir()} == {net.name, net.name + ".html"}
    assert_served_as_in_torch(net)
    assert (
        str(labels.parent).encode() not in net.read_bytes()
        and b"network.py" not in net.read_bytes()
    )
    report = net.with_name(net.name + ".html").read_text("utf-8")
    for part in 'alt="Loss"', 'alt="Accuracy"', 'alt="Value calibration"', "<td>middlegame</td>":
        assert part in report
    assert "http" not in report and "<script" not in report
    assert "labelled by Stockfish" in run("oneply", "info", net).stdout

    engine = oneply.load("chess", model=net, picker="policy", temperature=0)
    unseen = tmp_path / "unseen"
    label(unseen, "--games", 1, "--seed", 1, "--workers", 1)
    ours, rng = [], []
    for record in list(read_records("chess", [unseen], pytest.fail))[:15]:
        for position, (_, _, scores, *_) in record.labelled_positions():
            worth = {x: position.game.scale.chances(scores[x]).expected for x in scores}
            ours.append(max(worth.values()) - worth[engine.choose(position).move])
            rng.append(max(worth.values()) - np.mean(list(worth.values())))
    assert np.mean(ours) < 0.6 * np.mean(rng)


def heed_ctrl_c():
    """A test run in the background would hand down an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_a_stopped_run_resumes_and_a_shipped_net_can_be_continued(tmp_path):
    games, net = tmp_path / "games.txt", tmp_path / "me.onnx"
    games.write_text("f5d6c3d3c4f4 40-24\nf5f6e6f4e3 20-44\nf5f4e3f6d3 32-32\n")
    train = ["train", "othello", games, "--from", "shipped", "--out", net, "--workers", "1"]
    train += ["--patience", "0"]
    with subprocess.Popen(
        [program("oneply"), *train], stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as process:
        seen = b""
        while b"examples" not in seen:
            seen += process.stderr.read1() or pytest.fail(seen.decode())
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130 and not net.exists()
    (checkpoint,) = tmp_path.glob("me.onnx.run/*.pt")
    steps = torch.load(checkpoint)["progress"]["steps"]
    run_here("oneply", *train, "--passes", 1)
    *earlier, latest = read_net(net).card.provenance
    assert latest["examples seen"] == steps * 128 > 0
    assert earlier == read_net(shipped_net("othello")).card.provenance


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_nets_seed_training(game):
    assert_served_as_in_torch(shipped_net(game))


@pytest.mark.long
def test_two_processes_under_torchrun(labels, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = ["--nproc-per-node", 2, "--master-addr", "127.0.0.1", "--master-port", port]
    size = ["--blocks", 1, "--channels", 8, "--batch-size", 16, "--passes", 0.2, "--workers", 1]
    train = ["-m", "oneply", "train", labels, "--out", "two.onnx", *size]
    done = run("torchrun", *launch, *train, cwd=tmp_path, env=os.environ | LOOPBACK)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Wrote two.onnx") == 1
    (account,) = read_net(tmp_path / "two.onnx", "chess").card.provenance
    assert account["batch size"] == 32 and account["examples seen"] > 32


@pytest.mark.skipif(sys.platform != "linux", reason="it reads GNU OpenMP's report")
def test_waiting_threads_do_not_spin(tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_WAIT_POLICY", raising=False)
    monkeypatch.setenv("OMP_DISPLAY_ENV", "verbose")
    script = "from oneply.bin import train; train.require_torch(); import torch"
    done = run(sys.executable, "-c", script, cwd=tmp_path)
    assert "GOMP_SPINCOUNT = '0'" in done.stderr


def test_a_card_is_shown_without_pythons_brackets():
    fields = {"filters": {"players": ("Tal", "So"), "min_rating": 2000}, "shape": [8, 8]}
    assert as_pairs(fields) == "filters (players Tal / So, min_rating 2000), shape 8 / 8"
