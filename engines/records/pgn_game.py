"""One game of a PGN file: its main line, result, players and `[%eval]` comments."""

import io
import re

import chess
import chess.pgn

from oneply.engines.games import GAMES
from oneply.engines.limits import MOST_PLIES, TOO_MANY_PLIES
from oneply.engines.records.format import check_nesting
from oneply.engines.records.record import Label, Record
from oneply.engines.scores import estimate_score, mate_score

_RESULTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_EVAL = re.compile(r"\[%eval\s+(#?)([-+]?(?:\d+\.?\d*|\.\d+))")
_ASIDES = re.compile(r"(?m)\{[^}]*\}?|^\[.*|;.*")
_NOT_MOVES = re.compile(_ASIDES.pattern + r"|\([^()]*\)")
# python-chess passes over a letter that it does not know, and so reads Sf3 as the pawn's f3.
_FOREIGN_PIECE = re.compile(r"(?<![^\s.])[^\W\dKQRBNPa-h][a-h]?[1-8]?[-x:]?[a-h][1-8]")
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")


def _movers_score(is_mate: bool, number: float, turn: bool) -> int:
    """From White's pawns, or White's moves to mate."""
    lead = number if turn == chess.WHITE else -number
    if is_mate:
        return mate_score(2 * int(abs(lead)) - (lead > 0), winning=lead > 0)
    return estimate_score(100 * lead)


class _MainLine(chess.pgn.BaseVisitor["_MainLine"]):
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.start: chess.Board | None = None
        self.moves: list[str] = []
        self.values: dict[int, int] = {}
        self.ending = "*"

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.tags[tagname] = tagvalue

    def visit_board(self, board: chess.Board) -> None:
        if self.start is None:
            if board.uci_variant != "chess":
                raise ValueError(f"it is the variant {self.tags['Variant']}")
            self.start = board.copy()
        self._turn = board.turn

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        if not move:
            raise ValueError("it holds a null move")
        if len(self.moves) == MOST_PLIES:
            raise ValueError(TOO_MANY_PLIES)
        self.moves.append(move.uci())

    def visit_comment(self, comment: str | list[str]) -> None:
        if self.start and (found := _EVAL.search("".join(comment))):
            score = _movers_score(bool(found[1]), float(found[2]), self._turn)
            self.values[len(self.moves)] = score

    def visit_result(self, result: str) -> None:
        self.ending = result

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def handle_error(self, error: Exception) -> None:
        raise ValueError(error)

    def result(self) -> "_MainLine":
        return self


def read_game(text: str) -> Record:
    check_nesting(_ASIDES.sub("", text))
    if found := _FOREIGN_PIECE.search(_NOT_MOVES.sub(" ", text := text.translate(_FIGURINES))):
        raise ValueError(f"{found[0]!r} does not name its piece by K, Q, R, B or N")
    game = chess.pgn.read_game(io.StringIO(text), Visitor=_MainLine)
    if game is None or (board := game.start) is None:
        raise ValueError("no game")
    rules = {"UCI_Chess960": True} if board.chess960 else {}
    start = None if board.fen() == chess.STARTING_FEN else board.fen()
    GAMES["chess"](rules).position(start)
    tags = {name.lower(): value for name, value in game.tags.items()}
    result = _RESULTS.get(tags.get("result", "*"), _RESULTS.get(game.ending))
    labels = (Label(ply, move, {}, game.values.get(ply)) for ply, move in enumerate(game.moves))
    record = Record(
        "chess", tuple(game.moves), start, rules, result, tuple(labels) if game.values else ()
    )
    return record.played_by(
        map(tags.get, ("white", "black")), map(tags.get, ("whiteelo", "blackelo"))
    )


def write_game(record: Record, reason: str) -> str:
    is_960 = bool(record.rules.get("UCI_Chess960"))
    game = chess.pgn.Game()
    game.setup(chess.Board(record.start or chess.STARTING_FEN, chess960=is_960))
    game.headers["White"], game.headers["Black"] = (name or "?" for name in record.players)
    game.headers["Result"] = next((x for x in _RESULTS if _RESULTS[x] == record.result), "*")
    if record.result is None:
        game.headers["Termination"] = "unterminated"
    last = game.add_line(map(chess.Move.from_uci, record.moves))
    last.comments = [re.sub("[][{}]", "", reason)] if reason else []
    return game.accept(chess.pgn.StringExporter()) + "\n\n"
