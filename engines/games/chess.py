"""Chess and Chess960, on python-chess. Moves are in UCI notation."""

import random
import re
from collections.abc import Mapping
from typing import Any, Self

import chess

from oneply.engines.errors import InvalidPositionError, OptionError, excerpt
from oneply.engines.game import Game, Outcome, Position
from oneply.engines.games.visits import Visits
from oneply.engines.options import Option
from oneply.engines.scores import ScoreScale

_COORDINATES = re.compile("[a-h][1-8][a-h][1-8]", re.IGNORECASE)
_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
_TRIES_TO_SCATTER = 1000
_REPETITION = Outcome(None, "repetition")
_LINES_THROUGH = [
    rank[chess.BB_EMPTY] | file[chess.BB_EMPTY] | diagonals[chess.BB_EMPTY]
    for rank, file, diagonals in zip(
        chess.BB_RANK_ATTACKS, chess.BB_FILE_ATTACKS, chess.BB_DIAG_ATTACKS, strict=True
    )
]
_UNPLAYABLE = {
    chess.STATUS_EMPTY_BOARD: "the board is empty",
    chess.STATUS_MISSING_KING: "a king is missing",
    chess.STATUS_TOO_MANY_KINGS: "there are too many kings",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on a back rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}


def _key(board: chess.Board) -> tuple[Any, ...]:
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.occupied,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.castling_rights,
        board.ep_square if board.ep_square and board.has_legal_en_passant() else None,
    )


def _can_move(board: chess.Board) -> bool:
    # Out of check, a pawn that is on no line of its king's cannot be pinned.
    own = board.occupied_co[board.turn]
    pawns = board.pawns & own & ~_lines_of_king(board, board.turn)
    steps = pawns << 8 if board.turn == chess.WHITE else pawns >> 8
    if steps & ~board.occupied and not board.is_check():
        return True
    return any(board.generate_legal_moves())


def _judge(board: chess.Board, repetitions: int) -> Outcome | None:
    if not _can_move(board):
        if board.is_check():
            return Outcome(int(board.turn == chess.WHITE), "checkmate")
        return Outcome(None, "stalemate")
    if not board.pawns | board.rooks | board.queens and board.is_insufficient_material():
        return Outcome(None, "insufficient material")
    if repetitions >= 2:
        return _REPETITION
    return Outcome(None, "fifty moves") if board.halfmove_clock >= 100 else None


def _lines_of_king(board: chess.Board, colour: bool) -> int:
    return _LINES_THROUGH[chess.msb(board.kings & board.occupied_co[colour])]


def _is_far_from_a_draw(board: chess.Board) -> bool:
    """Whether the opponent has three pawns or pieces that could move and cannot be pinned.

    One move stops at most two, so it cannot stalemate. Nor can it leave too little material.
    """
    if (board.pawns | board.rooks | board.queens).bit_count() < 2:
        return False
    free = board.occupied_co[not board.turn] & ~board.kings & ~_lines_of_king(board, not board.turn)
    steps = (free & board.pawns) >> 8 if board.turn == chess.WHITE else (free & board.pawns) << 8
    movers = (steps & ~board.occupied).bit_count()
    for square in chess.scan_reversed(free & ~board.pawns if movers < 3 else 0):
        movers += bool(board.attacks_mask(square) & ~board.occupied)
    return movers >= 3


def _screens(board: chess.Board, king: int) -> int:
    """The pieces that alone stand between this king and a slider of the side to move."""
    straight = chess.BB_RANK_ATTACKS[king][0] | chess.BB_FILE_ATTACKS[king][0]
    sliders = straight & (board.rooks | board.queens)
    sliders |= chess.BB_DIAG_ATTACKS[king][0] & (board.bishops | board.queens)
    screens = 0
    for slider in chess.scan_reversed(sliders & board.occupied_co[board.turn]):
        between = chess.between(king, slider) & board.occupied
        screens |= between if between.bit_count() == 1 else 0
    return screens


