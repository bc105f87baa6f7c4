"""Chess games in PGN: the main line and the result."""

import io
import re
from collections.abc import Iterable, Iterator

from oneply.engines.games import GAMES
from oneply.engines.records.format import Entry, RecordFormat
from oneply.engines.records.record import Record

_TAG = re.compile(r'\s*\[\w+\s+"')
_RESULTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_LAST_TOKEN = re.compile(r"(?:^|\s)(?:1-0|0-1|1/2-1/2|\*)\s*$")
_COMMENT = re.compile(r"\{[^}]*(?:\}|$)|;.*")


def _recognises(head: str) -> object:
    return re.search(r'(?m)^\s*(?:\[\w+\s+".*"\s*\]|1\.\s*(?:[a-h][34]|N[acfh]3)\b)', head)


def split_pgn(lines: Iterable[str]) -> Iterator[Entry]:
    game: list[str] = []
    first_line, in_moves, in_comment, ended = 0, False, False, False
    for number, line in enumerate(lines, 1):
        # Blank lines go, because python-chess would end the game at one.
        if not line.strip() or line.startswith("%"):
            continue
        is_tag = _TAG.match(line) and (not in_comment or line.startswith("[Event "))
        if (is_tag and in_moves) or (ended and re.match(r"\s*1\.", line)):
            yield Entry(first_line, "".join(game))
            game, in_moves, in_comment, ended = [], False, False, False
        if not game:
            if not is_tag and not re.match(r"\s*(?:1\.|\{)", line):
                continue
            first_line = number
        if is_tag:
            tags = list(re.finditer(r'\[\w+\s+".*?"\s*\]', line))
            game += [f"{tag[0]}\n" for tag in tags]
            line = line[tags[-1].end() :] if tags else ""
        if line.strip():
            game.append(line)
            in_moves = True
            text = "{" + line if in_comment else line
            comments = _COMMENT.findall(text.rstrip("\n"))
            in_comment = bool(comments) and comments[-1][0] == "{" and comments[-1][-1] != "}"
            ended = bool(_LAST_TOKEN.search(_COMMENT.sub(" ", text)))
    if game:
        yield Entry(first_line, "".join(game))


def _parse(entry: Entry) -> Record:
    import chess.pgn  # Here, so that a user of another game never waits for it.

    class StrictBuilder(chess.pgn.GameBuilder[chess.pgn.Game]):
        def begin_variation(self) -> chess.pgn.SkipType:  # type: ignore[override]
            return chess.pgn.SKIP

        def end_variation(self) -> None:
            pass

        def handle_error(self, error: Exception) -> None:
            raise ValueError(error)

    game = chess.pgn.read_game(io.StringIO(entry.text), Visitor=StrictBuilder)
    if game is None:
        raise ValueError("no game")
    board = game.board()
    if board.uci_variant != "chess":
        raise ValueError(f"it is the variant {game.headers['Variant']}")
    rules = {"UCI_Chess960": True} if board.chess960 else {}
    start = None if board.fen() == chess.STARTING_FEN else board.fen()
    GAMES["chess"](rules).position(start)
    moves = list(game.mainline_moves())
    if not all(moves):
        raise ValueError("it holds a null move")
    result = _RESULTS.get(game.headers.get("Result", "*"))
    return Record("chess", tuple(move.uci() for move in moves), start, rules, result)


PGN = RecordFormat(_recognises, split_pgn, _parse)
