"""UCI, for chess."""

from bisect import bisect_right

from oneply.engines.game import Position
from oneply.engines.options import Option
from oneply.engines.pickers.picker import RankedMove
from oneply.engines.scores import Wdl
from oneply.protocols.universal import UniversalSession

LEVEL_RATINGS = (790, 1010, 1110, 1250, 1340, 1450, 1530, 1620, 1740, 1880)
"""Of each level; docs/strength.md says how they were tied to the Maia nets."""
# Wider than the levels, so that a new net never turns a saved setting into an error.
_ELO_RANGE = 600, 2200
_UNUSED = "has no effect; front-ends expect it"


class UciSession(UniversalSession):
    dialect = "uci"
    position_word = "fen"
    null_move = "0000"
    file_type = "string"
    clock_letters = "wb"
    own_options = (
        Option("UCI_ShowWDL", "switch", False, "add the chances of a win, draw and loss to scores"),
        Option("UCI_LimitStrength", "switch", False, "play at UCI_Elo instead of Level"),
        Option("UCI_Elo", "integer", 1500, "roughly a Lichess blitz rating", *_ELO_RANGE),
        Option("Ponder", "switch", False, _UNUSED),
        Option("Hash", "integer", 16, _UNUSED, 0, 1 << 25),
        Option("Move Overhead", "integer", 0, _UNUSED, 0, 60_000),
        Option("SyzygyPath", "text", "", _UNUSED),
    )

    def choice_options(self) -> dict[str, object]:
        """Between two levels' ratings, each move is played at one or the other."""
        if not self.engine.option("UCI_LimitStrength"):
            return {}
        elo = int(self.engine.option("UCI_Elo"))
        level = bisect_right(LEVEL_RATINGS, elo, 1, len(LEVEL_RATINGS) - 1)
        low, high = LEVEL_RATINGS[level - 1 : level + 1]
        return {"level": level + (self.engine.chance.random() < (elo - low) / (high - low))}

    def score(self, position: Position, line: RankedMove, chances: Wdl) -> str:
        score = super().score(position, line, chances)
        if not self.engine.option("UCI_ShowWDL"):
            return score
        win = round(1000 * chances.win)
        loss = min(round(1000 * chances.loss), 1000 - win)
        return f"{score} wdl {win} {1000 - win - loss} {loss}"
