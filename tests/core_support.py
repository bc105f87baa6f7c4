"""What the tests of the core share. It needs no torch, so that they can run under ASan."""

import numpy as np
from support import random_game

from oneply.engines.games import GAMES
from oneply.nets.core.library import feature_sets
from oneply.nets.model_file import Card, NetFile
from oneply.nets.packing import PACKERS
from oneply.nets.protobuf import field

ODD = {
    "chess": [
        ("r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1", {}),
        ("r3k2r/8/8/8/3Pp3/8/1p6/R3K2R b KQkq d3 0 1", {}),
        ("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", {"UCI_Chess960": True}),
        ("knqqqqqq/nnqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - - 0 1", {}),
    ],
    "shogi": [
        ("4k4/9/4P4/9/9/9/9/9/9 b G 1", {}),
        ("9/9/9/9/9/9/4p4/9/4K4 b 2r2b4g4s4n4l17p 1", {}),
        ("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", {}),
    ],
    "othello": [("OX" + "-" * 54 + "OX------ X", {})],
    "gomoku": [
        ("XXXX1/OOOO1/5/5/5 X", {}),
        ("/".join(["X1O1" * 5 + "X1", "22"] * 11) + " X", {"Rule": "renju"}),
    ],
}


def sample(game, games, every, rules=None):
    """Unless rules are given, the odd positions come first."""
    odd = [] if rules else [GAMES[game](its_rules).position(text) for text, its_rules in ODD[game]]
    lines = (list(random_game(GAMES[game](rules), seed, 240)) for seed in range(games))
    return odd + [x for line in lines for x in line[::every] if x.legal_moves]


def active_features(indices, counts, offsets, rows):
    """For each row, its sparse features in order."""
    indices, counts, lists = indices.tolist(), counts.astype(int).tolist(), []
    for own, shared in rows.tolist():
        active = indices[offsets[shared] : offsets[shared + 1]]
        for entry in range(offsets[own], offsets[own + 1]):
            active += [indices[entry]] * counts[entry]
            for _ in range(-counts[entry]):
                active.remove(indices[entry])
        lists.append(sorted(active))
    return lists


def random_net(name):
    """An NNUE of 6 channels and one block of 10."""
    _, sparse, dense, move_sparse, move_dense = feature_sets()[name]
    sizes = {"token_table": 6 * sparse, "move_table": 5 * move_sparse}
    layers = {"stem": (dense, 10), "narrow": (3, 10), "tower.0": (10, 10), "gates.0": (10, 10)}
    layers |= {"value_output": (10, 2), "direct_output": (dense, 2), "move_board": (10, 5)}
    layers |= {"move_features": (move_dense, 5), "move_context": (10, 5), "move_output": (5, 1)}
    for layer, (inputs, outputs) in layers.items():
        sizes[f"{layer}.weight"] = inputs * outputs
    sizes |= {
        f"{x}.bias": layers[x][1]
        for x in ("narrow", "tower.0", "gates.0", "value_output", "move_board")
    }
    rng, graph = np.random.default_rng(0), b""
    for tensor, size in sizes.items():
        weights = (rng.random(size) / 5 - 0.1).astype("f2" if "table" in tensor else "f4")
        graph += field(5, field(8, tensor.encode()) + field(9, weights.tobytes())) if size else b""
    shape = {"kind": "nnue", "channels": 6, "move_width": 10, "blocks": 1}
    return NetFile(Card(name.partition("-")[0], name, shape, [], []), bytearray(field(7, graph)))


def named(position, moves):
    """The names of a table's moves. It fails for a move that is not legal."""
    legal = np.frombuffer(PACKERS[position.game.name].moves(position), np.uint16).reshape(-1, 3)
    names = dict(zip(map(tuple, legal.tolist()), position.legal_moves, strict=True))
    return [names[tuple(move)] for move in moves["move"].tolist()]
