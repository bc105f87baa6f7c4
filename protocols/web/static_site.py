"""The static page: the board, with the rules and the net bundled to run in the browser."""

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from oneply import __version__
from oneply.engines.errors import MissingDependencyError

_HERE = Path(__file__).parent
_MANIFESTS = ("package.json", "package-lock.json")
_RUNTIME = "ort-wasm-simd-threaded.wasm"
_NOTICE = f"""\
This page was made by oneply {__version__}, free software under the GNU GPL, version 3 or later:
https://www.gnu.org/licenses/gpl-3.0.html
Its source is in main.js.map. The chess pieces, where it has them, come from python-chess and were
drawn by Colin M.L. Burnett (GFDL, BSD and GPL). It includes these packages:
"""


def can_export(game: str) -> bool:
    return (_HERE / "standalone" / "games" / f"{game}.js").is_file()


def _run(program: str, *arguments: str | Path, folder: Path) -> bytes:
    if not (found := shutil.which(program)):
        raise MissingDependencyError(f"the export needs Node.js 20 or later; {program} is missing")
    done = subprocess.run(
        [found, *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode:
        cause = (done.stderr or done.stdout).decode(errors="replace").strip()[-1500:]
        raise MissingDependencyError(f"`{program} {arguments[0]}` failed:\n{cause}")
    return done.stdout


def _packages(cache: Path) -> Path:
    """A folder with the pinned packages. It gets its name only once they are all there."""
    digest = hashlib.sha256((_HERE / "package-lock.json").read_bytes()).hexdigest()
    folder = cache / f"npm-{digest[:16]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (work := Path(scratch) / "npm").mkdir()
            for name in _MANIFESTS:
                shutil.copy(_HERE / name, work)
            _run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", folder=work)
            if not folder.exists():
                work.rename(folder)
    return folder


def _licences(packages: Path, sources: list[str]) -> str:
    found = (re.search("node_modules/(.*node_modules/)?(@[^/]+/)?[^/]+", x) for x in sources)
    folders = {packages / package[0] for package in found if package}
    parts = [_NOTICE]
    for folder in sorted(folders):
        about = json.loads((folder / "package.json").read_bytes())
        texts = [file.read_text(encoding="utf-8") for file in folder.glob("LICENSE*")]
        parts += [f"== {about['name']} {about['version']} ({about['license']})", *texts]
    return "\n\n".join(parts) + "\n"


def build_site(game: str, about: Mapping[str, object], cache: Path) -> dict[str, bytes]:
    """Every file of the page but the net, by name. `about` is what the page is told of both."""
    packages = _packages(cache)
    # Beside the packages, so that the bundler finds them and no path of ours gets into the map.
    with tempfile.TemporaryDirectory(dir=packages) as scratch:
        work = Path(scratch)
        for folder in "page", "standalone":
            shutil.copytree(_HERE / folder, work / folder)
        (work / "entry.js").write_text(
            f'import {{ rules }} from "./standalone/games/{game}.js";\n'
            f'import {{ encoders }} from "./standalone/encoders/{game}.js";\n'
            'import { launch } from "./standalone/launch.js";\n'
            "launch(rules, encoders);\n",
            encoding="utf-8",
        )
        sources = json.loads(_run("node", "standalone/bundle.js", folder=work))
        files = {name: (work / name).read_bytes() for name in ("main.js", "main.js.map")}
    return files | {
        **{name: (_HERE / "page" / name).read_bytes() for name in ("index.html", "style.css")},
        _RUNTIME: (packages / "node_modules" / "onnxruntime-web" / "dist" / _RUNTIME).read_bytes(),
        "site.json": json.dumps(about).encode(),
        "LICENSES.txt": _licences(packages, sources).encode(),
    }
