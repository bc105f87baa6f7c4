"""Gomoku, renju and caro. Points are named as in GTP: columns skip I, row 1 is at the bottom."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import compress
from typing import Self

from oneply.engines.errors import IllegalMoveError, InvalidPositionError, excerpt
from oneply.engines.game import Game, Outcome, Position
from oneply.engines.games import gomoku_lines as lines
from oneply.engines.options import Option
from oneply.engines.scores import ScoreScale

COLUMNS = "abcdefghjklmnopqrstuvw"
BLACK, WHITE = 0, 1


def point_name(x: int, y: int, size: int) -> str:
    """The name of the point in column x and row y, counted from 0 at the top left."""
    if not (0 <= x < size and 0 <= y < size):
        raise IllegalMoveError(f"{x},{y} is off the {size}x{size} board")
    return f"{COLUMNS[x]}{size - y}"


def point_coordinates(name: str, size: int) -> tuple[int, int]:
    return COLUMNS.index(name[0]), size - int(name[1:])


@cache
def _bit_numbers(size: int) -> dict[str, int]:
    span = range(size)
    return {point_name(x, y, size): y * lines.STRIDE + x for y in span for x in span}


@cache
def _point_names(size: int) -> list[str]:
    """By bit number."""
    names = {bit: name for name, bit in _bit_numbers(size).items()}
    return [names.get(bit, "") for bit in range(size * lines.STRIDE)]


class GomokuPosition(Position):
    __slots__ = ("_forbidden", "_stones", "_winner")
    _game: "Gomoku"

    def __init__(
        self,
        game: "Gomoku",
        turn: int,
        stones: tuple[int, int],
        winner: int | None,
        parent: Self | None = None,
        move: str | None = None,
    ) -> None:
        super().__init__(game, turn, parent, move)
        self._stones = stones
        self._winner = winner
        self._forbidden: int | None = None

    @property
    def game(self) -> "Gomoku":
        return self._game

    @property
    def stones(self) -> tuple[int, int]:
        """Black's bitboard and White's."""
        return self._stones

    @property
    def _empty(self) -> int:
        return lines.whole_board(self._game.size) & ~(self._stones[BLACK] | self._stones[WHITE])

    @property
    def plies_played(self) -> int:
        return (self._stones[BLACK] | self._stones[WHITE]).bit_count()

    @property
    def forbidden(self) -> int:
        """The bitboard of points that Black may not take, whoever is to move."""
        if self._forbidden is None:
            renju = self._game.rule == "renju"
            self._forbidden = lines.forbidden_points(self._stones[0], self._empty) if renju else 0
        return self._forbidden

    @property
    def playable(self) -> int:
        """The bitboard of `legal_moves`, which lists its bits from the lowest."""
        if self._winner is not None:
            return 0
        return self._empty & ~self.forbidden if self.turn == BLACK else self._empty

    def names(self, points: int) -> tuple[str, ...]:
        bits = f"{points:b}"[::-1].encode().replace(b"0", b"\0")
        return tuple(compress(_point_names(self._game.size), bits))

    def _winning(self, side: int) -> int:
        return self._game.winning_points(side, self._stones[side], self._stones[1 - side])

    @property
    def rows(self) -> list[str]:
        """X for Black, O for White and a dot for empty, from the top."""
        black, white = self._stones
        size = self._game.size
        return [
            "".join(".XO"[(black >> i & 1) + 2 * (white >> i & 1)] for i in range(row, row + size))
            for row in range(0, size * lines.STRIDE, lines.STRIDE)
        ]

    @property
    def text(self) -> str:
        board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(self.rows))
        return f"{board} {'XO'[self.turn]}"

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self.names(self.playable)

    @property
    def outcome(self) -> Outcome | None:
        if self._winner is not None:
            return Outcome(self._winner, "five in a row")
        return None if self.playable else Outcome(None, "no point left")

    def endings(self) -> Mapping[str, Outcome]:
        # Only on a crowded board can a move leave the other side with no point to play.
        if self._empty.bit_count() <= self._stones[BLACK].bit_count() // 2 + 1:
            return super().endings()
        fives = self.names(self._winning(self.turn) & self.playable)
        return dict.fromkeys(fives, Outcome(self.turn, "five in a row"))

    def plausible_moves(self) -> tuple[str, ...]:
        board = lines.whole_board(self._game.size)
        if stones := self._stones[BLACK] | self._stones[WHITE]:
            near = lines.grown(lines.grown(stones) & board)
        else:
            near = lines.whole_board(max(0, self._game.size - 6)) << 3 * (lines.STRIDE + 1)
        return self.names(near & self.playable) or self.legal_moves

    def parries(self) -> tuple[str, ...]:
        fives = self._winning(1 - self.turn) & self.playable
        return self.names((fives and self._game.is_caro and self._caro_parries(fives)) or fives)

    def open_fours(self) -> tuple[str, ...]:
        """The moves that make one."""
        exact = self._game.needs_exactly_five(self.turn)
        found = lines.open_four_points(self._stones[self.turn], self._empty, exact)
        return self.names(found & self.playable) if found else ()

    def unstoppable_moves(self) -> tuple[str, ...]:
        # In caro one stone can spoil both of an open four's fives.
        return () if self._game.is_caro else self.open_fours()

    def _caro_parries(self, fives: int) -> int:
        """A five is also stopped by closing its second end, which can stop two fives at once."""
        side, empty = 1 - self.turn, self._empty
        theirs, ours = self._stones[side], self._stones[self.turn]
        first = fives & -fives
        return sum(
            point
            for point in lines.points((first | lines.run_ends(theirs, first)) & empty)
            if not self._game.winning_points(side, theirs, ours | point) & empty & ~point
        )

    def read_move(self, text: str) -> str:
        bit = _bit_numbers(self._game.size).get(text.lower())
        if bit is None or self._winner is not None or not self._empty >> bit & 1:
            raise self._illegal(text)
        restricted = self._game.rule == "renju" and self.turn == BLACK
        if restricted and lines.is_forbidden(self._stones[BLACK], self._empty, 1 << bit):
            raise IllegalMoveError(f"illegal move {excerpt(text)}: renju forbids it to Black")
        return text.lower()

    def _after(self, move: str) -> Self:
        point = 1 << _bit_numbers(self._game.size)[move]
        black, white = self._stones
        stones = (black, white | point) if self.turn else (black | point, white)
        winner = self.turn if self._winning(self.turn) & point else None
        return type(self)(self._game, 1 - self.turn, stones, winner, self, move)

    def diagram(self) -> str:
        size = self._game.size
        rows = (f"{size - y:>2} {' '.join(row)}" for y, row in enumerate(self.rows))
        return "\n".join([*rows, "   " + " ".join(COLUMNS[:size].upper())])


class Gomoku(Game):
    name = "gomoku"
    sides = ("Black", "White")
    scale = ScoreScale(spread=250, draw_margin=5)
    most_moves = lines.LARGEST_SIZE**2
    phase_starts = (10, 30)
    record_format = "SGF"
    rule_options = (
        Option("Size", "integer", 15, "the side of the board", 5, lines.LARGEST_SIZE),
        Option(
            "Rule",
            "choice",
            "freestyle",
            "five or more wins; exactly five wins; renju, with Black's forbidden moves; caro, where"
            " a five that is blocked at both ends does not win; or caro6, where six also wins",
            choices=("freestyle", "standard", "renju", "caro", "caro6"),
        ),
    )

    @property
    def size(self) -> int:
        return int(self._rules["Size"])

    @property
    def rule(self) -> str:
        return str(self._rules["Rule"])

    @property
    def is_caro(self) -> bool:
        """Whether the opponent's stones at both ends spoil a five. The board's edge does not."""
        return self._rules["Rule"] in ("caro", "caro6")

    def needs_exactly_five(self, side: int) -> bool:
        rule = self._rules["Rule"]
        return rule in ("standard", "caro") or (rule == "renju" and side == BLACK)

    def winning_points(self, side: int, own: int, other: int) -> int:
        """The points, empty or not, where a stone of `side` wins, given both sides' bitboards."""
        blockers = other if self.is_caro else 0
        return lines.winning_points(own, self.needs_exactly_five(side), blockers)

    def set_up(self, colours: Mapping[str, int], turn: int) -> GomokuPosition:
        """A position from each stone's point and colour, in any order and any numbers."""
        bits = _bit_numbers(self.size)
        black, white = (
            sum(1 << bits[point] for point, colour in colours.items() if colour == side)
            for side in (BLACK, WHITE)
        )
        winner = None
        for side, own, other in (BLACK, black, white), (WHITE, white, black):
            if self.winning_points(side, own, other) & own:
                winner = side
        return GomokuPosition(self, turn, (black, white), winner)

    def position(self, text: str | None = None) -> GomokuPosition:
        """`text` is rows from the top, parted by /, then the side to move: `5/5/2X2/5/5 O`.

        A number is that many empty points. The rows set the size.
        """
        if text is None:
            return self.set_up({}, BLACK)
        found = re.fullmatch(r"([XO./0-9]{1,600})\s+([XO])", text.strip().upper())
        board = re.sub("[0-9]{1,2}", lambda run: "." * int(run[0]), found[1]) if found else ""
        rows = board.split("/")
        size = len(rows)
        if not found or not 5 <= size <= lines.LARGEST_SIZE or {len(r) for r in rows} != {size}:
            raise InvalidPositionError(
                f"invalid gomoku position {excerpt(text)}: expected a square board of 5 to"
                f" {lines.LARGEST_SIZE} rows and the side to move, such as 5/5/2X2/5/5 O"
            )
        colours = {
            point_name(x, y, size): "XO".index(mark)
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark != "."
        }
        return self.with_rules({"Size": size}).set_up(colours, "XO".index(found[2]))
