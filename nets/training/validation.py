"""A net's figures on examples that it was not trained on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from oneply.nets.training.batches import fixed_lessons
from oneply.nets.training.losses import Losses, measure
from oneply.nets.training.networks.network import Network
from oneply.nets.training.packing import Table

Figures = dict[str, float]
_BATCH_SIZE = 128
_BINS = 10


class Bin(NamedTuple):
    """Positions that the net gave about the same expected result."""

    forecast: float
    outcome: float
    positions: int


class Validation:
    """Of about `most` examples, drawn from each table by its size."""

    @torch.no_grad()
    def __init__(self, network: Network, tables: Sequence[Table], most: int) -> None:
        share = most / max(1, sum(len(table.rows) for table in tables))
        self._batches = [
            (table.kind.phase, Losses(*(x.cpu() for x in measure(network, lesson))))
            for table in tables
            for lesson in fixed_lessons(
                network.encoder, table, math.ceil(share * len(table.rows)), _BATCH_SIZE
            )
        ]

    def losses(self, phase: int | None = None) -> Losses | None:
        chosen = [losses for its_phase, losses in self._batches if phase in (None, its_phase)]
        return Losses(*map(torch.cat, zip(*chosen, strict=True))) if chosen else None

    def figures(self, phase: int | None = None) -> Figures:
        """Those that the examples cannot supply are left out."""
        if not (losses := self.losses(phase)):
            return {}
        decided = (losses.value_weight > 0) & ((losses.outcome - 0.5).abs() > 1e-3)
        guessed = decided & ((losses.forecast > 0.5) == (losses.outcome > 0.5))
        ratios = {
            "best move": (losses.best_move, losses.has_policy),
            "policy loss": (losses.policy, losses.has_policy),
            "regret": (losses.regret, losses.fully_scored),
            "winner": (guessed, decided),
            "value loss": (losses.value, losses.value_weight),
        }
        figures = {x: round(float(y.sum() / z.sum()), 4) for x, (y, z) in ratios.items() if z.any()}
        return {"positions": len(decided), **figures}

    def calibration(self) -> list[Bin]:
        if not (losses := self.losses()):
            return []
        places = (losses.forecast * _BINS).long().clamp(max=_BINS - 1)
        bins = ((places == place) & (losses.value_weight > 0) for place in range(_BINS))
        return [
            Bin(float(losses.forecast[x].mean()), float(losses.outcome[x].mean()), int(x.sum()))
            for x in bins
            if x.any()
        ]
