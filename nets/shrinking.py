"""Makes an NNUE's file smaller without changing its shape, by rounding its weights and compressing.

Nearly all of the file is its tables, and most of their rows are seldom used. The error that a row
adds to play is the square of its rounding step times how often it is used, so for a given size the
best step is inversely proportional to the root of that count.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

from oneply.engines.errors import OptionError
from oneply.engines.files.atomic import write_atomically
from oneply.engines.files.outputs import check_apart, check_free, locked_files
from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.reports.progress import progress_bar
from oneply.nets.architecture import NNUE_KINDS
from oneply.nets.encoder import Array, NnueInputs
from oneply.nets.encoders import find_encoder
from oneply.nets.gzipped import packed
from oneply.nets.model_file import NetFile, read_own_net, with_card
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.quantisation import LEAST_WEIGHTS, quantised
from oneply.nets.training.data.seen_games import run_without_games, without_filters
from oneply.nets.weight_tensors import nnue_model, put_tensors, read_weights

_MOST_PLIES = 300
# The powers of two between which the coarseness is sought, and the halvings of that range.
_FINEST, _COARSEST, _HALVINGS = -10.0, 20.0, 12


def _own_game(net: NetFile, evaluator: NnueEvaluator, rng: random.Random) -> Iterator[Position]:
    position = GAMES[net.card.game](rng.choice(net.card.rules or [{}])).position()
    while not position.outcome and position.ply < _MOST_PLIES:
        yield position
        shares = np.exp(evaluator.evaluate([position])[0].log_policy).tolist()
        position = position.play(rng.choices(position.legal_moves, shares)[0])


def _uses(net: NetFile, games: int, seed: int) -> dict[str, Array]:
    """For each table, how often each row is used in the net's own play."""
    evaluator, encoder, rng = (
        NnueEvaluator(net),
        find_encoder(net.card.encoder),
        random.Random(seed),
    )
    uses = {name: np.zeros(1 << 16) for name in ("token_table", "move_table")}
    for _ in progress_bar(range(games), unit="game", leave=False):
        inputs = encoder.inputs(encoder.batch(list(_own_game(net, evaluator, rng))))
        assert isinstance(inputs, NnueInputs)
        # A row that siblings share is listed once, which suits, since it hardly sways the choice.
        for total, rows in zip(uses.values(), (inputs.indices, inputs.move_indices), strict=True):
            total += np.bincount(rows, minlength=len(total))
    return uses


def _rounded(name: str, weights: Array, uses: Array | None, coarseness: float) -> dict[str, Array]:
    if uses is None:
        return quantised(name, weights) if weights.size >= LEAST_WEIGHTS else {name: weights}
    return quantised(name, weights, coarseness / np.sqrt(uses[: len(weights), None] + 1))


def _file_maker(net: NetFile, uses: Mapping[str, Array]) -> Callable[[float], bytes]:
    model, weights = nnue_model(), read_weights(net)

    def make(coarseness: float) -> bytes:
        for name, weight in weights.items():
            put_tensors(model, _rounded(name, weight, uses.get(name), coarseness))
        return packed(with_card(net.card, model.SerializeToString()))

    return make


def shrink(
    source: Path, out: Path, megabytes: float, games: int, seed: int = 0, overwrite: bool = False
) -> int:
    """Writes the most exact copy that fits, and gives its size in bytes."""
    net = read_own_net(source)
    if net.card.architecture.get("kind") not in NNUE_KINDS:
        raise OptionError(f"{source} is not an NNUE, and only those can be shrunk")
    check_apart([out], [source])
    with locked_files(out):
        check_free(out, overwrite)
        step = run_without_games({"shrunk to megabytes": megabytes, "games": games})
        # Filters do not compress, and those of a long run would take an eighth of a megabyte.
        card = net.card._replace(
            provenance=[without_filters(x) for x in (*net.card.provenance, step)]
        )
        make = _file_maker(net._replace(card=card), _uses(net, games, seed))
        fine, coarse, best = _FINEST, _COARSEST, make(2**_COARSEST)
        if len(best) > 1e6 * megabytes:
            raise OptionError(f"the net needs {len(best) / 1e6:.2f} MB even with empty tables")
        for _ in range(_HALVINGS):
            content = make(2 ** (middle := (fine + coarse) / 2))
            if len(content) <= 1e6 * megabytes:
                coarse, best = middle, content
            else:
                fine = middle
        write_atomically(out, best)
    return len(best)
