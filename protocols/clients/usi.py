"""A USI engine as a Player."""

from oneply.engines.game import Game
from oneply.protocols.clients.client import DEFAULT_MOVETIME
from oneply.protocols.clients.uci import UciClient

_UNHURRIED_MS = 60_000


class UsiClient(UciClient):
    games = ("shogi",)
    dialect = "usi"
    position_word = "sfen"
    taken_for_granted = ("usi_hash", "usi_ponder")

    @property
    def _depth_is_an_option(self) -> bool:
        """GPS Shogi exits on `go depth`, and takes the depth as an option instead."""
        return "depth" in self.limits and "limitdepth" in self.declared

    def own_options(self, game: Game) -> dict[str, str]:
        options = super().own_options(game) | {"BookDepth": "0", "USI_OwnBook": "false"}
        if self._depth_is_an_option:
            options["LimitDepth"] = str(self.limits["depth"])
        return options

    def new_game(self, seed: int) -> None:
        self.process.send("isready")
        self.process.read_until(lambda line: line == "readyok")
        self.process.send("usinewgame")

    def go_command(self) -> str:
        if self._depth_is_an_option:
            return f"go byoyomi {self.limits.get('movetime', _UNHURRIED_MS)}"
        if not self.limits:
            return f"go btime 0 wtime 0 byoyomi {DEFAULT_MOVETIME}"
        return super().go_command().replace("movetime", "btime 0 wtime 0 byoyomi")

    def mate_plies(self, distance: int) -> int:
        return abs(distance)
