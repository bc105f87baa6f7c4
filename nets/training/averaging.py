"""The mean of the weights of NNUEs from one lineage.

Each has learned some noise from its latest labels, and in the mean that partly cancels.
"""

from collections.abc import Sequence
from pathlib import Path

import torch

from oneply.engines.errors import OptionError
from oneply.engines.files.outputs import check_apart, check_free, locked_files
from oneply.nets.model_file import read_own_net, stored_tensors
from oneply.nets.training.data.seen_games import run_without_games
from oneply.nets.training.export import Exporter, import_net

# The cosine between two nets' first layers. It is near 0 if they began from different weights.
_LEAST_LIKENESS = 0.3


def _write_mean(sources: Sequence[Path], out: Path) -> None:
    nets = list(map(read_own_net, sources))
    networks = list(map(import_net, nets))
    mean, card = networks[-1], nets[-1].card
    states = [network.state_dict() for network in networks]
    for source, net, network, state in zip(sources, nets, networks, states, strict=True):
        if not network.is_nnue:
            raise OptionError(f"{source} is not an NNUE, and only those can be averaged")
        if (net.card.encoder, network.architecture) != (card.encoder, mean.architecture):
            raise OptionError(f"{source} and {sources[-1]} differ in their encoder or shape")
        own, last = (x["narrow.weight"].flatten() for x in (state, states[-1]))
        if torch.cosine_similarity(own, last, dim=0) < _LEAST_LIKENESS:
            raise OptionError(
                f"{source} and {sources[-1]} have too little in common; average a net with the one"
                " that it continues, or with an earlier net of its own run"
            )
    runs = [run for net in nets for run in net.card.provenance]
    rules = [rule for net in nets for rule in net.card.rules]
    runs, rules = ([x for at, x in enumerate(all_) if x not in all_[:at]] for all_ in (runs, rules))
    card = card._replace(
        rules=rules, provenance=[*runs, run_without_games({"mean of nets": len(nets)})]
    )
    weights = {name: torch.stack([x[name] for x in states]).mean(0) for name in states[-1]}
    bits = 8 if "token_table.int8" in stored_tensors(nets[-1]) else 16
    Exporter(mean, bits).write(card, out, weights)


def average(sources: Sequence[Path], out: Path, overwrite: bool = False) -> None:
    """The result is stored as the last of them is."""
    check_apart([out], sources)
    with locked_files(out):
        check_free(out, overwrite)
        _write_mean(sources, out)
