"""USI, for shogi."""

from oneply.engines.engine import Engine
from oneply.engines.options import Option
from oneply.engines.pickers.picker import Choice
from oneply.protocols.session import explain
from oneply.protocols.universal import UniversalSession

# Front-ends send these whether they were declared or not.
_IGNORED = ("usi_hash", "usi_ponder", "usi_ownbook", "usi_analysemode")


class UsiSession(UniversalSession):
    dialect = "usi"
    position_word = "sfen"
    null_move = "resign"
    file_type = "filename"
    clock_letters = "bw"
    fallback_encoding = "cp932"
    own_options = (
        Option("ResignValue", "integer", 0, "resign when this far behind; 0 is never", 0, 99_999),
    )

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.commands["gameover"] = self.release

    def set_option(self, name: str, value: str) -> None:
        if name.lower() not in _IGNORED:
            super().set_option("MultiPV" if name.lower() == "usi_multipv" else name, value)

    def go(self, rest: str) -> list[str]:
        if "mate" not in rest.lower().split():
            return super().go(rest)
        # A longer mate may exist, so the answer is never `nomate`.
        earlier = self.release()
        try:
            endings = self.current_position().endings()
        except Exception as error:
            return [*earlier, *self.notice(explain(error)), "checkmate timeout"]
        mates = (move for move, outcome in endings.items() if outcome.reason == "checkmate")
        return [*earlier, f"checkmate {next(mates, 'timeout')}"]

    def best_move(self, choice: Choice, words: list[str]) -> str:
        limit = int(self.engine.option("ResignValue"))
        hopeless = 0 < limit <= -self.engine.game.scale.score(choice.chances)
        return self.null_move if hopeless and "infinite" not in words else choice.move
