"""A shogi board with no history, and the moves that it allows. This is the one user of rsshogi.

Squares run down the files, from 1a as 0 to 9i as 80. A piece is its place in SYMBOLS, plus WHITE
for one of White's. A move's code is its target, plus its source shifted by 7 bits, plus 1 << 14 for
a promotion. The source of a drop is 80 plus the piece.
"""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter

from rsshogi.core import Board, Move
from rsshogi.types import Color, Square

SYMBOLS = ("", *"PLNSBRGK", *(f"+{letter}" for letter in "PLNSBR"))
WHITE = 16
KINDS_IN_HAND = tuple(map(SYMBOLS.index, "PLNSGBR"))
_KING, _PROMOTED = 8, 8
_MAJOR_PIECES = tuple(map(SYMBOLS.index, ("B", "R", "+B", "+R")))
_CSA_NAMES = ("", *re.findall("..", "FUKYKEGIKAHIKIOUTONYNKNGUMRY"))
_COLOURS = (Color.BLACK, Color.WHITE)
_SFEN_CELLS = str.maketrans(
    {str(run): "\0" * run for run in range(1, 10)}
    | {letter: chr(kind) for kind, letter in enumerate("PLNSBRGK", 1)}
    | {letter: chr(kind) for kind, letter in enumerate("plnsbrgk", 1 + WHITE)}
    | {"/": ""}
)
_DOWN_THE_FILES = itemgetter(*(9 * rank + 8 - file for file in range(9) for rank in range(9)))
# One move can take a piece, pin two more and cover the king's flights.
_MOVERS_THAT_ONE_MOVE_STOPS = 4


@cache
def _name(number: int) -> str:
    return Move(number).to_usi()


@cache
def _move(name: str) -> Move:
    return Move.from_usi(name)


@cache
def move_code(name: str) -> int:
    return int(_move(name).to_apery())


@cache
def _source(number: int) -> str:
    return _name(number)[:2]


@lru_cache(256)
def _hands(text: str) -> tuple[tuple[int, ...], ...]:
    held = {letter: int(count or 1) for count, letter in re.findall(r"(\d*)(\D)", text)}
    return tuple(tuple(held.get(x, 0) for x in letters) for letters in ("PLNSGBR", "plnsgbr"))


class _OwnBoards(threading.local):
    """rsshogi aborts the process if a board is touched by any thread but the one that made it."""

    def __init__(self) -> None:
        self.of_sfen = lru_cache(4)(lambda sfen: Board(f"{sfen} 1"))


_boards = _OwnBoards()