def _possible_checks(board: chess.Board, moves: Mapping[str, chess.Move]) -> list[str]:
    king, occupied = chess.msb(board.kings & board.occupied_co[not board.turn]), board.occupied
    straight = chess.BB_RANK_ATTACKS[king][occupied & chess.BB_RANK_MASKS[king]]
    straight |= chess.BB_FILE_ATTACKS[king][occupied & chess.BB_FILE_MASKS[king]]
    diagonal = chess.BB_DIAG_ATTACKS[king][occupied & chess.BB_DIAG_MASKS[king]]
    pawn_targets = chess.BB_PAWN_ATTACKS[not board.turn][king] | chess.BB_BACKRANKS
    # En passant and castling change a third square as well.
    pawn_targets |= 0 if board.ep_square is None else 1 << board.ep_square
    king_targets = chess.BB_BACKRANKS if board.castling_rights else 0
    targets = [0] * 64
    for pieces, squares in (
        (board.pawns, pawn_targets),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.bishops, diagonal),
        (board.rooks, straight),
        (board.queens, straight | diagonal),
        (board.kings, king_targets),
        (_screens(board, king), chess.BB_ALL),
    ):
        for square in chess.scan_reversed(pieces & board.occupied_co[board.turn]):
            targets[square] = squares
    return [x for x, move in moves.items() if targets[move.from_square] >> move.to_square & 1]


class ChessPosition(Position):
    __slots__ = ("_board", "_fen", "_moves", "_read", "_repetitions", "_visits")

    def __init__(
        self, game: Game, board: chess.Board, parent: Self | None = None, move: str | None = None
    ) -> None:
        super().__init__(game, int(board.turn == chess.BLACK), parent, move)
        self._board = board
        self._moves: dict[str, chess.Move] | None = None
        self._fen = ""
        # A client reads an engine's move, and the referee then reads it again.
        self._read: dict[str, chess.Move] = {}
        earlier = parent._visits if parent and board.halfmove_clock else Visits()
        key = _key(board)
        visit = earlier.find(key)
        self._repetitions = visit.times if visit else 0
        self._visits: Visits = earlier.plus(key, self.ply)

    def board(self) -> chess.Board:
        """A copy that the caller may change. It has no move stack."""
        return self._board.copy(stack=False)

    def _legal(self) -> dict[str, chess.Move]:
        if self._moves is None:
            names = chess.SQUARE_NAMES
            self._moves = {
                x.uci() if x.promotion else names[x.from_square] + names[x.to_square]: x
                for x in self._board.generate_legal_moves()
            }
        return self._moves

    @property
    def chess_moves(self) -> list[chess.Move]:
        """python-chess's form of each of `legal_moves`."""
        return [chess.Move(*move) for move in self.move_parts]

    @property
    def move_parts(self) -> list[tuple[int, int, int | None]]:
        """The source, the target and the promotion of each of `legal_moves`."""
        return [(x.from_square, x.to_square, x.promotion) for x in self._legal().values()]

    @property
    def text(self) -> str:
        self._fen = self._fen or self._board.fen()
        return self._fen

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._legal())

    @property
    def outcome(self) -> Outcome | None:
        return _judge(self._board, self._repetitions)

    def _identity(self) -> str:
        board = self._board
        return repr((_key(board), board.halfmove_clock, board.fullmove_number))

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
        board, legal = self._board, self._legal()
        if board.halfmove_clock >= 99 or not _is_far_from_a_draw(board):
            suspects = list(legal)
        else:
            suspects = [*_possible_checks(board, legal), *self.repeating_moves()]
        if not suspects:
            return {}
        board, endings = self.board(), {}
        for name in suspects:
            board.push(legal[name])
            visit = self._visits.find(_key(board))
            if outcome := _judge(board, visit.times if visit else 0):
                endings[name] = outcome
            board.pop()
        return endings

    def repeating_moves(self) -> Mapping[str, Outcome]:
        board, repeating = self._board, {}
        if min(board.halfmove_clock, self.ply) < 3:
            return {}
        *pieces, _, rights, _ = _key(board)
        for name, move in self._legal().items():
            # The key if the piece simply slid there; any other kind of move is never a repeat.
            source = 1 << move.from_square
            slid = (x ^ (source | 1 << move.to_square) if x & source else x for x in pieces)
            key = (*slid, not board.turn, rights, None)
            if self._visits.find(key) and self._after(name).repetitions:
                repeating[name] = _REPETITION
        return repeating

    def read_move(self, text: str) -> str:
        if text in (self._moves or self._read):
            return text
        if len(text) == 4 and text[:2] in _SQUARES and text[2:] in _SQUARES:
            # The usual case, kept quick. A king's move may be castling, which has two spellings.
            move = chess.Move(_SQUARES[text[:2]], _SQUARES[text[2:]])
            if not self._board.kings >> move.from_square & 1 and self._board.is_legal(move):
                self._read[text] = move
                return text
        parsers = (chess.Board.parse_uci, text.lower()), (chess.Board.parse_san, text)
        for parse, spelling in parsers if _COORDINATES.match(text) else parsers[1:]:
            try:
                if move := parse(self._board, spelling):
                    self._read[name := move.uci()] = move
                    return name
            except ValueError:
                continue
        raise self._illegal(text)

    def spell(self, move: str) -> str:
        return self.board().san(chess.Move.from_uci(move))

    def _after(self, move: str) -> Self:
        board = self.board()
        board.push((self._moves or self._read)[move])
        board.clear_stack()
        return type(self)(self.game, board, self, move)

    def diagram(self) -> str:
        rows = str(self._board).splitlines()
        return "\n".join([*(f"{8 - i} {row}" for i, row in enumerate(rows)), "  a b c d e f g h"])


