// A shogi board that a search moves on. Side 0 is the root's mover, and squares are as it sees
// them.
#ifndef TEACHER_SHOGI_BOARD_H
#define TEACHER_SHOGI_BOARD_H

#include "shogi_moves.h"

typedef struct {
    uint8_t cells[CELLS];
    int hands[2][8], king[2];
    // As each side sees the board, so that the next root finds the same keys.
    uint64_t keys[2];
    int side;
    bool is_checked;
} Board;

INLINE uint64_t key_of(const Board *b) { return b->keys[b->side]; }

// Keys are sums, so that a hand's is a multiple of one piece's. A hand is the square OFF_BOARD.
INLINE void add_keys(Board *b, int cell, int square, int times) {
    FOR_UNROLLED(int view = 0; view < 2; view++) {
        int seen = view && square < SQUARES ? 80 - square : square;
        Random random = {(uint64_t)(CELLS * (cell ^ THEIRS * view) + seen) << 32};
        b->keys[view] += (uint64_t)times * random_key(&random);
    }
}

// Moves are listed and made on the generator's position.
INLINE Position *loaded(Generator *g, const Board *b) {
    Position *p = &g->position;
    copy_bytes(p->cells, b->cells, CELLS), copy_bytes(p->hands, b->hands, sizeof(b->hands));
    p->king[0] = b->king[0], p->king[1] = b->king[1];
    return p;
}

INLINE void store(const Position *p, int side, Board *b) {
    copy_bytes(b->cells, p->cells, CELLS), copy_bytes(b->hands, p->hands, sizeof(b->hands));
    b->king[0] = p->king[0], b->king[1] = p->king[1];
    b->side = side, b->is_checked = is_in_check(p, side);
}

static void set_board(Generator *g, const uint8_t *cells, Board *b) {
    set_position(&g->position, cells);
    store(&g->position, 0, b);
    b->keys[0] = b->keys[1] = 0;
    for (int square = 0; square < SQUARES; square++)
        if (cells[square]) add_keys(b, cells[square], square, 1);
    for (int side = 0; side < 2; side++)
        for (int kind = PAWN; kind < KING; kind++)
            add_keys(b, THEIRS * side + kind, OFF_BOARD, b->hands[side][kind]);
}

// False if the move is not legal.
static bool make(Generator *g, const Board *b, Move move, Board *child) {
    Position *p = loaded(g, b);
    const int side = b->side, taken = move_piece(p, side, move);
    if (!was_legal(g, side, move)) return false;
    store(p, !side, child);
    child->keys[0] = b->keys[0], child->keys[1] = b->keys[1];
    if (dropped_by(move))
        add_keys(child, p->cells[move.to], OFF_BOARD, -1);
    else
        add_keys(child, b->cells[move.from], move.from, -1);
    if (taken)
        add_keys(child, taken, move.to, -1),
            add_keys(child, THEIRS * side + (taken & 7), OFF_BOARD, 1);
    add_keys(child, p->cells[move.to], move.to, 1);
    return true;
}

INLINE bool make_pass(const Board *b, Board *child) {
    *child = *b, child->side = !b->side;
    return true;
}

INLINE bool is_dead_draw(const Board *b) { return (void)b, false; }
INLINE bool loses_without_moves(const Board *b) { return (void)b, true; }

#endif