class ShogiBoard:
    """It never changes. Moves are in USI notation, and those given to it must be legal."""

    __slots__ = ("sfen", "turn")

    def __init__(self, sfen: str) -> None:
        self.sfen = sfen
        """As rsshogi writes it, without a move number."""
        self.turn = int(" w " in sfen)

    @classmethod
    def _like(cls, board: Board) -> "ShogiBoard":
        return cls(board.to_sfen().rpartition(" ")[0])

    @classmethod
    def from_sfen(cls, sfen: str) -> "ShogiBoard":
        return cls._like(Board(f"{sfen} 1"))

    @property
    def _board(self) -> Board:
        return _boards.of_sfen(self.sfen)

    @property
    def key(self) -> int:
        return self._board.zobrist_hash()

    @property
    def pieces(self) -> bytes:
        """By square, with 0 for none."""
        first, *promoted = self.sfen.partition(" ")[0].translate(_SFEN_CELLS).split("+")
        cells = "".join([first, *[chr(ord(x[0]) + _PROMOTED) + x[1:] for x in promoted]])
        return bytes(_DOWN_THE_FILES(cells.encode()))

    @property
    def pieces_in_hand(self) -> tuple[tuple[int, ...], ...]:
        """For each side, how many it holds of each of KINDS_IN_HAND."""
        return _hands(self.sfen.rpartition(" ")[2])

    def is_check(self) -> bool:
        return self._board.is_in_check()

    def attackers(self, square: int, side: int) -> list[int]:
        """The squares of that side's pieces that attack or defend this one, pinned or not."""
        found = self._board.attackers_to_color_current(_COLOURS[side], Square(square))
        return [int(found.pop_lsb() or 0) for _ in range(found.count())]

    def has_no_move(self) -> bool:
        return self._board.is_mated()

    def legal_moves(self) -> tuple[str, ...]:
        # Sorted, so that a seed gives the same games with every version of the library.
        return tuple(map(_name, sorted(map(int, self._board.legal_moves()))))

    def allows(self, move: str) -> bool:
        """For any text in the form of a move. It is quicker than naming every legal one."""
        try:
            return int(_move(move)) in map(int, self._board.legal_moves())
        except ValueError:
            return False

    def can_declare(self, points: int) -> bool:
        """Whether the mover's king has entered with ten more pieces, and it has these points."""
        king = self._board.king_square(_COLOURS[self.turn])
        ranks = range(6, 9) if self.turn else range(3)
        if not king.is_valid() or king.rank not in ranks or self.is_check():
            return False
        pieces = self.pieces
        kinds = [x - WHITE * self.turn for rank in ranks for x in pieces[rank::9]]
        entered = [kind for kind in kinds if 0 < kind < WHITE and kind != _KING]
        held = zip(KINDS_IN_HAND, self.pieces_in_hand[self.turn], strict=True)
        counted = entered + [kind for kind, count in held for _ in range(count)]
        return len(entered) >= 10 and sum(5 if x in _MAJOR_PIECES else 1 for x in counted) >= points

    def after(self, move: str) -> "ShogiBoard":
        board = self._board.copy()
        board.apply_move(_move(move))
        return self._like(board)

    def _passed(self) -> Board:
        pieces, _, hands = self.sfen.split()
        return Board(f"{pieces} {'wb'[self.turn]} {hands} 1")

    def after_pass(self) -> "ShogiBoard":
        return self._like(self._passed())

    def _trying(self, moves: Iterable[str]) -> Iterator[tuple[str, Board]]:
        """Each move, and a board that shows it until the next is asked for."""
        board = self._board.copy()
        for move in moves:
            board.apply_move(_move(move))
            yield move, board
            board.undo_move(_move(move))

    def checks(self, moves: Iterable[str]) -> list[str]:
        return [move for move, board in self._trying(moves) if board.is_in_check()]

    def keys_after(self, moves: Iterable[str]) -> list[tuple[str, int]]:
        return [(move, board.zobrist_hash()) for move, board in self._trying(moves)]

    def squares_unlike(self, other: "ShogiBoard") -> list[int]:
        return [
            at for at, (x, y) in enumerate(zip(self.pieces, other.pieces, strict=True)) if x != y
        ]

    def is_one_move_from(self, other: "ShogiBoard") -> bool:
        """Whether a legal move gives `other`, which is of this game and the other side's turn."""
        now, then, changed = self.pieces, other.pieces, self.squares_unlike(other)
        targets = [x for x in changed if then[x] and then[x] // WHITE == self.turn]
        sources = [x for x in changed if not then[x]]
        # No piece leaves the game, so the mover's hand follows from all else.
        if self.pieces_in_hand[other.turn] != other.pieces_in_hand[other.turn]:
            return False
        if len(targets) != 1 or len(sources) != len(changed) - 1 or len(sources) > 1:
            return False
        piece = then[targets[0]]
        source, gain = (sources[0], piece - now[sources[0]]) if sources else (80 + piece % WHITE, 0)
        code = targets[0] | source << 7 | bool(gain) << 14
        return gain in (0, _PROMOTED) and code in map(move_code, self.legal_moves())

    def _cannot_stalemate(self) -> bool:
        if any(self.pieces_in_hand[1 - self.turn][3:]):  # These can be dropped anywhere.
            return True
        movers = () if self.is_check() else map(_source, map(int, self._passed().legal_moves()))
        return len(set(movers)) > _MOVERS_THAT_ONE_MOVE_STOPS

    def finishers(self, moves: Iterable[str]) -> list[str]:
        """Those after which the opponent has no move."""
        if self._board.solve_mate_in_one() is None and self._cannot_stalemate():
            return []
        return [move for move, board in self._trying(moves) if board.is_mated()]

    def ki2(self, move: str) -> str:
        """The move in Japanese, with no mark for its side."""
        return (_move(move).to_ki2(self._board) or "")[1:]

    def csa_pos(self) -> str:
        def name(piece: int) -> str:
            return "+-"[piece // WHITE] + _CSA_NAMES[piece % WHITE] if piece else " * "

        pieces = self.pieces
        lines = [f"P{rank + 1}" + "".join(map(name, pieces[rank::9][::-1])) for rank in range(9)]
        for sign, counts in zip("+-", self.pieces_in_hand, strict=True):
            held = zip(KINDS_IN_HAND, counts, strict=True)
            lines += [f"P{sign}" + f"00{_CSA_NAMES[kind]}" * count for kind, count in held if count]
        return "\n".join([*lines, "+-"[self.turn], ""])
