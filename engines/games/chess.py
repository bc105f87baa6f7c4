"""Chess and Chess960, on python-chess. Moves are in UCI notation."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

import chess

from oneply.engines.errors import IllegalMoveError, InvalidPositionError, OptionError, excerpt
from oneply.engines.game import Game, Outcome, Position
from oneply.engines.games.chess_board import (
    REPETITION,
    board_after,
    copy_of,
    has_an_answer,
    is_far_from_a_draw,
    is_like,
    key_after_slide,
    move_towards,
    outcome_of,
    possible_checks,
    repetition_key,
)
from oneply.engines.games.chess_fen import board_from_fen
from oneply.engines.games.chess_moves import legal_names, move_named
from oneply.engines.games.visits import MOST_NEARLY_REPEATED, Visits
from oneply.engines.options import Option
from oneply.engines.scores import ScoreScale

_COORDINATES = re.compile("[a-h][1-8][a-h][1-8]", re.IGNORECASE)
_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
_TRIES_TO_SCATTER = 1000
_UNPLAYABLE = {
    chess.STATUS_EMPTY_BOARD: "the board is empty",
    chess.STATUS_MISSING_KING: "a king is missing",
    chess.STATUS_TOO_MANY_KINGS: "there are too many kings",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on a back rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}


class ChessPosition(Position):
    __slots__ = (
        "_board",
        "_fen",
        "_left",
        "_moves",
        "_read",
        "_repeating",
        "_repetitions",
        "_seen_twice",
        "_visits",
    )

    def __init__(
        self, game: Game, board: chess.Board, parent: Self | None = None, move: str | None = None
    ) -> None:
        super().__init__(game, int(board.turn == chess.BLACK), parent, move)
        self._board = board
        self._moves: tuple[str, ...] | None = None
        self._repeating: dict[str, Outcome] | None = None
        self._fen = ""
        # A client reads an engine's move, and the referee then reads it again.
        self._read = ""
        earlier = parent._visits if parent and board.halfmove_clock else Visits()
        # The squares that pieces have left since the last capture or pawn move.
        self._left: int = 0
        self._seen_twice: tuple[tuple[Any, ...], ...] = ()
        if parent and board.halfmove_clock:
            self._left = parent._left | parent._board.occupied & ~board.occupied
            self._seen_twice = parent._seen_twice
        key = repetition_key(board)
        visit = earlier.find(key)
        self._repetitions = visit.times if visit else 0
        self._visits: Visits = earlier.plus(key, self.ply)
        if self._repetitions == 1:
            self._seen_twice = (key, *self._seen_twice[:MOST_NEARLY_REPEATED])

    def board(self) -> chess.Board:
        """A copy that the caller may change. It has no move stack."""
        return copy_of(self._board)

    @property
    def shared_board(self) -> chess.Board:
        """The position's own board, which must not be changed. It saves the time of a copy."""
        return self._board

    @property
    def text(self) -> str:
        self._fen = self._fen or self._board.fen()
        return self._fen

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if self._moves is None:
            self._moves = legal_names(self._board)
        return self._moves

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self._board, self._repetitions)

    def _identity(self) -> str:
        board = self._board
        return repr((repetition_key(board), board.halfmove_clock, board.fullmove_number))

    @property
    def plies_played(self) -> int:
        return self._board.ply()

    @property
    def lead(self) -> int:
        board = self._board
        own = board.occupied_co[board.turn]
        kinds = board.pawns, board.knights | board.bishops, board.rooks, board.queens
        return sum(
            worth * ((pieces & own).bit_count() - (pieces & ~own).bit_count())
            for worth, pieces in zip((100, 300, 500, 900), kinds, strict=True)
        )

    @property
    def repetitions(self) -> int:
        return self._repetitions

    def endings(self) -> Mapping[str, Outcome]:
        board, legal = self._board, map(move_named, self.legal_moves)
        is_far = is_far_from_a_draw(board)
        if board.halfmove_clock >= 99 or (not is_far and board.is_insufficient_material()):
            suspects = list(legal)
        elif is_far:
            suspects = [x for x in possible_checks(board, legal) if not has_an_answer(board, x)]
        else:
            suspects = [x for x in legal if board.is_capture(x) or not has_an_answer(board, x)]
        suspects += map(move_named, self.repeating_moves())
        endings = {}
        for move in suspects:
            child = board_after(board, move)
            visit = self._visits.find(repetition_key(child)) if child.halfmove_clock > 3 else None
            if outcome := outcome_of(child, visit.times if visit else 0):
                endings[move.uci()] = outcome
        return endings

    def repeating_moves(self) -> Mapping[str, Outcome]:
        if self._repeating is None:
            self._repeating = self._find_repeating_moves()
        return self._repeating

    def _find_repeating_moves(self) -> dict[str, Outcome]:
        board, repeating = self._board, {}
        if min(board.halfmove_clock, self.ply) < 3:
            return {}
        key, left = repetition_key(board), self._left
        for name in [x for x in self.legal_moves if left >> move_named(x).to_square & 1]:
            is_known = self._visits.find(key_after_slide(key, move_named(name)))
            if is_known and self._after(name).repetitions:
                repeating[name] = REPETITION
        return repeating

    def moves_allowing_repetition(self) -> Iterator[tuple[str, Outcome]]:
        for key in self._seen_twice:
            if move := move_towards(self._board, key):
                child = board_after(self._board, move)
                reply = move_towards(child, key)
                if reply and key_after_slide(repetition_key(child), reply) == key:
                    yield move.uci(), REPETITION

    def read_move(self, text: str) -> str:
        if text in (self._moves or ()) or (text and text == self._read):
            return text
        if len(text) == 4 and text[:2] in _SQUARES and text[2:] in _SQUARES:
            # The usual case, kept quick. A king's move may be castling, which has two spellings.
            move = chess.Move(_SQUARES[text[:2]], _SQUARES[text[2:]])
            if not self._board.kings >> move.from_square & 1 and self._board.is_legal(move):
                self._read = text
                return text
        parsers = (chess.Board.parse_uci, text.lower()), (chess.Board.parse_san, text)
        for parse, spelling in parsers if _COORDINATES.match(text) else parsers[1:]:
            try:
                if move := parse(self._board, spelling):
                    self._read = name = move.uci()
                    return name
            except ValueError:
                continue
        raise self._illegal(text)

    def spell(self, move: str) -> str:
        return self.board().san(chess.Move.from_uci(move))

    def _after(self, move: str) -> Self:
        board = board_after(self._board, move_named(move))
        return type(self)(self._game, board, self, move)

    def diagram(self) -> str:
        rows = str(self._board).splitlines()
        return "\n".join([*(f"{8 - i} {row}" for i, row in enumerate(rows)), "  a b c d e f g h"])


