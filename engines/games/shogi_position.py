"""A shogi position, on cshogi. Moves are in USI notation.

cshogi holds one position at a time and never its history: it calls a repetition at the second
occurrence, where the rule says the fourth.
"""

from collections.abc import Mapping
from typing import Any, Self

import cshogi

from oneply.engines.game import Game, Outcome, Position
from oneply.engines.games.shogi import DECLARE_WIN
from oneply.engines.games.visits import Visit, Visits

_LAWS = {"CSARule27": cshogi.LAW_27, "CSARule24": cshogi.LAW_24}
_NO_SQUARE = 81
_MOVES_BETWEEN_REPEATS = 4
# In pawns, by cshogi's number for each kind of piece.
_WORTH = (0, 1, 3, 4, 5, 8, 10, 6, 0, 6, 6, 6, 6, 10, 12)
_KINDS_IN_HAND = (1, 2, 3, 4, 7, 5, 6)


def _kings_touch(board: Any) -> bool:
    black, white = board.king_square(cshogi.BLACK), board.king_square(cshogi.WHITE)
    distance = max(abs(black // 9 - white // 9), abs(black % 9 - white % 9))
    return _NO_SQUARE not in (black, white) and distance <= 1


class ShogiPosition(Position):
    __slots__ = ("_check_runs", "_key", "_moves", "_number", "_sfen", "_visit", "_visits")

    def __init__(
        self,
        game: Game,
        board: Any,
        number: int,
        parent: Self | None = None,
        move: str | None = None,
    ) -> None:
        super().__init__(game, board.turn, parent, move)
        self._sfen: str = board.sfen().rpartition(" ")[0]
        self._number = number
        self._moves: dict[str, int] | None = None
        self._key: int = board.zobrist_hash()
        earlier = parent._visits if parent else Visits()
        self._visit: Visit | None = earlier.find(self._key)
        self._visits: Visits = earlier.plus(self._key, self.ply)
        # For each side, how many of its latest moves in a row gave check.
        runs = list(parent._check_runs) if parent else [0, 0]
        if parent:
            runs[parent.turn] = runs[parent.turn] + 1 if board.is_check() else 0
        self._check_runs: tuple[int, ...] = tuple(runs)

    @classmethod
    def from_checked_sfen(cls, game: Game, sfen: str, number: int) -> Self:
        pieces, turn, hands = sfen.split()
        waiting = cshogi.Board(f"{pieces} {'w' if turn == 'b' else 'b'} {hands} 1")
        if waiting.is_check() or _kings_touch(waiting):
            raise ValueError("the side that is not to move is in check")
        return cls(game, cshogi.Board(f"{sfen} 1"), number)

    def board(self) -> Any:
        """A new `cshogi.Board` with no history."""
        return cshogi.Board(f"{self._sfen} 1")

    def _legal(self) -> dict[str, int]:
        if self._moves is None:
            board = self.board()
            codes = [] if self.last_move == DECLARE_WIN else list(board.legal_moves)
            self._moves = dict(zip(map(cshogi.move_to_usi, codes), codes, strict=True))
            law = _LAWS.get(str(self.game.rules["EnteringKingRule"]))
            has_king = board.king_square(self.turn) != _NO_SQUARE
            if codes and law is not None and has_king and board.is_nyugyoku(law):
                self._moves[DECLARE_WIN] = cshogi.MOVE_NONE
        return self._moves

    @property
    def move_codes(self) -> tuple[int, ...]:
        """cshogi's number for each of `legal_moves`; 0 for the declaration."""
        return tuple(self._legal().values())

    @property
    def checking_codes(self) -> set[int]:
        """Those of `move_codes` that give check."""
        board = self.board()
        has_target = board.king_square(1 - self.turn) != _NO_SQUARE
        return set(board.check_moves) if has_target else set()

    @property
    def text(self) -> str:
        return f"{self._sfen} {self._number}"

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._legal())

    @property
    def plies_played(self) -> int:
        return self._number - 1

    @property
    def lead(self) -> int:
        board = self.board()
        black = sum(_WORTH[x % 16] * (-1 if x > 16 else 1) for x in board.pieces)
        for kind, held, theirs in zip(_KINDS_IN_HAND, *board.pieces_in_hand, strict=True):
            black += _WORTH[kind] * (held - theirs)
        return -100 * black if self.turn else 100 * black

    @property
    def repetitions(self) -> int:
        return self._visit.times if self._visit else 0

    def _end_by_repetition(self) -> Outcome:
        assert self._visit
        moves_each = (self.ply - self._visit.first_ply) // 2
        for side, checks in enumerate(self._check_runs):
            if checks >= moves_each:
                return Outcome(1 - side, "perpetual check")
        return Outcome(None, "repetition")

    def _past_move_limit(self, number: int) -> bool:
        return 0 < int(self.game.rules["MaxMovesToDraw"]) < number

    @property
    def outcome(self) -> Outcome | None:
        if self.last_move == DECLARE_WIN:
            return Outcome(1 - self.turn, "entering king")
        if (board := self.board()).is_game_over():
            return Outcome(1 - self.turn, "checkmate" if board.is_check() else "no legal move")
        if self.repetitions >= 3:
            return self._end_by_repetition()
        return Outcome(None, "move limit") if self._past_move_limit(self._number) else None

    def endings(self) -> Mapping[str, Outcome]:
        if self._past_move_limit(self._number + 1):
            return super().endings()
        board, candidates = self.board(), list(self.repeating_moves())
        for name, code in self._legal().items():
            if name == DECLARE_WIN:
                candidates.append(name)
                continue
            board.push(code)
            if board.is_game_over():
                candidates.append(name)
            board.pop()
        outcomes = ((move, self._after(move).outcome) for move in candidates)
        return {move: outcome for move, outcome in outcomes if outcome}

    def repeating_moves(self) -> Mapping[str, Outcome]:
        if self.ply + 1 < _MOVES_BETWEEN_REPEATS:
            return {}
        board, repeating = self.board(), {}
        for name, code in self._legal().items():
            if name != DECLARE_WIN:
                board.push(code)
                if self._visits.find(board.zobrist_hash()):
                    repeating[name] = self._after(name)._end_by_repetition()
                board.pop()
        return repeating

    def read_move(self, text: str) -> str:
        move = text[0].upper() + text[1:].lower() if text[1:2] == "*" else text.lower()
        known = self._moves is not None
        legal = move in self._legal()
        if not known:
            # A long line would otherwise keep every position's moves alive.
            self._moves = None
        if not legal:
            raise self._illegal(text)
        return move

    def _after(self, move: str) -> Self:
        board = self.board()
        if move == DECLARE_WIN:
            board.push_pass()
        else:
            board.push_usi(move)
        return type(self)(self.game, board, self._number + 1, self, move)

    def diagram(self) -> str:
        pieces = self.board().pieces
        lines = ["".join(f"{file:>3}" for file in range(9, 0, -1))]
        for rank, letter in enumerate("abcdefghi"):
            row = [pieces[file * 9 + rank] for file in range(8, -1, -1)]
            symbols = [cshogi.PIECE_SYMBOLS[piece % 16] or "." for piece in row]
            cells = [s if piece > 16 else s.upper() for s, piece in zip(symbols, row, strict=True)]
            lines.append("".join(f"{cell:>3}" for cell in cells) + f"  {letter}")
        return "\n".join([*lines, f"  In hand: {self._sfen.split()[2]}"])
