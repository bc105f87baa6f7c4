"""A shogi position: a board, and the rules that need its history. Moves are in USI notation."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Self

from oneply.engines.game import DECLARE_WIN, Game, Outcome, Position
from oneply.engines.games.shogi_board import KINDS_IN_HAND, SYMBOLS, WHITE, ShogiBoard, move_code
from oneply.engines.games.visits import MOST_NEARLY_REPEATED, Visit, Visits

_POINTS_TO_DECLARE = {"CSARule27": (28, 27), "CSARule24": (31, 31)}
_PIECES_IN_A_SET = 40
_MOVE = re.compile(r"[1-9][a-i][1-9][a-i]\+?|[PLNSGBR]\*[1-9][a-i]")
# In pawns, for each of SYMBOLS.
_WORTH = (0, 1, 3, 4, 5, 8, 10, 6, 0, 6, 6, 6, 6, 10, 12)


@cache
def _code(move: str) -> int:
    return 0 if move == DECLARE_WIN else move_code(move)


def _kings_touch(pieces: bytes) -> bool:
    black, white = (pieces.find(SYMBOLS.index("K") + side) for side in (0, WHITE))
    distance = max(abs(black // 9 - white // 9), abs(black % 9 - white % 9))
    return min(black, white) >= 0 and distance <= 1


def _check_runs_after(runs: tuple[int, ...], board: ShogiBoard) -> tuple[int, ...]:
    """For each side, how many of its latest moves in a row gave check, once `board` is reached."""
    run = runs[1 - board.turn] + 1 if board.is_check() else 0
    return (run, runs[1]) if board.turn else (runs[0], run)


def _end_of_cycle(plies: int, check_runs: tuple[int, ...]) -> Outcome:
    for side, checks in enumerate(check_runs):
        if checks >= plies // 2:
            return Outcome(1 - side, "perpetual check")
    return Outcome(None, "repetition")


class ShogiPosition(Position):
    __slots__ = (
        "_check_runs",
        "_left",
        "_moves",
        "_number",
        "_repeating",
        "_seen_thrice",
        "_sfen",
        "_visit",
        "_visits",
    )

    def __init__(
        self,
        game: Game,
        board: ShogiBoard,
        number: int,
        parent: Self | None = None,
        move: str | None = None,
    ) -> None:
        super().__init__(game, board.turn, parent, move)
        self._sfen: str = board.sfen
        self._number = number
        self._moves: tuple[str, ...] | None = None
        self._repeating: dict[str, Outcome] | None = None
        key, earlier = board.key, parent._visits if parent else Visits()
        self._visit: Visit | None = earlier.find(key)
        self._visits: Visits = earlier.plus(key, self.ply)
        self._seen_thrice: tuple[tuple[ShogiBoard, Visit], ...] = (
            parent._seen_thrice if parent else ()
        )
        if self._visit and self._visit.times == 2:
            self._seen_thrice = ((board, self._visit), *self._seen_thrice[:MOST_NEARLY_REPEATED])
        runs = _check_runs_after(parent._check_runs, board) if parent else (0, 0)
        self._check_runs: tuple[int, ...] = runs
        # For each side, a bit for each square that one of its pieces has left or been taken on.
        left = list(parent._left) if parent else [0, 0]
        if parent and move and "*" not in move and (code := _code(move)):
            is_capture = self._sfen.rpartition(" ")[2] != parent._sfen.rpartition(" ")[2]
            left[parent.turn] |= 1 << (code >> 7 & 0x7F)
            left[self.turn] |= is_capture << (code & 0x7F)
        self._left: tuple[int, ...] = tuple(left)

    @classmethod
    def from_checked_sfen(cls, game: Game, sfen: str, number: int) -> Self:
        board = ShogiBoard.from_sfen(sfen)
        if board.after_pass().is_check() or _kings_touch(board.pieces):
            raise ValueError("the side that is not to move is in check")
        return cls(game, board, number)

    def board(self) -> ShogiBoard:
        return ShogiBoard(self._sfen)

    @property
    def move_codes(self) -> tuple[int, ...]:
        """The code of each of `legal_moves`; 0 for the declaration."""
        return tuple(map(_code, self.legal_moves))

    @property
    def checking_codes(self) -> set[int]:
        """Those of `move_codes` that give check."""
        return set(map(_code, self.board().checks(self._board_moves())))

    def _board_moves(self) -> tuple[str, ...]:
        moves = self.legal_moves
        return moves[:-1] if moves[-1:] == (DECLARE_WIN,) else moves

    @property
    def text(self) -> str:
        return f"{self._sfen} {self._number}"

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if self._moves is None:
            board = self.board()
            moves = () if self.last_move == DECLARE_WIN else board.legal_moves()
            points = _POINTS_TO_DECLARE.get(str(self.game.rules["EnteringKingRule"]))
            can_declare = moves and points and board.can_declare(points[self.turn])
            self._moves = (*moves, DECLARE_WIN) if can_declare else moves
        return self._moves

    @property
    def plies_played(self) -> int:
        return self._number - 1

    @property
    def lead(self) -> int:
        board = self.board()
        black = sum(_WORTH[x % WHITE] * (-1 if x > WHITE else 1) for x in board.pieces)
        for kind, held, theirs in zip(KINDS_IN_HAND, *board.pieces_in_hand, strict=True):
            black += _WORTH[kind] * (held - theirs)
        return -100 * black if self.turn else 100 * black

    @property
    def repetitions(self) -> int:
        return self._visit.times if self._visit else 0

    @property
    def is_handicap(self) -> bool:
        board = self.board()
        held = sum(map(sum, board.pieces_in_hand))
        return held + 81 - board.pieces.count(0) < _PIECES_IN_A_SET

    def _end_by_repetition(self) -> Outcome:
        assert self._visit
        return _end_of_cycle(self.ply - self._visit.first_ply, self._check_runs)

    def _past_move_limit(self, number: int) -> bool:
        return 0 < int(self.game.rules["MaxMovesToDraw"]) < number

    @property
    def outcome(self) -> Outcome | None:
        if self.last_move == DECLARE_WIN:
            return Outcome(1 - self.turn, "entering king")
        if (board := self.board()).has_no_move():
            return Outcome(1 - self.turn, "checkmate" if board.is_check() else "no legal move")
        if self.repetitions >= 3:
            return self._end_by_repetition()
        return Outcome(None, "move limit") if self._past_move_limit(self._number) else None

    def endings(self) -> Mapping[str, Outcome]:
        if self._past_move_limit(self._number + 1):
            return super().endings()
        moves = self._board_moves()
        declaration = self.legal_moves[len(moves) :]
        candidates = {*self.repeating_moves(), *self.board().finishers(moves), *declaration}
        outcomes = ((move, self._after(move).outcome) for move in sorted(candidates))
        return {move: outcome for move, outcome in outcomes if outcome}

    def repeating_moves(self) -> Mapping[str, Outcome]:
        if self._repeating is None:
            self._repeating = self._find_repeating_moves()
        return self._repeating

    def _find_repeating_moves(self) -> dict[str, Outcome]:
        # A move can bring a position back only by going where that side has been.
        left = self._left[self.turn]
        returns = [x for x in self._board_moves() if left >> (_code(x) & 0x7F) & 1]
        repeating = [
            move for move, key in self.board().keys_after(returns) if self._visits.find(key)
        ]
        return {move: self._after(move)._end_by_repetition() for move in repeating}

    def moves_allowing_repetition(self) -> Iterator[tuple[str, Outcome]]:
        board = self.board()
        for earlier, visit in self._seen_thrice:
            # Two moves change at most four squares.
            if earlier.turn != self.turn or len(board.squares_unlike(earlier)) > 4:
                continue
            for move in self._board_moves():
                if (child := board.after(move)).is_one_move_from(earlier):
                    runs = _check_runs_after(_check_runs_after(self._check_runs, child), earlier)
                    yield move, _end_of_cycle(self.ply + 2 - visit.first_ply, runs)

    def read_move(self, text: str) -> str:
        move = text[0].upper() + text[1:].lower() if text[1:2] == "*" else text.lower()
        # A long line should not keep every position's list of moves alive.
        is_plain = self._moves is None and self.last_move != DECLARE_WIN and _MOVE.fullmatch(move)
        if (is_plain and self.board().allows(move)) or move in self.legal_moves:
            return move
        raise self._illegal(text)

    def _after(self, move: str) -> Self:
        board = self.board().after_pass() if move == DECLARE_WIN else self.board().after(move)
        return type(self)(self.game, board, self._number + 1, self, move)

    def diagram(self) -> str:
        pieces = self.board().pieces
        lines = ["".join(f"{file:>3}" for file in range(9, 0, -1))]
        for rank, letter in enumerate("abcdefghi"):
            row = [pieces[file * 9 + rank] for file in range(8, -1, -1)]
            symbols = [SYMBOLS[piece % WHITE] or "." for piece in row]
            cells = [s.lower() if x > WHITE else s for s, x in zip(symbols, row, strict=True)]
            lines.append("".join(f"{cell:>3}" for cell in cells) + f"  {letter}")
        return "\n".join([*lines, f"  In hand: {self._sfen.split()[2]}"])
