"""UCI, for chess."""

from oneply.engines.game import Position
from oneply.engines.options import Option
from oneply.engines.pickers.picker import RankedMove
from oneply.engines.scores import Wdl
from oneply.protocols.universal import UniversalSession

_UNUSED = "has no effect; front-ends expect it"


class UciSession(UniversalSession):
    dialect = "uci"
    position_word = "fen"
    null_move = "0000"
    file_type = "string"
    own_options = (
        Option("UCI_ShowWDL", "switch", False, "add the chances of a win, draw and loss to scores"),
        Option("Ponder", "switch", False, _UNUSED),
        Option("Hash", "integer", 16, _UNUSED, 0, 1 << 25),
        Option("Move Overhead", "integer", 0, _UNUSED, 0, 60_000),
        Option("SyzygyPath", "text", "", _UNUSED),
    )

    def score(self, position: Position, line: RankedMove, chances: Wdl) -> str:
        score = super().score(position, line, chances)
        if not self.engine.option("UCI_ShowWDL"):
            return score
        win = round(1000 * chances.win)
        loss = min(round(1000 * chances.loss), 1000 - win)
        return f"{score} wdl {win} {1000 - win - loss} {loss}"
