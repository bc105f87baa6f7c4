// A shogi board that a search moves on. Side 0 is the root's mover, and squares are as it sees
// them.
#ifndef TEACHER_SHOGI_BOARD_H
#define TEACHER_SHOGI_BOARD_H

#include "rules.h"
#include "shogi_attacks.h"

typedef struct {
    uint8_t cells[CELLS]; // A packed board, with its hands.
    // A piece is among each kind whose moves it has. A silver's and a gold's make up a king's.
    Bitboard own[2], kinds[KING];
    // As each side sees the board, so that the next root finds the same keys.
    uint64_t keys[2];
    int king[2], side;
    unsigned pawn_files[2];
    bool is_checked;
} Board;

static const uint8_t MOVES_AS[16][2] = {{0},      {PAWN}, {LANCE}, {KNIGHT},       {SILVER},
                                        {BISHOP}, {ROOK}, {GOLD},  {SILVER, GOLD}, {GOLD},
                                        {GOLD},   {GOLD}, {GOLD},  {BISHOP, GOLD}, {ROOK, SILVER}};

typedef struct {
    Geometry geometry;
    uint64_t keys[2 * THEIRS][SQUARES + 1]; // The last is for a piece in hand.
    Survey evasions;
} Generator;

static void init_generator(Generator *g) {
    Random random = {0};
    init_geometry(&g->geometry);
    for (int cell = 0; cell < 2 * THEIRS; cell++)
        for (int square = 0; square <= SQUARES; square++)
            g->keys[cell][square] = random_key(&random);
}

INLINE uint64_t key_of(const Board *b) { return b->keys[b->side]; }
INLINE Bitboard occupied_of(const Board *b) { return b->own[0] | b->own[1]; }
INLINE int in_hand(const Board *b, int side, int kind) { return b->cells[hand_place(side, kind)]; }

// Puts a piece on an empty square, or takes it off.
INLINE void toggle(const Generator *g, Board *b, int cell, int square) {
    const Bitboard bit = g->geometry.bits[square];
    const int side = side_of(cell), piece = piece_of(cell);
    b->cells[square] ^= (uint8_t)cell, b->own[side] ^= bit;
    b->kinds[MOVES_AS[piece][0]] ^= bit, b->kinds[MOVES_AS[piece][1]] ^= bit;
    b->keys[0] ^= g->keys[cell][square], b->keys[1] ^= g->keys[cell ^ THEIRS][80 - square];
    b->pawn_files[side] ^= (unsigned)(piece == PAWN) << file_of(square);
    if (piece == KING) b->king[side] = square;
}

INLINE void add_to_hand(const Generator *g, Board *b, int side, int kind, int more) {
    const uint64_t before = (uint64_t)in_hand(b, side, kind), after = before + (uint64_t)more;
    b->cells[hand_place(side, kind)] = (uint8_t)after;
    FOR_UNROLLED(int view = 0; view < 2; view++) {
        uint64_t key = g->keys[THEIRS * (side ^ view) + kind][SQUARES];
        b->keys[view] ^= before * key ^ after * key;
    }
}

// The side's sliders that would attack the square on an empty board.
INLINE Bitboard sliders_to(const Generator *g, const Board *b, int side, int square) {
    const Bitboard(*from)[SQUARES] = g->geometry.attacks[!side];
    return b->own[side] &
           ((from[LANCE][square] & b->kinds[LANCE]) | (from[BISHOP][square] & b->kinds[BISHOP]) |
            (from[ROOK][square] & b->kinds[ROOK]));
}

INLINE Bitboard attackers_to(const Generator *g, const Board *b, int side, int square,
                             Bitboard occupied) {
    const Bitboard(*from)[SQUARES] = g->geometry.attacks[!side];
    Bitboard found =
        (from[PAWN][square] & b->kinds[PAWN]) | (from[KNIGHT][square] & b->kinds[KNIGHT]) |
        (from[SILVER][square] & b->kinds[SILVER]) | (from[GOLD][square] & b->kinds[GOLD]);
    FOR_SQUARES(slider, sliders_to(g, b, side, square))
        found |= any(between(&g->geometry, square, slider) & occupied) ? NOWHERE
                                                                       : g->geometry.bits[slider];
    return found & b->own[side] & occupied;
}

INLINE Bitboard checkers_of(const Generator *g, const Board *b, int side) {
    return attackers_to(g, b, !side, b->king[side], occupied_of(b));
}

// False if a king is missing.
static bool set_board(const Generator *g, const uint8_t *cells, Board *b) {
    CLEAR(*b);
    b->king[0] = b->king[1] = OFF_BOARD;
    for (int square = 0; square < SQUARES; square++)
        if (cells[square]) toggle(g, b, cells[square], square);
    for (int side = 0; side < 2; side++)
        for (int kind = PAWN; kind < KING; kind++)
            add_to_hand(g, b, side, kind, cells[hand_place(side, kind)]);
    if (max(b->king[0], b->king[1]) == OFF_BOARD) return false;
    b->is_checked = any(checkers_of(g, b, 0));
    return true;
}

INLINE int mover_of(const Board *b, Move move) {
    return dropped_by(move) ? dropped_by(move) : piece_of(b->cells[move.from]);
}

// False if the move leaves its king in check.
static bool apply(const Generator *g, const Board *b, Move move, Board *child) {
    const int side = b->side, piece = mover_of(b, move), taken = b->cells[move.to];
    if (piece == KING && any(attackers_to(g, b, !side, move.to, occupied_of(b)))) return false;
    *child = *b;
    child->side = !side;
    if (dropped_by(move))
        add_to_hand(g, child, side, piece, -1);
    else
        toggle(g, child, b->cells[move.from], move.from);
    if (taken) toggle(g, child, taken, move.to), add_to_hand(g, child, side, taken & 7, 1);
    toggle(g, child, THEIRS * side + piece + (move.code & PROMOTED), move.to);
    if (any(checkers_of(g, child, side))) return false;
    child->is_checked = any(checkers_of(g, child, !side));
    return true;
}

INLINE bool make_pass(const Board *b, Board *child) {
    *child = *b, child->side = !b->side;
    return true;
}

INLINE bool is_dead_draw(const Board *b) { return (void)b, false; }
INLINE bool loses_without_moves(const Board *b) { return (void)b, true; }

#endif
