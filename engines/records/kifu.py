"""What KIF and KI2 share: headers, the board diagram, the names of pieces, and verdicts.

cshogi's parsers are not used: they refuse Shift_JIS and most KI2 files, and trust their input.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from oneply.engines.errors import excerpt
from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.records.format import Entry
from oneply.engines.records.record import Record, for_side_0, record_line
from oneply.engines.records.shogi_setup import Setup, Square, for_side, japanese

NUMERALS = "一二三四五六七八九"
PIECES = dict(zip("歩香桂銀金角飛玉王", "PLNSGBRKK", strict=True))
PIECES |= {"と": "+P", "成香": "+L", "成桂": "+N", "成銀": "+S", "馬": "+B", "龍": "+R", "竜": "+R"}
PIECES |= {"杏": "+L", "圭": "+N", "全": "+S"}
TARGET_AND_PIECE = rf"(?:([1-9])([1-9{NUMERALS}])\s*+同?|同)\s*+({'|'.join(PIECES)})"
"""Three groups: the file and the rank, which a recapture leaves out, and the piece."""

_HANDICAPS = {
    "平手": None,
    "香落ち": "lance",
    "右香落ち": "right-lance",
    "角落ち": "bishop",
    "飛車落ち": "rook",
    "飛香落ち": "rook-lance",
    "二枚落ち": "2-piece",
    "三枚落ち": "3-piece",
    "四枚落ち": "4-piece",
    "五枚落ち": "5-piece",
    "左五枚落ち": "left-5-piece",
    "六枚落ち": "6-piece",
    "左七枚落ち": "left-7-piece",
    "右七枚落ち": "right-7-piece",
    "八枚落ち": "8-piece",
    "十枚落ち": "10-piece",
}
_BLACK, _WHITE = ("先手", "下手"), ("後手", "上手")
_HEADER = re.compile(r"#KIF|(?:開始日時|棋戦|手合割|[先後上下]手(?:の持駒)?):")
_MOVE_LINE = re.compile(r"\d+\s+\S+(?<![0-9])(?:\s|$)|[▲△☗☖]")
_FOR_THE_MOVER = {"投了": 0.0, "詰": 0.0, "切れ負け": 0.0, "時間切れ": 0.0, "反則負け": 0.0}
_FOR_THE_MOVER |= {"反則勝ち": 1.0, "入玉勝ち": 1.0, "千日手": 0.5, "持将棋": 0.5}


def plain(line: str) -> str:
    """Decoded, with full-width digits, colons and spaces made ordinary."""
    return unicodedata.normalize("NFKC", japanese(line)).strip()


def split_kifu(lines: Iterable[str]) -> Iterator[Entry]:
    """Each game's headers and main line, without comments."""
    game: list[str] = []
    first_line, has_moves, in_variation = 1, False, False
    for number, line in enumerate(map(plain, lines), 1):
        if has_moves and _HEADER.match(line):
            yield Entry(first_line, "\n".join(game))
            game, first_line, has_moves, in_variation = [], number, False, False
        in_variation |= line.startswith("変化")
        if line and line[0] not in "#*&" and not in_variation:
            game.append(line)
            has_moves |= bool(_MOVE_LINE.match(line))
    if game:
        yield Entry(first_line, "\n".join(game))


def _number(numeral: str) -> int:
    _, ten, units = numeral.rpartition("十")
    return 10 * bool(ten) + (NUMERALS.index(units) + 1 if units else int(not ten))


def _handicap(name: str) -> Position:
    if name not in _HANDICAPS:
        raise ValueError(f"the handicap {excerpt(name)} is unknown, and there is no diagram")
    return GAMES["shogi"]().position(_HANDICAPS[name])


def _headers(lines: list[str]) -> dict[str, str]:
    return dict(line.split(":", 1) for line in lines if ":" in line)


def kifu_record(lines: list[str], position: Position, result: float | None) -> Record:
    headers = _headers(lines)
    names = [headers.get(even) or headers.get(handicap) for even, handicap in (_BLACK, _WHITE)]
    # Shogi Club 24 and 81Dojo write a rating after the name.
    parts = [re.fullmatch(r"(.*?)(?:\((\d{3,4})\))?", name or "") for name in names]
    players, ratings = zip(*(part.groups() for part in parts if part), strict=True)
    return record_line(position, result).played_by(players, ratings)


def read_start(lines: list[str]) -> Position:
    headers = _headers(lines)
    rows = [line.split("|")[1] for line in lines if line.startswith("|")]
    if not rows:
        return _handicap(headers.get("手合割", "").strip() or "平手")
    setup = Setup(turn=int(any(line[:3] in ("後手番", "上手番") for line in lines)))
    board = [re.findall(r"(v?)([^\sv^])", row) for row in rows]
    if [len(row) for row in board] != [9] * 9:
        raise ValueError("the diagram does not have 9 ranks of 9 squares")
    for rank, row in enumerate(board, 1):
        for column, (turned, name) in enumerate(row):
            if name != "・":
                setup.pieces[9 - column, rank] = for_side(PIECES.get(name, name), bool(turned))
    for key, held in headers.items():
        for name, count in re.findall(f"([歩香桂銀金角飛])(十?[{NUMERALS}]?)", held):
            if key.endswith("手の持駒"):
                setup.hands[for_side(PIECES[name], key[:2] in _WHITE)] += _number(count)
    return setup.position()


def read_target(position: Position, file: str | None, rank: str | None) -> Square:
    if file and rank:
        return int(file), int(rank) if rank.isascii() else _number(rank)
    if not (last := position.last_move):
        raise ValueError("the first move is written as a recapture")
    return int(last[2]), ord(last[3]) - ord("a") + 1


def read_verdict(position: Position, text: str) -> float | None:
    """The result for Black, from a last move such as 投了 or a line such as まで3手で先手の勝ち."""
    if named := re.search("([先後上下]手)の(?:反則|入玉)?(勝ち|負け)", text):
        return float((named[1] in _WHITE) == (named[2] == "負け"))
    for word, result in _FOR_THE_MOVER.items():
        if word in text and "不詰" not in text:
            return for_side_0(result, position)
    return None
