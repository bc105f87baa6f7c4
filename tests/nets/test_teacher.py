"""The built-in teacher's rules and solvers, against the games' own. Its nets here are random."""

import random
from contextlib import suppress
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from core_support import named, random_net, sample
from support import gomoku_position, random_game, shared

from oneply.engines.errors import ModelError, OptionError
from oneply.engines.games import GAMES
from oneply.engines.scores import MATE
from oneply.nets.core.library import core
from oneply.nets.encoders import newest_encoder
from oneply.nets.nnue import NnueEvaluator
from oneply.nets.packing import PACKERS
from oneply.nets.packing.packer import Packed
from oneply.nets.training.data.targets import preference
from oneply.nets.training.distill.patterns import pattern_count
from oneply.nets.training.distill.search import CoreTeacher, SearchPlan, SearchTeacher, chances_of

every_game = pytest.mark.parametrize("game", ["chess", "shogi", "othello", "gomoku"])
# A random net's values are near a half, so this is a proof.
SURE = 0.9999
OTHELLO = newest_encoder("othello", "nnue")


@cache
def teacher(game, candidates=16, plies=1):
    net = random_net(newest_encoder(game, "nnue"))
    return SearchTeacher(NnueEvaluator(net), SearchPlan(candidates, 1, plies, 0, 0.2, 0.9))


def pattern_teacher(weights, nodes, plies=1):
    return SearchTeacher(
        NnueEvaluator(random_net(OTHELLO)), SearchPlan(16, nodes, plies, 0, 0.2, 0.9), weights
    )


def label(position, seed=0, candidates=16, line=()):
    table = teacher(position.game.name, candidates).play(position, seed, 0, line)
    worths = dict(zip(named(position, table.moves), table.moves["worth"].tolist(), strict=True))
    return worths, table.rows["chances"][0].tolist()


@every_game
def test_a_game_is_made_of_legal_moves(game):
    position = list(random_game(GAMES[game](), 3, 4))[-1]
    table = teacher(game, 3, 70).play(position, 1, 7)
    rows, first = table.rows, 0
    assert len(rows) > 5 and set(table.games) == {7}
    assert rows["chances"].sum(1) == pytest.approx(1, abs=2e-3)
    for row, following in pairwise(rows):
        moves = named(position, table.moves[first : (first := first + row["count"])])
        boards = {PACKERS[game].board(x)[:2]: x for x in map(position.play, moves)}
        assert len(boards) == len(moves)
        position = boards[bytes(following["cells"]), bytes(following["extras"])]


def test_every_legal_chess_move_is_listed():
    chess960 = GAMES["chess"]({"UCI_Chess960": True})
    odd = [
        "4k3/8/8/8/8/8/8/rR2K3 w B -",
        "4k3/8/8/8/8/8/8/5RKR w H -",
        "1r2k3/8/8/8/8/8/8/R3K3 w A -",
        "4k3/8/8/2PpP3/4K3/8/8/8 w - d6",
        "4k3/2b5/8/3pP3/8/6K1/8/8 w - d6",
    ]
    for position in [*sample("chess", 4, 17), *map(chess960.position, odd)]:
        legal, listed = set(position.legal_moves), set()
        for seed in range(500):
            if (listed := listed.union(label(position, seed)[0])) >= legal:
                break
        assert listed == legal, position.text


def test_a_game_goes_on_with_en_passant_and_ends_at_a_repetition():
    game = GAMES["chess"]()
    start = game.position("k7/8/8/8/1p6/8/P7/7K w - -")
    passed = PACKERS["chess"].board(start.play("a2a4")).cells
    games = [teacher("chess", 16, 2).play(start, seed, 0).rows["cells"] for seed in range(60)]
    assert passed in {bytes(cells[1]) for cells in games}
    # Each king has two squares, and nothing else can move.
    locked = game.position("k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - -")
    assert len(teacher("chess", 16, 99).play(locked, 0, 0).rows) == 4


