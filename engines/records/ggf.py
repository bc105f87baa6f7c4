"""Othello games in GGF, as game servers store them and NBoard sends them."""

import re

from oneply.engines.errors import IllegalMoveError, InvalidPositionError
from oneply.engines.game import PASS, Game, Position
from oneply.engines.games import GAMES
from oneply.engines.records.format import Entry, RecordFormat, result_of_lead, starting_at
from oneply.engines.records.record import Record, record_line

_OPENING = re.compile(r"\(;\s*GM\[(?:Othello|Reversi)\]", re.IGNORECASE)


def read_move(text: str) -> str:
    """A move from `F5`, `F5/eval/time` or `PA`."""
    move = text.partition("/")[0].strip().lower()
    return PASS if move == "pa" else move


def write_move(move: str) -> str:
    return "PA" if move == PASS else move.upper()


def read_game(game: Game, text: str) -> Position:
    fields = [(key.upper(), value) for key, value in re.findall(r"\b(\w+)\[([^][]*)\]", text)]
    size, *cells = dict(fields).get("BO", "").split() or [""]
    if size != "8":
        raise InvalidPositionError("the game needs an 8x8 board, BO[8 ...]")
    position = game.position("".join(cells))
    for key, value in fields:
        if key not in ("B", "W"):
            continue
        move, side = read_move(value), "BW".index(key)
        if move == PASS and position.outcome:
            continue
        if position.must_pass and side != position.turn:
            position = position.play(PASS)
        if side != position.turn:
            raise IllegalMoveError(f"illegal move {key}[{write_move(move)[:9]}]: out of turn")
        position = position.play(move)
    return position


def write_game(position: Position) -> str:
    start, moves = position.line()
    board = start.text.replace("X", "*")
    played = (f"{'BW'[(start.turn + i) % 2]}[{write_move(move)}]" for i, move in enumerate(moves))
    return f"(;GM[Othello]TY[8]BO[8 {board}]{''.join(played)};)"


def _parse(entry: Entry) -> Record:
    # In an anti game the fewest discs win, and with komi the result is not the board's.
    if variant := re.search(r"\bTY\[(\w*[ak]\w*)\]", entry.text):
        raise ValueError(f"it is the variant {variant[1]}")
    if ";)" not in entry.text:
        raise ValueError("the game is cut off")
    position = read_game(GAMES["othello"](), entry.text)
    lead = re.search(r"\bRE\[([-+]?\d+\.?\d*)", entry.text)
    return record_line(position, result_of_lead(float(lead[1])) if lead else None)


GGF = RecordFormat(_OPENING.search, starting_at(_OPENING), _parse)
