"""The moves that let the opponent end a game by repetition."""

import pytest
from shuffling import shuffled_positions


@pytest.mark.parametrize(
    ("name", "earlier_visits", "reasons"),
    [("chess", 2, {"repetition"}), ("shogi", 3, {"repetition", "perpetual check"})],
)
def test_they_are_those_that_making_every_reply_finds(name, earlier_visits, reasons):
    found = []
    for position in shuffled_positions(name):
        expected = {
            (child.last_move, after.outcome)
            for child in map(position.play, position.legal_moves)
            for after in map(child.play, child.legal_moves)
            if after.repetitions == earlier_visits
        }
        assert set(position.moves_allowing_repetition()) == expected, position.line()
        found += [outcome.reason for _, outcome in expected]
    assert set(found) == reasons and len(found) > 20