def test_only_legal_shogi_moves_are_listed_and_every_evasion():
    checked = 0
    for position in sample("shogi", 10, 3)[3:]:
        is_checked = position.board().is_check() and len(position.legal_moves) <= 16
        listed = label(position, candidates=16 if is_checked else 3)[0]
        assert not is_checked or listed.keys() == set(position.legal_moves)
        checked += is_checked
    assert checked > 10


def test_a_pawn_may_not_be_dropped_to_mate():
    pawn, lance = (GAMES["shogi"]().position(f"7nk/9/7G1/9/9/9/9/9/K8 b {x} 1") for x in "PL")
    assert "L*1b" in label(lance, candidates=2)[0] and "L*1b" in lance.endings()
    listed = set().union(*(label(pawn, seed)[0] for seed in range(40)))
    assert "P*1c" in listed and "P*1b" not in listed and label(pawn)[1][0] < SURE


def test_shogi_s_mates_in_three_are_found_with_their_first_move():
    game, lines = GAMES["shogi"](), shared("shogi/mate_in_3.sfen").read_text().splitlines()
    found = 0
    for position in (game.position(line.removeprefix("sfen ")) for line in lines[:40]):
        worths, chances = label(position, candidates=2)
        children = [position.play(move) for move in worths]
        is_mate = (
            x.board().is_check() and all(x.play(y).endings() for y in x.legal_moves)
            for x in children
        )
        assert chances[0] < SURE or any(is_mate)
        found += chances[0] > SURE
    assert found >= 38


def final_lead(position):
    if position.outcome:
        return position.score[position.turn] - position.score[1 - position.turn]
    return max(-final_lead(position.play(move)) for move in position.legal_moves)


def test_othello_s_endings_are_exact():
    game = GAMES["othello"]()
    for seed in range(12):
        position = list(random_game(game, seed))[-9]
        leads = {move: -final_lead(position.play(move)) for move in position.legal_moves}
        exact = {move: preference(100 * lead, game.scale) for move, lead in leads.items()}
        assert label(position)[0] == pytest.approx(exact, abs=1e-3)


def test_learned_patterns_judge_endings_better_and_better_still_with_a_deeper_search():
    game, weights = GAMES["othello"](), np.zeros(pattern_count(OTHELLO), np.float32)
    # These are the last positions whose children the solver does not reach.
    positions = [x for seed in range(40) for x in random_game(game, seed) if x.plies_played == 47]
    positions = [x for x in positions if not x.must_pass and not x.forcing_passes()]
    exact = [max(1 - max(label(x.play(y))[0].values()) for y in x.legal_moves) for x in positions]

    def error(nodes):
        tables = [pattern_teacher(weights, nodes).play(x, 0, 0) for x in positions]
        return np.mean(
            [abs(x.moves["worth"].max() - y) for x, y in zip(tables, exact, strict=True)]
        )

    unlearned, learner = error(1), CoreTeacher(OTHELLO, weights)
    core().oneply_learn_patterns(learner.address, 3000, 1, 0.005, 0)
    assert error(1000) < 0.7 * error(1) < 0.5 * unlearned


@pytest.mark.parametrize("weight", [np.nan, np.inf, -1e30])
def test_absurd_patterns_still_give_numbers(weight):
    weights = np.full(pattern_count(OTHELLO), weight, np.float32)
    table = pattern_teacher(weights, 30, 70).play(GAMES["othello"]().position(), 0, 0)
    assert len(table.rows) > 8 and np.isfinite(table.moves["worth"]).all()


def wins_by_fours(position, fours_left):
    if position.endings():
        return True
    for move in position.parries() or position.plausible_moves() if fours_left else ():
        blocks = (child := position.play(move)).parries()
        if blocks and not child.endings() and wins_by_fours(child.play(blocks[0]), fours_left - 1):
            return True
    return False


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_a_gomoku_win_is_proved_only_where_fours_force_it(rule):
    rng, proved = random.Random(0), 0
    for _ in range(20):
        position = GAMES["gomoku"]({"Size": 9, "Rule": rule}).position()
        while position.ply < 26 and not position.endings():
            position = position.play(rng.choice(position.legal_moves))
        if label(position, candidates=2)[1][0] > SURE:
            assert any(wins_by_fours(position, fours) for fours in range(9)), position.text
            proved += not wins_by_fours(position, 1)
    assert proved >= 2


