"""Who says what a position is worth: our net, or an outside engine that searches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from oneply.engines.arena.player import RESIGN, Advice, Player
from oneply.engines.calibration import Calibration, calibration_of
from oneply.engines.engine import Engine
from oneply.engines.errors import OptionError, PlayerError, type_of
from oneply.engines.game import Position
from oneply.engines.pickers.choice import Choice
from oneply.engines.scores import mate_score

MISTAKE = 0.1
"""The loss of win rate that makes a move a mistake."""


class Verdict(NamedTuple):
    move: str | None
    """The best one. None if the game is over, or the judge would resign."""
    score: int
    """For side 0, after that move."""
    log_policy: Mapping[str, float] | None = None


class Judge(Protocol):
    name: str
    calibration: Calibration
    plies_followed: int
    """How far a loss must last, along the judge's own lines, to be believed."""

    def verdicts(self, positions: Sequence[Position]) -> list[Verdict]: ...


def _for_side_0(move: str | None, score: int, position: Position) -> Verdict:
    return Verdict(move, -score if position.turn else score)


def final_verdict(position: Position) -> Verdict | None:
    """By the rules. Players may go on past a draw that has to be claimed."""
    if not (outcome := position.outcome):
        return None
    return Verdict(None, 0 if outcome.winner is None else mate_score(0, outcome.winner == 0))


class NetJudge:
    plies_followed = 3

    def __init__(self, engine: Engine, calibration: Calibration | None = None) -> None:
        if not isinstance(engine, Engine):
            raise OptionError(f"expected an engine from oneply.load, not {type_of(engine)}")
        if engine.evaluator.only_picker == "policy":
            raise OptionError("this net has learnt only a policy, so it cannot give win rates")
        self.name = "oneply"
        self.calibration = calibration or calibration_of(engine.game)
        self._engine = engine

    def _verdict(self, position: Position, choice: Choice | None) -> Verdict:
        if not choice:
            return final_verdict(position) or Verdict(None, 0)
        if ending := choice.top(1)[0].ending:
            score = 0 if ending.winner is None else mate_score(1, ending.winner == position.turn)
        else:
            score = self.calibration.corrected(position.game.scale.score(choice.chances))
        return _for_side_0(choice.move, score, position)._replace(log_policy=choice.log_policy)

    def verdicts(self, positions: Sequence[Position]) -> list[Verdict]:
        return list(map(self._verdict, positions, self._engine.analyse_many(positions, multipv=1)))


def verdict_of(advice: Advice, position: Position) -> Verdict | None:
    """None if it has no score."""
    if advice.move == RESIGN:
        return _for_side_0(None, mate_score(2, winning=False), position)
    score = advice.scores.get(advice.move)
    return None if score is None else _for_side_0(advice.move, score, position)


class EngineJudge:
    """It has searched already, so it is taken at its word."""

    plies_followed = 0

    def __init__(self, player: Player, calibration: Calibration) -> None:
        self.name = " ".join(player.name.split())
        self.calibration = Calibration(calibration.spread, threshold=MISTAKE)
        self._player = player

    def _verdict(self, position: Position) -> Verdict:
        if not position.legal_moves:
            return final_verdict(position) or Verdict(None, 0)
        advice = self._player.think(position)
        if verdict := verdict_of(advice, position):
            return verdict
        # Engines often answer at once, with no score, to a move that is forced or wins.
        after = position.play(advice.move)
        if (
            after.outcome
            or advice.move in position.urgent_moves()
            or len(position.legal_moves) == 1
        ):
            return Verdict(advice.move, (final_verdict(after) or self._verdict(after)).score)
        raise PlayerError(f"{self.name} gave no score in {position.text}, so it cannot be a judge")

    def verdicts(self, positions: Sequence[Position]) -> list[Verdict]:
        self._player.new_game(0)
        # From the end, so that its hash table already knows what each move led to.
        return [self._verdict(position) for position in reversed(positions)][::-1]
