#include "board.h"

static bool is_board(const uint8_t *board, int size) {
    if (size != 64) return false;
    int our_kings = 0, their_kings = 0;
    for (int square = 0; square < 64; square++) {
        if (board[square] > EN_PASSANT) return false;
        if (kind_of(board[square]) == PAWN && (square < 8 || square >= 56)) return false;
        our_kings += board[square] == OURS + KING, their_kings += board[square] == THEIRS + KING;
    }
    return our_kings == 1 && their_kings == 1;
}

static bool is_ours(int cell) { return (cell && cell < THEIRS) || cell == OUR_CASTLING_ROOK; }

// Whether the child will be a board too.
static bool makes_sense(const uint8_t *board, Move move) {
    if (move.from > 63 || move.to > 63 || !is_ours(board[move.from])) return false;
    int kind = kind_of(board[move.from]), target = board[move.to];
    if (move.code == CASTLES) {
        int rook = move.to > move.from ? 5 : 3, king = move.to > move.from ? 6 : 2;
        bool is_clear = board[king] != THEIRS + KING && board[rook] != THEIRS + KING;
        return kind == KING && target == OUR_CASTLING_ROOK && is_clear;
    }
    if (is_ours(target) || target == THEIRS + KING) return false;
    if (kind != PAWN) return !move.code;
    if (move.to < 8 || (target == EN_PASSANT && board[move.to - 8] != THEIRS + PAWN)) return false;
    return move.to >= 56 ? move.code >= OURS + KNIGHT && move.code <= OURS + QUEEN : !move.code;
}

// The same cell as the other side sees it. A chance to take en passant has gone.
INLINE uint8_t swapped(uint8_t cell) {
    uint8_t piece = cell < THEIRS ? cell + 6 : cell < OUR_CASTLING_ROOK ? cell - 6 : cell ^ 3;
    return cell && cell < EN_PASSANT ? piece : 0;
}

static bool play(const uint8_t *restrict board, int size, Move move, uint8_t *restrict child) {
    if (size != 64 || !makes_sense(board, move)) return false;
    uint8_t cells[64];
    for (int square = 0; square < 64; square++) cells[square] = swapped(board[square]);
    int kind = kind_of(board[move.from]);
    cells[move.from] = cells[move.to] = 0;
    for (int square = 0; kind == KING && square < 8; square++)
        if (cells[square] == THEIR_CASTLING_ROOK) cells[square] = THEIRS + ROOK;
    if (move.code == CASTLES) {
        bool is_short = move.to > move.from;
        cells[is_short ? 6 : 2] = THEIRS + KING, cells[is_short ? 5 : 3] = THEIRS + ROOK;
    } else {
        cells[move.to] = (uint8_t)(THEIRS + (move.code ? kind_of(move.code) : kind));
    }
    if (kind == PAWN && board[move.to] == EN_PASSANT) cells[move.to - 8] = 0;
    if (kind == PAWN && move.to == move.from + 16 && !cells[move.to - 8] &&
        ((file_of(move.to) > 0 && cells[move.to - 1] == OURS + PAWN) ||
         (file_of(move.to) < 7 && cells[move.to + 1] == OURS + PAWN)))
        cells[move.to - 8] = EN_PASSANT;
    for (int rank = 0; rank < 8; rank++) copy_bytes(child + 8 * rank, cells + 56 - 8 * rank, 8);
    return true;
}

const Game chess = {is_board, play};

static bool is_rated_board(const uint8_t *board, int size) {
    return size == RATED_SIZE && is_board(board, 64);
}

// The child is only its cells.
static bool play_rated(const uint8_t *board, int size, Move move, uint8_t *child) {
    return size == RATED_SIZE && play(board, 64, move, child);
}

const Game rated_chess = {is_rated_board, play_rated};
