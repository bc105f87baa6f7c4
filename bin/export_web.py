"""Write a folder that any static host can serve, where the net runs in the visitor's browser.

It needs Node.js, and installs a few pinned npm packages into the cache folder on first use.

example: oneply export-web shogi --out site
example: oneply export-web shogi --model shogi-mini.onnx --bits 8 --out site
"""

import argparse
import gzip
import json
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from oneply.bin.extras import missing_extra
from oneply.bin.wiring import build_engine
from oneply.engines.atomic import write_atomically
from oneply.engines.errors import OptionError
from oneply.engines.levels import levels_of
from oneply.engines.paths import legible
from oneply.engines.records import dataset
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import net_file, read_net
from oneply.protocols.web.messages import SHIPPED
from oneply.protocols.web.scenes import SCENES
from oneply.protocols.web.static_site import build_site, can_export
from oneply.protocols.web.views import describe_game

_FORMAT = "oneply-site"
_NOT_DOWNLOADED = ("main.js.map", "LICENSES.txt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", choices=[game for game in SCENES if can_export(game)])
    add("--model", default="", metavar="NET", help="a net file (default: the shipped net)")
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier export")
    add("--bits", type=int, choices=(8, 32), default=32, help="of each weight (default 32)")


def _check_folder(out: Path, names: set[str]) -> None:
    if out.exists() and any(file.name in names for file in out.iterdir()):
        try:
            is_ours = json.loads((out / "site.json").read_bytes())["format"] == _FORMAT
        except (OSError, ValueError, LookupError, TypeError):
            is_ours = False
        if not is_ours:
            raise OptionError(f"{out} has files that the page would replace; choose another --out")


def _about(args: argparse.Namespace, encoder_name: str) -> dict[str, object]:
    engine = build_engine(args.game, {"Model": args.model})
    encoder = find_encoder(encoder_name)
    start = engine.game.with_rules(encoder.needed_rules).position()
    game = describe_game(args.game)
    game["nets"] = [legible(Path(args.model).name) or SHIPPED]
    for setting in game["settings"]:
        if needed := encoder.needed_rules.get(setting["name"]):
            setting |= {"choices": [needed], "default": needed}
    return {
        "format": _FORMAT,
        "version": 1,
        "game": game,
        "encoder": encoder_name,
        "moveFeatures": encoder.inputs(encoder.batch([start])).move_features.shape[1],
        "squaresAMove": encoder.squares_a_move,
        "onlyPicker": engine.evaluator.only_picker,
        "levels": [level._asdict() for level in levels_of(engine.game)],
        "temperature": engine.option("Temperature"),
        "variedPlies": engine.game.varied_plies,
        "shortlist": engine.game.value_shortlist,
        "valueWeight": engine.game.value_weight,
        "recordHeader": {"format": dataset.FORMAT, "version": dataset.VERSION},
    }


def run(args: argparse.Namespace) -> None:
    if not find_spec("onnx"):
        raise missing_extra("web", "the export needs onnx")
    from oneply.nets.web_model import with_eight_bit_weights, without_card

    net = read_net(net_file(args.game, args.model), args.game)
    if "+" in net.card.encoder:
        raise OptionError("the page cannot run a net that was trained with --history")
    about = _about(args, net.card.encoder)
    files = build_site(args.game, about, user_cache_path("oneply", appauthor=False))
    files["net.bin"] = (with_eight_bit_weights if args.bits == 8 else without_card)(net.onnx)
    _check_folder(args.out, set(files))
    # First the file that marks the folder as ours, and last the one that a visitor asks for.
    for name in sorted(files, key=lambda name: (name == "index.html", name != "site.json")):
        write_atomically(args.out / name, files[name])
    sent = [content for name, content in files.items() if name not in _NOT_DOWNLOADED]
    plain, packed = sum(map(len, sent)), sum(len(gzip.compress(x, 4)) for x in sent)
    print(f"Wrote {args.out}. A visitor downloads {plain / 1e6:.1f} MB,", end=" ")
    print(f"or {packed / 1e6:.1f} MB from a host that compresses;", end=" ")
    print(f"the net is {len(files['net.bin']) / 1e6:.2f} MB.")
    print("To try it, run `python -m http.server --bind 127.0.0.1` in that folder.")
