"""Play in your browser. Finished games are saved for `oneply train GAME --my-games`.

example: oneply play shogi
example: oneply play --model me.onnx
"""

import argparse
import errno
import socket
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import uvicorn

from oneply.bin.arguments import within
from oneply.bin.data_folder import games_folder
from oneply.bin.net_list import list_nets
from oneply.bin.wiring import build_engine
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.nets.model_file import read_net
from oneply.protocols.web.app import build_app
from oneply.protocols.web.scenes import SCENES
from oneply.protocols.web.service import Club, Service

# Always the same one if it is free: a browser keeps games in progress by the server's address.
_USUAL_PORTS = range(8413, 8433)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", choices=list(SCENES), help="the game to open with")
    add("--model", type=Path, action="append", default=[], metavar="NET", help="offer this net too")
    add("--port", type=within(int, 0, 65535), help=f"(default {_USUAL_PORTS[0]}; 0 is any)")
    add("--no-browser", action="store_true", help="only print the address")
    add("--host", default="127.0.0.1", help="the address to listen on; there is no login")
    add("--allow-host", action="append", default=[], metavar="NAME", help="a name to answer to")


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise OptionError(f"cannot listen on {host}: {error.strerror}") from None
    raise OptionError(f"port {candidate} is in use; choose another with --port")


def run(args: argparse.Namespace) -> None:
    games = [read_net(path, args.game).card.game for path in args.model]
    if game := args.game or next(iter(games), ""):
        GAMES[game]().position()
    club = Club(
        partial(list_nets, args.model),
        lambda name, path: build_engine(name, {"Model": path}),
        games_folder,
    )
    app = build_app(Service(club), [args.host, *args.allow_host])
    with _listen(args.host, args.port) as listener:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(args.host, args.host)
        place = f"[{host}]" if ":" in host else host
        address = f"http://{place}:{listener.getsockname()[1]}/{'#' * bool(game)}{game}"
        print(f"The board is at {address}\nCtrl-C stops it.", flush=True)
        if not args.no_browser:
            # A text browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
