"""Games, positions and choices as JSON."""

from typing import Any

from oneply.engines.game import Outcome, Position
from oneply.engines.games import GAMES
from oneply.engines.levels import FULL_STRENGTH
from oneply.engines.pickers import PICKERS
from oneply.engines.pickers.picker import Choice
from oneply.engines.scores import Wdl
from oneply.protocols.web.scenes import SCENES

Json = dict[str, Any]


def describe_game(name: str) -> Json:
    game, scene = GAMES[name](), SCENES[name]()
    return {
        "name": name,
        "title": scene.title,
        "sides": game.sides,
        "style": scene.style,
        "pieces": {code: piece._asdict() for code, piece in scene.pieces().items()},
        "starts": {label: game.position(text).text for label, text in scene.starts.items()},
        "settings": [
            {"name": rule, "choices": list(choices), "default": game.rules[rule]}
            for rule, choices in scene.settings.items()
        ],
        "levels": FULL_STRENGTH,
        "pickers": list(PICKERS),
        "picker": game.usual_picker,
        "lines": game.value_shortlist or game.most_moves,
    }


def positions_to(last: Position) -> list[Position]:
    positions = [last]
    while parent := positions[-1].parent:
        positions.append(parent)
    return positions[::-1]


def _outcome(outcome: Outcome | None) -> Json | None:
    return outcome._asdict() if outcome else None


def describe_line(last: Position, ply: int | None) -> Json:
    """The board after `ply` moves, and the whole game's move list and outcome."""
    scene, positions = SCENES[last.game.name](), positions_to(last)
    shown = positions[min(last.ply, last.ply if ply is None else ply)]

    def ways(position: Position, move: str) -> list[Json]:
        latin, kanji = scene.spellings(position, move)
        spellings = {"move": move, "side": position.turn, "latin": latin, "kanji": kanji}
        return [spellings | gesture._asdict() for gesture in scene.gestures(position, move)]

    history = [ways(*step)[0] for step in zip(positions, last.line()[1], strict=False)]
    moves = () if shown.outcome else shown.legal_moves
    legal = [way for move in moves for way in ways(shown, move)]
    board = scene.board(shown)
    return board._asdict() | {
        "files": list(board.files),
        "ranks": list(board.ranks),
        "text": shown.text,
        "ply": shown.ply,
        "turn": shown.turn,
        "legal": legal,
        "history": history,
        "outcome": _outcome(last.outcome),
    }


def describe_choice(choice: Choice, has_value: bool) -> Json:
    def chances(wdl: Wdl | None) -> Json | None:
        return wdl._asdict() | {"expected": wdl.expected} if wdl and has_value else None

    ranked = [
        {
            "move": x.move,
            "policy": x.policy,
            "chances": chances(x.chances),
            "ending": _outcome(x.ending),
        }
        for x in choice.ranked
    ]
    return {"move": choice.move, "chances": chances(choice.chances), "ranked": ranked}
