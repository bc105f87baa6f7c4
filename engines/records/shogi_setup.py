"""What the shogi readers share: a position put together piece by piece, and Japanese text."""

from collections import Counter
from dataclasses import dataclass, field

from oneply.engines.game import Position
from oneply.engines.games import GAMES
from oneply.engines.records.format import in_encoding

Square = tuple[int, int]
"""A file and a rank, both from 1."""


def japanese(text: str) -> str:
    """Shogi programs write Shift_JIS unless they write UTF-8."""
    return in_encoding(text, "cp932")


def square_name(square: Square) -> str:
    return f"{square[0]}{chr(ord('a') + square[1] - 1)}"


def for_side(piece: str, side: int) -> str:
    return piece.lower() if side else piece.upper()


def pieces_of(sfen: str) -> dict[Square, str]:
    """The board of a valid SFEN."""
    pieces = {}
    for rank, row in enumerate(sfen.split()[0].split("/"), 1):
        file, promoted = 9, ""
        for mark in row:
            if mark.isalpha():
                pieces[file, rank] = promoted + mark
            file -= int(mark) if mark.isdigit() else mark.isalpha()
            promoted = "+" if mark == "+" else ""
    return pieces


@dataclass
class Setup:
    """Pieces are in SFEN's letters. Nothing is checked until `position`."""

    pieces: dict[Square, str] = field(default_factory=dict)
    hands: Counter[str] = field(default_factory=Counter)
    turn: int = 0

    def position(self) -> Position:
        rows = (
            "".join(self.pieces.get((file, rank), "1") for file in range(9, 0, -1))
            for rank in range(1, 10)
        )
        hands = "".join(f"{count}{piece}" for piece, count in self.hands.items() if count)
        return GAMES["shogi"]().position(f"{'/'.join(rows)} {'bw'[self.turn]} {hands or '-'} 1")
