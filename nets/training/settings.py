"""What a training run is asked to do. `--help` explains each field, under the flag of its name.

This module needs no torch, so that a command can check its arguments first.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oneply.engines.errors import OptionError
from oneply.engines.evaluator import SHIPPED_NAME
from oneply.engines.extras import require_extra
from oneply.engines.jobs.workers import Workers
from oneply.engines.records.filters import Filters
from oneply.engines.records.selection import Split
from oneply.nets.model_file import shipped_net

USUAL_MOST_MOVES = 14
"""Of a position, for an NNUE, whose cost grows with their number."""
OWN_TEACHER = "self"
"""As a teacher, the net that is being trained, with a short search."""
PATTERN_TEACHER = "patterns"
"""As a teacher, a deeper search on a linear evaluation that the run learns first."""
ENGINE_NET_TEACHER = "nnue:"
"""As a teacher, before a file's name: a short search on another engine's net in that file."""


def require_torch() -> None:
    """Call it before torch is imported."""
    require_extra("train", "training", "torch", "onnx", "onnxscript")
    # Read as torch loads. Threads that spin while they wait make a busy machine far slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@dataclass(frozen=True)
class NetSettings:
    parent: str | None = None
    """The net to continue: a path, or `shipped`."""
    shape: Mapping[str, Any] = field(default_factory=dict)
    """The fields of Architecture that were chosen."""
    encoder: str | None = None
    history: int = 0
    table_bits: int = 16

    def parent_path(self, game: str) -> Path | None:
        if not self.parent:
            return None
        return shipped_net(game) if self.parent == SHIPPED_NAME else Path(self.parent)


@dataclass(frozen=True)
class Hyperparameters:
    learning_rate: float = 0.006
    optimiser: str = "muon"
    weight_decay: float | None = None
    """With Adam this is an L2 penalty."""
    value_loss: str = "cross-entropy"
    regret_weight: float = 3.0
    ranking_weight: float = 0.0
    factorize: bool = False
    freeze: bool = False
    """Whether only the features that a continued net is given are trained."""


@dataclass(frozen=True)
class Budget:
    minutes: float | None = None
    core_minutes: float | None = None
    """Processor time, which outranks `minutes`."""

    @property
    def is_given(self) -> bool:
        return bool(self.minutes or self.core_minutes)

    @property
    def seconds(self) -> float:
        return 60 * (self.core_minutes or self.minutes or 10)


@dataclass(frozen=True, kw_only=True)
class RunSettings:
    """What every way of training shares."""

    game: str
    out: Path
    overwrite: bool = False
    recipe: str | None = None
    """The recipe that the settings came from, if any. It is only recorded."""
    net: NetSettings = field(default_factory=NetSettings)
    hyper: Hyperparameters = field(default_factory=Hyperparameters)
    budget: Budget = field(default_factory=Budget)
    batch_size: int = 128
    seed: int = 0
    device: str = "auto"
    workers: Workers = field(default_factory=Workers)


@dataclass(frozen=True, kw_only=True)
class TrainSettings(RunSettings):
    sources: Sequence[Path]
    share: Sequence[float] = ()
    exclude: Sequence[Path] = ()
    filters: Filters = field(default_factory=Filters)
    split: Split = field(default_factory=Split)
    passes: float | None = None
    patience: int = 2
    symmetries: bool = True
    most_moves: int | None = None
    balance_phases: bool = False
    decay: bool = True
    precision: str = "auto"

    def __post_init__(self) -> None:
        if self.share and len(self.share) != len(self.sources):
            raise OptionError(f"give --share once for each of the {len(self.sources)} sources")


@dataclass(frozen=True)
class SearchSettings:
    """How a net plays itself."""

    simulations: int = 16
    candidates: int = 8
    noise: float = 1.0
    temperature: float = 1.0
    """In the opening, a move is drawn by its visits to the power of 1 / temperature."""
    opening_plies: int = 4
    """Each game starts with up to this many random moves."""
    max_plies: int = 250


@dataclass(frozen=True, kw_only=True)
class RoundSettings(RunSettings):
    """What runs share that make their own games, a round at a time."""

    rules: Mapping[str, object] = field(default_factory=dict)
    games: int = 128
    """A round."""
    window: int = 8
    """The rounds whose games are trained on."""
    reuse: float = 4.0
    """How many examples are trained on for each new one."""
    gate: float = 0.5
    gate_games: int = 40
    baseline: Sequence[str] = ()
    baseline_games: int = 20


@dataclass(frozen=True, kw_only=True)
class SelfPlaySettings(RoundSettings):
    search: SearchSettings = field(default_factory=SearchSettings)
    rounds: int | None = None
    baseline: Sequence[str] = ("random", "alphabeta")


@dataclass(frozen=True, kw_only=True)
class DistillSettings(RoundSettings):
    teacher: str = OWN_TEACHER
    candidates: int = 4
    """For a built-in teacher, the moves of each position that it searches."""
    nodes: int = 8
    """The boards that it judges after each of them, at least."""
    refutation_plies: int = 0
    """How far it follows a mistake of the net's before the game goes on."""
    td_lambda: float = 0.92
    """What the rest of a game counts against a search, in a label."""
    sources: Sequence[Path] = ()
    exclude: Sequence[Path] = ()
    variant: Sequence[Mapping[str, str]] = ()
    """Changes to the rules, one of which is drawn for each job of games from random openings."""
    games: int = 1000
    branch: float = 0.5
    """The share of the games that start from a position of the sources."""
    follow: float = 0.0
    """The share of those that go on with the source's moves, which a built-in teacher trusts."""
    recorded_games: int = 0
    """How many of the sources' games a round learns as they stand."""
    exact_endings: bool = False
    """Whether results that can be proved correct the teacher's scores."""
    late: float = 0.0
    """The share of the branches that start near the end of their game."""
    opening_plies: int = 8
    max_plies: int = 200
    noise: float = 0.02
    most_moves: int = USUAL_MOST_MOVES
    window: int = 40
    reuse: float = 3.0
    cooldown: float = 0.15
    """The last share of the budget, which makes no new games."""
    average_steps: int = 200
    """About how far back the average of the weights reaches."""
    batch_size: int = 512
    gate_rounds: int = 10
    gate_games: int = 200
    baseline_games: int = 100
    openings: Path | None = None
