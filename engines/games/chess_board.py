"""Shortcuts on python-chess's boards, for the few things that every move in play needs."""

from collections.abc import Iterable
from copy import copy as copy_list
from typing import Any

import chess

from oneply.engines.game import Outcome

_BITS = chess.BB_SQUARES
_KINDS = "pawns", "knights", "bishops", "rooks", "queens", "kings"
REPETITION = Outcome(None, "repetition")
_LINES_THROUGH = [
    rank[chess.BB_EMPTY] | file[chess.BB_EMPTY] | diagonals[chess.BB_EMPTY]
    for rank, file, diagonals in zip(
        chess.BB_RANK_ATTACKS, chess.BB_FILE_ATTACKS, chess.BB_DIAG_ATTACKS, strict=True
    )
]


def repetition_key(board: chess.Board) -> tuple[Any, ...]:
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


def key_after_slide(key: tuple[Any, ...], move: chess.Move) -> tuple[Any, ...]:
    """The key if the piece simply slid there; any other kind of move is never a repeat."""
    *pieces, turn, rights, _ = key
    source, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    return (*(x ^ (source | target) if x & source else x for x in pieces), not turn, rights, None)


def move_towards(board: chess.Board, key: tuple[Any, ...]) -> chess.Move | None:
    """The legal move that leaves the mover's pieces on the squares that they have in `key`."""
    *_, occupied, white, _, _, _ = key
    now, then = board.occupied_co[board.turn], white if board.turn else occupied ^ white
    source, target = now & ~then, then & ~now
    if source.bit_count() != 1 or target.bit_count() != 1:
        return None
    return move if board.is_legal(move := chess.Move(*map(chess.lsb, (source, target)))) else None


def is_like(board: chess.Board, other: chess.Board) -> bool:
    """`==`, for boards that may be of different classes."""
    counts = [(x.halfmove_clock, x.fullmove_number) for x in (board, other)]
    return counts[0] == counts[1] and repetition_key(board) == repetition_key(other)


def _can_move(board: chess.Board) -> bool:
    # Out of check, a pawn that is on no line of its king's cannot be pinned.
    own = board.occupied_co[board.turn]
    pawns = board.pawns & own & ~_lines_of_king(board, board.turn)
    steps = pawns << 8 if board.turn == chess.WHITE else pawns >> 8
    if steps & ~board.occupied and not board.is_check():
        return True
    return any(board.generate_legal_moves())


def outcome_of(board: chess.Board, repetitions: int) -> Outcome | None:
    if not _can_move(board):
        if board.is_check():
            return Outcome(int(board.turn == chess.WHITE), "checkmate")
        return Outcome(None, "stalemate")
    if not board.pawns | board.rooks | board.queens and board.is_insufficient_material():
        return Outcome(None, "insufficient material")
    if repetitions >= 2:
        return REPETITION
    return Outcome(None, "fifty moves") if board.halfmove_clock >= 100 else None


def _lines_of_king(board: chess.Board, colour: bool) -> int:
    return _LINES_THROUGH[chess.msb(board.kings & board.occupied_co[colour])]


def is_far_from_a_draw(board: chess.Board) -> bool:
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


def screens_of(board: chess.Board, king: int, attacker: bool) -> int:
    """The pieces that alone stand between this king and a slider of the attacker's."""
    straight = chess.BB_RANK_ATTACKS[king][0] | chess.BB_FILE_ATTACKS[king][0]
    sliders = straight & (board.rooks | board.queens)
    sliders |= chess.BB_DIAG_ATTACKS[king][0] & (board.bishops | board.queens)
    screens = 0
    for slider in chess.scan_reversed(sliders & board.occupied_co[attacker]):
        between = chess.between(king, slider) & board.occupied
        screens |= between if between.bit_count() == 1 else 0
    return screens


