"""Exact distances to mate against a lone king in chess, by retrograde analysis.

A shallow search sees no mate in these endings, so it scores all moves alike, and a net that learns
from it never finishes the game. The tables take a few seconds to make, and serve only in training.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import count
from typing import NamedTuple

import chess
import numpy as np

from oneply.engines.arena.player import Advice
from oneply.engines.game import Position
from oneply.engines.games.chess import ChessPosition
from oneply.engines.games.chess_board import board_after
from oneply.engines.games.chess_moves import move_named
from oneply.engines.scores import mate_score
from oneply.nets.encoder import Array
from oneply.nets.training.data.exact.teacher import ExactTeacher

# In each of these the game is drawn once a piece is taken.
ENDINGS = ("KQ", "KR", "KP", "KBB", "KBN")
_DRAWN = 255
_BITS = np.array(chess.BB_SQUARES, np.uint64)


class Tablebase(NamedTuple):
    """White's moves until mate, by the square of each white piece and then of Black's king."""

    white_to_move: Array
    black_to_move: Array


def _attacks(piece: str, square: int) -> list[int]:
    board = chess.BaseBoard(None)
    board.set_piece_at(square, chess.Piece.from_symbol(piece))
    return list(board.attacks(square))


def _moves(piece: str, square: int) -> list[int]:
    if piece != "P":
        return _attacks(piece, square)
    return [square + 8, square + 16][: (0, 2, 1, 1, 1, 1, 1, 0)[chess.square_rank(square)]]


@cache
def _paths(
    piece: str, targets: Callable[[str, int], list[int]]
) -> list[tuple[int, int, np.uint64]]:
    """Each source and target on an empty board, and the squares between them."""
    return [
        (x, y, np.uint64(chess.between(x, y))) for x in chess.SQUARES for y in targets(piece, x)
    ]


def _beside(squares: Array) -> Array:
    sideways = squares << 1 & ~np.uint64(chess.BB_FILE_A)
    sideways |= squares >> 1 & ~np.uint64(chess.BB_FILE_H)
    beside: Array = sideways | (sideways | squares) << 8 | (sideways | squares) >> 8
    return beside


def _along(axis: int, *arrays: Array) -> Iterator[Array]:
    return (np.moveaxis(array, axis, 0) for array in arrays)


def _unpacked(bitboards: Array) -> Array:
    octets = bitboards.astype("<u8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")


@cache
def tablebase(pieces: str) -> Tablebase:
    """Each array here holds a bitboard of Black's king's squares for each placing of `pieces`."""
    placed = np.meshgrid(*[_BITS] * len(pieces), indexing="ij")
    occupied, attacked = reduce(np.bitwise_or, placed), np.zeros_like(placed[0])
    for axis, piece in enumerate(pieces):
        blockers, hit = _along(axis, occupied, attacked)
        for source, target, between in _paths(piece, _attacks):
            hit[source] |= _BITS[target] * (blockers[source] & between == 0)
    legal = ~(occupied | _beside(placed[0])) * (_unpacked(occupied).sum(-1) == len(pieces))
    not_stalemate = attacked | _beside(~attacked)
    promoted = [tablebase(x).black_to_move[:, 56:] for x in ("KQ", "KR") if pieces == "KP"]

    won = np.zeros_like(legal)
    tables = Tablebase(*(np.zeros((*legal.shape, 64), np.uint8) for _ in range(2)))
    for moves in count():
        lost = legal & not_stalemate & ~_beside(~attacked & ~won)
        if promoted:
            lost[:, 56:] = (np.minimum(*promoted) <= moves) @ _BITS
        for table, decided in zip(tables, (won, lost), strict=True):
            table += _unpacked(~decided)
        sooner, won = won, np.zeros_like(legal)
        for axis, piece in enumerate(pieces):
            blockers, before, after = _along(axis, occupied, won, lost)
            for source, target, between in _paths(piece, _moves):
                before[source] |= (after[target] & ~between) * (blockers[source] & between == 0)
        won &= legal & ~attacked
        if (won == sooner).all():
            break
    for table in tables:
        table[table > moves] = _DRAWN
    return tables


def _table_index(board: chess.Board) -> tuple[str, tuple[int, ...], bool] | None:
    """The ending, its squares with the stronger side as White, and whether that side is to move."""
    strong = board.occupied_co[chess.WHITE].bit_count() > 1
    own, lone = board.occupied_co[strong], board.occupied_co[not strong]
    if own.bit_count() > 3 or lone.bit_count() > 1 or board.castling_rights:
        return None
    men = sorted(((board.piece_type_at(x) or 0, x) for x in chess.scan_forward(own)), reverse=True)
    pieces = "".join(chess.piece_symbol(kind) for kind, _ in men).upper()
    squares = tuple(x ^ (0 if strong else 56) for x in (*(x for _, x in men), chess.lsb(lone)))
    return (pieces, squares, board.turn == strong) if pieces in ENDINGS else None


def _score_of_move(board: chess.Board, move: str) -> int:
    if not (index := _table_index(board_after(board, move_named(move)))):
        return 0
    pieces, squares, is_losing = index
    moves = int(tablebase(pieces)[not is_losing][squares])
    return 0 if moves == _DRAWN else mate_score(2 * moves + (not is_losing), not is_losing)


class LoneKingTeacher(ExactTeacher):
    has_tables = True

    def knows(self, position: Position) -> bool:
        return isinstance(position, ChessPosition) and bool(_table_index(position.shared_board))

    def think(self, position: Position) -> Advice:
        assert isinstance(position, ChessPosition)
        if not _table_index(board := position.shared_board):
            return self.teacher.think(position)
        scores = {move: _score_of_move(board, move) for move in position.legal_moves}
        return Advice(max(scores, key=scores.__getitem__), scores)
