"""The rule that marks mistakes, with the shipped nets and with a judge that is told what to say."""

import pytest
from support import ScriptedEvaluator, scripted_engine

import oneply
from oneply.engines.calibration import Calibration
from oneply.engines.errors import OptionError
from oneply.engines.games import GAMES
from oneply.engines.review.game_review import accuracy_of, review_game
from oneply.engines.review.judges import Verdict


@pytest.mark.parametrize(
    ("game", "moves", "ply", "answer"),
    [
        ("chess", "e4 d5 Qg4 Bxg4", 2, "c8g4"),
        ("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7", 5, "h5f7"),
        ("shogi", "7g7f 3c3d 8h2b+ 9c9d 2b1a", 3, None),
        ("tictactoe", "b2 a1 c3 a3 b1 a2", 4, "a2"),
    ],
)
def test_a_plain_blunder_is_the_one_that_is_marked(game, moves, ply, answer):
    engine = oneply.load(game, level=1)
    review = oneply.review(engine, engine.position(moves=moves))
    (mistake,) = review.mistakes
    assert (mistake.position.ply, mistake.mark) == (ply, "blunder")
    assert answer in (None, mistake.refutation[0]) and mistake.better[0] != mistake.move
    mistake.position.play_all(mistake.better)
    assert review.accuracy[ply % 2] < review.accuracy[1 - ply % 2] - 10
    assert len(review.win_rates) == len(review.moves) + 1
    assert mistake.win_rate == pytest.approx(abs(ply % 2 - review.win_rates[ply + 1]))


def test_a_sacrifice_that_the_game_proves_sound_is_not_marked():
    engine = oneply.load("chess")
    # Edward Lasker against Thomas, 1912. The mate is far too long for a net to see.
    opening = "d4 e6 Nf3 f5 Nc3 Nf6 Bg5 Be7 Bxf6 Bxf6 e4 fxe4 Nxe4 b6 Ne5 O-O Bd3 Bb7 Qh5 Qe7"
    offer = engine.position(moves=f"{opening} Qxh7+ Kxh7")
    mate = engine.position(offer, "Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+ Kg1 Kd2#")
    marked = [[x.move for x in oneply.review(engine, last).mistakes] for last in (offer, mate)]
    assert ["h5h7" in moves for moves in marked] == [True, False]


class Told:
    """Plays the first legal move. After 1. e4 it has White lost, for `plies` plies."""

    plies_followed, calibration = 3, Calibration(100, threshold=0.1)

    def __init__(self, plies):
        self.plies = plies

    def verdicts(self, positions):
        lost = (x.line()[1][:1] == ["e2e4"] and x.ply <= self.plies for x in positions)
        return [Verdict(x.legal_moves[0], -60 * y) for x, y in zip(positions, lost, strict=True)]


@pytest.mark.parametrize(("plies", "mark"), [(1, None), (2, None), (3, "mistake")])
def test_a_loss_that_does_not_last_is_not_marked(plies, mark):
    (move,) = review_game(Told(plies), GAMES["chess"]().position().play("e4")).moves
    assert move.mark == mark and move.loss == pytest.approx(0.146, abs=0.001)
    assert (len(move.better), len(move.refutation)) == ((4, 3) if mark else (0, 0))


@pytest.mark.parametrize(("surprise", "is_marked"), [(3.0, True), (0.5, False)])
def test_an_expert_gets_the_benefit_of_the_doubt(surprise, is_marked):
    class Surprised(Told):
        calibration = Told.calibration._replace(expert=2)

        def verdicts(self, positions):
            policies = (dict.fromkeys(x.legal_moves, -surprise) for x in positions)
            pairs = zip(super().verdicts(positions), policies, strict=True)
            return [verdict._replace(log_policy=policy) for verdict, policy in pairs]

    review = review_game(Surprised(3), GAMES["chess"]().position().play("e4"))
    assert bool(review.mistakes) == is_marked


def test_accuracy():
    assert accuracy_of([]) is None and accuracy_of([0, 0]) == pytest.approx(100)
    assert accuracy_of([0] * 9 + [0.5]) < accuracy_of([0.02] * 10)
    assert oneply.review(oneply.load("othello"), None).accuracy == (None, None)


def test_a_net_with_no_value_is_refused():
    evaluator = ScriptedEvaluator()
    evaluator.only_picker = "policy"
    with pytest.raises(OptionError, match="only a policy"):
        oneply.review(scripted_engine("chess", evaluator), None)