def possible_checks(board: chess.Board, moves: Iterable[chess.Move]) -> list[chess.Move]:
    """The moves that may give check."""
    king, occupied = chess.msb(board.kings & board.occupied_co[not board.turn]), board.occupied
    straight = chess.BB_RANK_ATTACKS[king][occupied & chess.BB_RANK_MASKS[king]]
    straight |= chess.BB_FILE_ATTACKS[king][occupied & chess.BB_FILE_MASKS[king]]
    diagonal = chess.BB_DIAG_ATTACKS[king][occupied & chess.BB_DIAG_MASKS[king]]
    pawn_targets = chess.BB_PAWN_ATTACKS[not board.turn][king] | chess.BB_BACKRANKS
    # En passant and castling change a third square as well.
    pawn_targets |= 0 if board.ep_square is None else 1 << board.ep_square
    king_targets = chess.BB_BACKRANKS if board.castling_rights else 0
    own, targets = board.occupied_co[board.turn], [0] * 64
    for pieces, squares in (
        (board.pawns, pawn_targets),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.bishops, diagonal),
        (board.rooks, straight),
        (board.queens, straight | diagonal),
        (board.kings, king_targets),
        (screens_of(board, king, board.turn) if (straight | diagonal) & own else 0, chess.BB_ALL),
    ):
        pieces &= own
        while pieces:
            square = pieces.bit_length() - 1
            targets[square] = squares
            pieces ^= _BITS[square]
    return [x for x in moves if targets[x.from_square] & _BITS[x.to_square]]


def has_an_answer(board: chess.Board, move: chess.Move) -> bool:
    """A sign that a move is no mate or stalemate, quicker than making it. It may miss one."""
    source, target, turn = _BITS[move.from_square], move.to_square, board.turn
    if source & board.kings or move.promotion or target == board.ep_square:
        return False
    theirs = board.occupied_co[not turn]
    king = (board.kings & theirs).bit_length() - 1
    # A piece that is on no line of its king's is not pinned, and uncovers no second check.
    free = ~_LINES_THROUGH[king]
    if source & free and board.attackers_mask(not turn, target) & free & ~board.kings:
        return True
    in_reach = chess.BB_KNIGHT_ATTACKS if source & board.knights else _LINES_THROUGH
    flights = chess.BB_KING_ATTACKS[king] & (~theirs & ~in_reach[target] | _BITS[target])
    occupied = board.occupied & ~source & ~_BITS[king]
    while flights:
        flights ^= _BITS[square := flights.bit_length() - 1]
        if not board.attackers_mask(turn, square, occupied) & ~source:
            return True
    return False


def copy_of(board: chess.Board) -> chess.Board:
    """Of a board with no move stack. `Board.copy` would first set up and clear a new one."""
    copy = chess.Board.__new__(chess.Board)
    copy.__dict__ = board.__dict__.copy()
    copy.occupied_co, copy.move_stack, copy._stack = copy_list(board.occupied_co), [], []
    return copy


def board_after(board: chess.Board, move: chess.Move) -> chess.Board:
    """A new board. Most moves change just two squares, which is far quicker than `push`."""
    child, source, target = copy_of(board), _BITS[move.from_square], _BITS[move.to_square]
    both, turn, rights = source | target, board.turn, board.castling_rights
    may_castle = source & board.kings and rights & board.occupied_co[turn]
    if may_castle or both & rights or move.promotion or move.to_square == board.ep_square:
        child.push(move)
        child.clear_stack()
        return child
    fields = child.__dict__
    child.halfmove_clock += 1
    if target & board.occupied:
        for kind in _KINDS:
            fields[kind] &= ~target
        child.occupied_co[not turn] ^= target
        child.halfmove_clock = 0
    for kind in _KINDS:
        if source & fields[kind]:
            fields[kind] ^= both
            break
    child.occupied = board.occupied ^ source | target
    child.occupied_co[turn] ^= both
    child.ep_square, child.turn = None, not turn
    child.fullmove_number += child.turn
    if source & board.pawns:
        child.halfmove_clock = 0
        if abs(move.to_square - move.from_square) == 16:
            child.ep_square = (move.from_square + move.to_square) // 2
    return child