def test_a_five_is_worth_most_and_a_four_must_be_blocked():
    worths, _ = label(position := gomoku_position("e8 f8 g8 h8", "d8 a1 a2 a3 a4"))
    assert max(worths, key=worths.get) == "j8"
    assert worths["j8"] == pytest.approx(preference(MATE - 1, position.game.scale), abs=2e-3)
    assert "j8" in label(gomoku_position("e8 f8 g8 h8", "d8 a1 a3", turn=1))[0]


def test_a_net_that_predicts_people_cannot_teach_itself():
    with pytest.raises(OptionError, match="name a --teacher"):
        SearchTeacher(NnueEvaluator(random_net("chess-human-1")), SearchPlan(2, 1, 1, 0, 0, 0))


@every_game
def test_an_absurd_board_is_played_or_refused(game, monkeypatch):
    rng, positions, played = random.Random(0), sample(game, 2, 9), 0
    own = teacher(game, 2, 3)
    for seed in range(60):
        cells, extras, _ = PACKERS[game].board(position := rng.choice(positions))
        cells = bytes(rng.choice(cells) if rng.random() < 0.04 else cell for cell in cells)
        packer = SimpleNamespace(board=lambda _, packed=Packed(cells, extras): packed)  # noqa: B008
        monkeypatch.setattr(own._evaluator, "packer", packer)
        with suppress(ModelError):
            assert np.isfinite(own.play(position, seed, 0).moves["worth"]).all()
            played += 1
    assert played > 10


@every_game
def test_a_game_follows_a_line_and_then_goes_on(game):
    positions = list(random_game(GAMES[game](), 5, 14))
    line = positions[-1].line()[1]
    rows = teacher(game, 3, len(line) + 3).play(positions[0], 0, 0, line).rows
    boards = [PACKERS[game].board(x).cells for x in positions]
    assert list(map(bytes, rows["cells"][: len(boards)])) == boards and len(rows) > len(boards)


def test_a_line_s_move_is_trusted_unless_it_is_proved_wrong():
    def worths(position, move):
        return label(position, line=[move])[0]

    start = GAMES["chess"]().position()
    for move in "e2e4", "g1h3":
        found = worths(start, move)
        assert found.pop(move) - max(found.values()) == pytest.approx(0.08, abs=2e-3)
    found = worths(GAMES["chess"]().position("k7/8/1K6/8/8/8/8/7R w - -"), "h1h2")
    assert found["h1h8"] == pytest.approx(preference(MATE - 1, start.game.scale), abs=2e-3)
    # The pawn's move allows a mate, and the king's moves are not marked down for it.
    threatened = GAMES["shogi"]().position("4k4/9/9/9/9/9/4p4/P8/4K4 b g 1")
    assert worths(threatened, "9h9g")["5i4i"] == pytest.approx(
        label(threatened)[0]["5i4i"], abs=0.02
    )


def test_shogi_s_short_mates_are_those_that_cshogi_finds():
    cshogi, mates = pytest.importorskip("cshogi"), 0
    for position in sample("shogi", 20, 2)[3:]:
        board = cshogi.Board(position.text)
        if not board.is_check() and (board.mate_move_in_1ply() or board.mate_move(3)):
            worths, chances = label(position, candidates=2)
            assert chances[0] > SURE, position.text
            assert max(worths.values()) > preference(MATE - 4, position.game.scale), position.text
            mates += 1
    assert mates > 20


@every_game
def test_a_value_s_chances_do_not_depend_on_the_value_before_it(game):
    scale = GAMES[game].scale
    scores = [1 - MATE, *(round(x * scale.spread) for x in (-4, 0, 4)), MATE - 1, 0]
    for score in scores:
        for before in 70 - MATE, 0, MATE - 70:
            worths = np.array([preference(x, scale) for x in (before, score)])
            assert chances_of(worths, scale)[1] == pytest.approx(scale.chances(score), abs=2e-3)
