"""Gomoku (GM[4]) and Othello (GM[2]) games in SGF: the set-up and the main line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from string import ascii_lowercase

from sgfmill import sgf_grammar

from oneply.engines.errors import excerpt
from oneply.engines.game import PASS, Position
from oneply.engines.games.gomoku import Gomoku, GomokuPosition, point_coordinates, point_name
from oneply.engines.games.othello import SQUARES, Othello
from oneply.engines.records.format import Entry, RecordFormat, Writer, check_nesting, western
from oneply.engines.records.record import Record, record_line

Node = Mapping[str, list[str]]
Rules = Mapping[str, object]
NamePoint = Callable[[str], str]
_VALUE = re.compile(r"\[(?:[^]\\]++|\\.)*+\]?", re.DOTALL)
_GOMOKU_RULES = {"0": "freestyle", "1": "standard", "4": "renju"}


def _split(lines: Iterable[str]) -> Iterator[Entry]:
    game: list[str] = []
    depth, first_line, in_value = 0, 0, False
    for number, line in enumerate(lines, 1):
        start = 0
        for mark in re.finditer(r"\\.|[][()]", line):
            if in_value or (mark[0] == "[" and depth):
                in_value = mark[0] != "]"
            elif mark[0] == "(":
                if (depth := depth + 1) == 1:
                    first_line, start = number, mark.start()
            elif mark[0] == ")" and depth and not (depth := depth - 1):
                yield Entry(first_line, "".join(game) + line[start : mark.end()])
                game = []
        if depth:
            game.append(line[start:])
    if depth:
        yield Entry(first_line, "".join(game))


def _coordinates(point: str, size: int) -> tuple[int, int]:
    letters = ascii_lowercase[:size]
    if len(point) != 2 or not set(point) <= set(letters):
        raise ValueError(f"{excerpt(point)} is not a point of the board")
    return letters.index(point[0]), letters.index(point[1])


def _set_up(root: Node, name: NamePoint) -> dict[str, int]:
    return {
        name(point): side for side, key in enumerate(("AB", "AW")) for point in root.get(key, [])
    }


def _gomoku(root: Node, turn: int, rules: Rules) -> tuple[Position, NamePoint]:
    game = Gomoku({**rules, "Size": root.get("SZ", ["15"])[0]})
    if rule := root.get("RU", [""])[0]:
        game = game.with_rules({"Rule": _GOMOKU_RULES.get(rule, rule)})

    def name(point: str) -> str:
        return point_name(*_coordinates(point, game.size), game.size)

    return game.set_up(_set_up(root, name), turn), name


def _othello(root: Node, turn: int, rules: Rules) -> tuple[Position, NamePoint]:
    if root.get("SZ", ["8"]) != ["8"]:
        raise ValueError("only 8x8 Othello is supported")

    def name(point: str) -> str:
        if point.lower() in ("", "tt", PASS):
            return PASS
        if point.lower() in SQUARES:
            return point.lower()
        x, y = _coordinates(point, 8)
        return SQUARES[y * 8 + x]

    discs = _set_up(root, name)
    cells = "".join("XO-"[discs.get(square, 2)] for square in SQUARES)
    return Othello().position(f"{cells} {'XO'[turn]}" if discs else None), name


_STARTS = {"4": _gomoku, "2": _othello}


def read_main_line(text: str, rules: Rules) -> tuple[list[Position], Node]:
    """The start and the position after each written move, then the root node.

    `rules` hold where the game names none.
    """
    check_nesting(_VALUE.sub("", text))
    tree = sgf_grammar.parse_sgf_game(text.encode(errors="replace"))
    nodes = [
        {key: [value.decode().strip() for value in values] for key, values in node.items()}
        for node in sgf_grammar.main_sequence_iter(tree)
    ]
    root = nodes[0]
    kind = root.get("GM", ["1"])[0]
    if kind not in _STARTS:
        raise ValueError(f"GM[{kind}] is neither gomoku, GM[4], nor Othello, GM[2]")
    if any(key in node for node in nodes[1:] for key in ("AB", "AW", "AE")):
        raise ValueError("stones are set up after the first node")
    moves = [(side, node[key][0]) for node in nodes for side, key in enumerate("BW") if key in node]
    turn = moves[0][0] if moves else int(root.get("PL", ["B"])[0].upper() == "W")
    position, name = _STARTS[kind](root, turn, rules)
    positions = [position]
    for side, point in moves:
        if position.must_pass and side != position.turn:
            position = position.play(PASS)
        if side != position.turn:
            raise ValueError(f"move {position.ply + 1} is out of turn")
        if not (position.outcome and name(point) == PASS):
            position = position.play(name(point))
        positions.append(position)
    return positions, root


def _parse(entry: Entry) -> Record:
    positions, root = read_main_line(western(entry.text), {})
    verdict, *tags = (
        sgf_grammar.simpletext_value(root.get(key, [""])[0].encode()).decode()
        for key in ("RE", "PB", "PW", "BR", "WR")
    )
    result = {"B": 1.0, "W": 0.0, "0": 0.5, "D": 0.5}.get(verdict[:1].upper())
    # A rank such as 3d is no rating.
    ratings = (rank if rank.isdigit() else None for rank in tags[2:])
    return record_line(positions[-1], result).played_by(tags[:2], ratings)


def _write(record: Record, reason: str) -> str:
    start = record.first_position()
    assert isinstance(start, GomokuPosition)

    def letters(point: str) -> str:
        return "".join(ascii_lowercase[x] for x in point_coordinates(point, start.game.size))

    win = "" if record.last_position().outcome else "R"
    root = {
        "FF": ["4"],
        "GM": ["4"],
        "CA": ["UTF-8"],
        "SZ": [str(start.game.size)],
        "RU": [code for code, rule in _GOMOKU_RULES.items() if rule == start.game.rule],
        "PB": [record.players[0]],
        "PW": [record.players[1]],
        "RE": [{1: f"B+{win}", 0: f"W+{win}", 0.5: "0", None: "Void"}[record.result]],
        "GC": [reason],
        "AB": list(map(letters, start.names(start.stones[0]))),
        "AW": list(map(letters, start.names(start.stones[1]))),
        "PL": ["W"] * start.turn,
    }
    moves = ({"BW"[(start.turn + ply) % 2]: [letters(x)]} for ply, x in enumerate(record.moves))
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {
            key: [sgf_grammar.escape_text(x.encode()) for x in texts]
            for key, texts in node.items()
            if any(texts)
        }
        for node in (root, *moves)
    ]
    return str(sgf_grammar.serialise_game_tree(tree).decode())


SGF = RecordFormat(
    re.compile(r"(?m)^[^\S\n]*\(\s*;\s*[A-Z]{1,2}\s*\[").search,
    _split,
    _parse,
    Writer(".sgf", _write),
)