class Chess(Game):
    name = "chess"
    sides = ("White", "Black")
    scale = ScoreScale(spread=150, draw_margin=90)
    most_moves = 256
    phase_starts = (20, 70)
    varied_plies = 8
    usual_picker = "policy"
    level_temperatures = (4.4, 3.6, 3.05, 2.6, 2.2, 1.85, 1.5, 1.15, 0.72)
    record_format = "PGN"
    won_endings = ("KQk", "KRk")
    rule_options = (
        Option("UCI_Chess960", "switch", False, "Chess960; castling is written king takes rook"),
    )

    def position(self, text: str | None = None) -> ChessPosition:
        fen = chess.STARTING_FEN if text is None else " ".join(text.split())
        try:
            board = chess.Board(fen, chess960=bool(self._rules["UCI_Chess960"]))
        except ValueError as error:
            cause = str(error).split(":")[0]
            raise InvalidPositionError(f"invalid FEN {excerpt(fen)}: {cause}") from None
        board.promoted = chess.BB_EMPTY
        board.castling_rights = board.clean_castling_rights()
        status = board.status()
        for fault, cause in _UNPLAYABLE.items():
            if status & fault:
                raise InvalidPositionError(f"invalid FEN {excerpt(fen)}: {cause}")
        if status & chess.STATUS_INVALID_EP_SQUARE:
            board.ep_square = None
        return ChessPosition(self, board)

    def scattered(self, pieces: str, chance: random.Random) -> ChessPosition:
        if not re.fullmatch("K[QRBNP]{0,8}k[qrbnp]{0,8}", pieces):
            raise OptionError(f"expected pieces such as KRk or KPPkp, not {excerpt(pieces)}")
        board = chess.Board(None)
        for _ in range(_TRIES_TO_SCATTER):
            squares = chance.sample(chess.SQUARES, len(pieces))
            board.set_piece_map(
                dict(zip(squares, map(chess.Piece.from_symbol, pieces), strict=True))
            )
            if board.is_valid() and not (position := self.position(board.fen())).outcome:
                return position
        raise OptionError(f"{pieces} makes no position that is still to be decided")
