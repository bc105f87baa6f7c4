"""How training or self-play begins: its outputs, its net, and the plan that it resumes by."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import torch

from oneply.engines.errors import ModelError, OptionError
from oneply.engines.evaluator import SHIPPED_NAME
from oneply.engines.files.checksums import checksum
from oneply.engines.files.outputs import check_apart, check_free, locked_files
from oneply.engines.files.paths import without_folders
from oneply.engines.jobs.resume import FILES
from oneply.engines.reports.page import REPORT_MARK
from oneply.nets.architecture import NNUE_KINDS, USUAL_NNUE, Architecture
from oneply.nets.core.library import feature_sets
from oneply.nets.encoders import EXTENDS, encoders_of, newest_encoder
from oneply.nets.model_file import SHIPPED, Card, read_own_net
from oneply.nets.training.checkpoint import opened_checkpoint
from oneply.nets.training.distributed import ProcessGroup
from oneply.nets.training.export import build_network, continued
from oneply.nets.training.learner import Learner
from oneply.nets.training.run_folder import folder_of, report_of
from oneply.nets.training.settings import NetSettings, RunSettings

# The cards of those nets of version 0.1 that have been replaced. Its checkpoints hold no card.
_SHIPPED_BY_0_1 = Path(__file__).parent / "shipped-0.1.json"
_MAY_CHANGE = {
    *("budget", "passes", "rounds", "patience", "workers", "device", "precision"),
    *("out", "overwrite", "recipe", "baseline", "baseline_games"),
    *("cooldown", "average_steps", "gate_rounds", "openings"),
}
_CHECKED_BY_CONTENT = {"sources", "exclude", "net", "rules", "teacher"}


@contextmanager
def locked_outputs(settings: RunSettings, inputs: Iterable[Path] = ()) -> Iterator[None]:
    """Lock a net and its report. Whether the net may be replaced is the caller's to check."""
    out, report = settings.out, report_of(settings.out)
    if out.resolve().parent == SHIPPED.resolve():
        raise OptionError(f"{out} is among the shipped nets; choose another --out")
    recipe = Path(settings.recipe) if settings.recipe else None
    files = [*inputs, settings.net.parent_path(settings.game), recipe]
    check_apart([out, report], (x for x in files if x and x.is_file()))
    with locked_files(out, report):
        check_free(report, settings.overwrite or folder_of(out).is_dir(), REPORT_MARK)
        yield


def plan_of_run(settings: RunSettings, card: Card) -> dict[str, Any]:
    """What must stay the same for a run to be resumed: every setting not known to be free."""
    plan: dict[str, Any] = {}
    for name in (x.name for x in fields(settings)):
        if name not in _MAY_CHANGE | _CHECKED_BY_CONTENT:
            value: Any = getattr(settings, name)
            plan |= vars(value) if is_dataclass(value) else {name: value}
    # A later release may ship another net, and a checkpoint needs nothing of the old one.
    parent = settings.net.parent or ""
    files = {
        "the starting net": parent if parent in ("", SHIPPED_NAME) else checksum([Path(parent)])
    }
    shape = asdict(Architecture(**card.architecture))
    return plan | shape | {"encoder": card.encoder, FILES: files}


def _without_paths(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _without_paths(value) for name, value in part.items()}
    if isinstance(part, list):
        return list(map(_without_paths, part))
    return without_folders(part) if isinstance(part, str) else part


def _usual_shape(game: str, settings: NetSettings) -> dict[str, Any]:
    """An NNUE, unless the game has no feature set or something chosen is only for planes."""
    kind = settings.shape.get("kind")
    if not kind:
        encoder = settings.encoder or newest_encoder(game, "nnue")
        kind = "nnue" if encoder in feature_sets() and not settings.history else "resnet"
    return {"kind": kind} | (USUAL_NNUE if kind == "nnue" else {})


def starting_card(game: str, settings: NetSettings, parent: Card | None) -> Card:
    """The new net's card. `parent` is that of the net that it continues."""
    shape = dict(settings.shape)
    if settings.encoder not in (None, *encoders_of(game)):
        raise OptionError(f"{game}'s encoders are {', '.join(encoders_of(game))}")
    usual = {} if parent else _usual_shape(game, settings)
    encoder = settings.encoder or newest_encoder(game, (usual | shape).get("kind"))
    encoder += f"+{settings.history}" if settings.history else ""
    if not parent:
        architecture = Architecture(**usual | shape)
        for name in shape.keys() & architecture.unused():
            raise OptionError(f"a {architecture.kind} net has no --{name.replace('_', '-')}")
        return Card(game, encoder, architecture.for_card(), [], [])
    try:
        old = Architecture(**parent.architecture)
    except (TypeError, ValueError):
        raise ModelError(f"the architecture of {settings.parent} needs a newer oneply") from None
    # A plain net has only the heads that it was made with.
    free = {"heads"} if old.kind != "plain" else set()
    if NNUE_KINDS.get(old.kind):
        free |= {x for x in ("channels", "move_width") if shape.get(x, 0) > getattr(old, x)}
    changed = [name for name in shape.keys() - free if shape[name] != getattr(old, name)]
    encoder = encoder if settings.encoder or settings.history else parent.encoder
    changed += ["encoder"] * (parent.encoder not in (encoder, EXTENDS.get(encoder)))
    if changed:
        flags = ", ".join(f"--{name.replace('_', '-')}" for name in sorted(changed))
        raise OptionError(f"a net that is continued keeps its shape; drop {flags}")
    # Version 0.1 wrote a teacher's path on the card.
    provenance = _without_paths(parent.provenance)
    shape = parent.architecture | shape
    return parent._replace(encoder=encoder, architecture=shape, provenance=provenance)


def _as_resumed(settings: RunSettings) -> tuple[NetSettings, Card | None]:
    """A stopped run's net. If it began from a shipped net, also the card that this had then."""
    net = settings.net
    for file in folder_of(settings.out).glob("*.pt"):
        with opened_checkpoint(file) as state:
            learner = state["learner"]
            if "shipped parent" in learner:
                card = json.loads(learner["shipped parent"])
            else:
                card = json.loads(_SHIPPED_BY_0_1.read_bytes()).get(settings.game)
            if net.parent == SHIPPED_NAME and card:
                return net, Card(**card)
            if not (net.parent or "kind" in net.shape or "token_table" in learner["network"]):
                net = replace(net, shape={**net.shape, "kind": "resnet"})  # The default of 0.1.
    return net, None


def new_learner(
    settings: RunSettings, device: torch.device, group: ProcessGroup
) -> tuple[Learner, Card]:
    torch.manual_seed(settings.seed)
    net, earlier = _as_resumed(settings)
    path = None if earlier else net.parent_path(settings.game)
    file = read_own_net(path, settings.game) if path else None
    parent = file.card if file else earlier
    card = starting_card(settings.game, net, parent)
    network = continued(file, card) if file else build_network(card)
    frozen_rows = 0
    if settings.hyper.freeze:
        if not parent or parent.encoder == card.encoder:
            raise OptionError("--freeze needs --from, and an --encoder that adds features")
        frozen_rows = feature_sets()[parent.encoder].sparse
    shipped = parent if net.parent == SHIPPED_NAME else None
    return Learner(network.to(device), settings.hyper, group, frozen_rows, shipped), card
