"""Othello games in GGF, as game servers store them and NBoard sends them."""

import re
from collections.abc import Mapping

from oneply.engines.errors import IllegalMoveError, InvalidPositionError
from oneply.engines.game import PASS, Game, Position
from oneply.engines.games import GAMES
from oneply.engines.games.othello import OthelloPosition
from oneply.engines.records.format import (
    Entry,
    RecordFormat,
    Writer,
    result_of_lead,
    starting_at,
    western,
)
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


def write_game(position: Position, tags: Mapping[str, str] | None = None) -> str:
    start, moves = position.line()
    board = start.text.replace("X", "*")
    played = (f"{'BW'[(start.turn + i) % 2]}[{write_move(move)}]" for i, move in enumerate(moves))
    # GGF has no way to escape a bracket.
    head = "".join(f"{key}[{re.sub('[][;]', '', text)}]" for key, text in (tags or {}).items())
    return f"(;GM[Othello]{head}TY[8]BO[8 {board}]{''.join(played)};)"


def _parse(entry: Entry) -> Record:
    # In an anti game the fewest discs win, and with komi the result is not the board's.
    if variant := re.search(r"\bTY\[([^\Wak]*+[ak]\w*+)\]", entry.text):
        raise ValueError(f"it is the variant {variant[1]}")
    if ";)" not in entry.text:
        raise ValueError("the game is cut off")
    position = read_game(GAMES["othello"](), entry.text)
    lead = re.search(r"\bRE\[([-+]?\d+\.?\d*)", entry.text)
    record = record_line(position, result_of_lead(float(lead[1])) if lead else None)
    tags = dict(re.findall(r"\b([PR][BW])\[([^][]*)\]", western(entry.text)))
    return record.played_by(map(tags.get, ("PB", "PW")), map(tags.get, ("RB", "RW")))


def _write(record: Record, reason: str) -> str:
    position = record.last_position()
    assert isinstance(position, OthelloPosition)
    black, white = position.score
    if position.outcome:
        verdict = f"{black - white:+.3f}"
    else:
        verdict = {1: "+64.000:r", 0: "-64.000:r", 0.5: "+0.000:s", None: "?"}[record.result]
    tags = {"PB": record.players[0], "PW": record.players[1], "RE": verdict}
    return write_game(position, tags | ({} if position.outcome else {"CO": reason})) + "\n"


GGF = RecordFormat(_OPENING.search, starting_at(_OPENING), _parse, Writer(".ggf", _write))