class Chess(Game):
    name = "chess"
    sides = ("White", "Black")
    scale = ScoreScale(spread=150, draw_margin=90)
    most_moves = 256
    phase_starts = (20, 70)
    record_format = "PGN"
    won_endings = ("KQk", "KRk", "KPk", "KBBk", "KBNk", "KQkr", "KBPPPkppp", "KRNPPPkrppp")
    rule_options = (
        Option("UCI_Chess960", "switch", False, "Chess960; castling is written king takes rook"),
    )

    def position(self, text: str | None = None) -> ChessPosition:
        fen = chess.STARTING_FEN if text is None else " ".join(text.split())
        try:
            return self._set_up(board_from_fen(fen, bool(self._rules["UCI_Chess960"])))
        except ValueError as error:
            cause = str(error).split(":")[0]
            raise InvalidPositionError(f"invalid FEN {excerpt(fen)}: {cause}") from None

    def _set_up(self, board: chess.Board) -> ChessPosition:
        """The board becomes the position's own."""
        board.promoted = chess.BB_EMPTY
        board.castling_rights = board.clean_castling_rights()
        is_plain = all((board.kings & side).bit_count() == 1 for side in board.occupied_co)
        is_plain = is_plain and not (board.pawns & chess.BB_BACKRANKS or board.was_into_check())
        if not is_plain or board.ep_square is not None:
            status = board.status()
            for fault, cause in _UNPLAYABLE.items():
                if status & fault:
                    raise InvalidPositionError(cause)
            if status & chess.STATUS_INVALID_EP_SQUARE:
                board.ep_square = None
        return ChessPosition(self, board)

    def move_text(self, move: object) -> str:
        return move.uci() if isinstance(move, chess.Move) else super().move_text(move)

    def from_board(
        self, board: object, replay: Callable[[Position, Iterable[str]], Position]
    ) -> Position:
        if not isinstance(board, chess.Board) or board.uci_variant != "chess":
            return super().from_board(board, replay)
        is_same = board.chess960 == self._rules["UCI_Chess960"]
        game = self if is_same else self.with_rules({"UCI_Chess960": board.chess960})
        # A null move, or a board that was edited, leaves a history that is no game.
        with suppress(IllegalMoveError, InvalidPositionError):
            last = replay(game._set_up(board.root()), map(chess.Move.uci, board.move_stack))
            if isinstance(last, ChessPosition) and is_like(last.shared_board, board):
                return last
        return game.position(board.fen())

    def scattered(self, pieces: str, rng: random.Random) -> ChessPosition:
        if not re.fullmatch("K[QRBNP]{0,8}k[qrbnp]{0,8}", pieces):
            raise OptionError(f"expected pieces such as KRk or KPPkp, not {excerpt(pieces)}")
        board = chess.Board(None)
        for _ in range(_TRIES_TO_SCATTER):
            squares = rng.sample(chess.SQUARES, len(pieces))
            board.set_piece_map(
                dict(zip(squares, map(chess.Piece.from_symbol, pieces), strict=True))
            )
            if board.is_valid() and not (position := self.position(board.fen())).outcome:
                return position
        raise OptionError(f"{pieces} makes no position that is still to be decided")
