// One Othello board's moves, flips and stable discs. Side 0 is to move.
#ifndef OTHELLO_POSITION_H
#define OTHELLO_POSITION_H

#include "board.h"

static const Bitboard CORNERS = 0x8100000000000081, RIM = 0xFF818181818181FF;
static const Bitboard X_SQUARES = 0x0042000000004200;

typedef struct {
    Bitboard discs[2], playable[2], stable[2], empty;
    // The squares from which a side flips something, by the direction that leads there.
    Bitboard ends[2][8];
    // On each line, the squares that can never be flipped along it: it is full, or ends there.
    Bitboard anchored[4];
} Position;

static inline void set_position(Position *p, const uint8_t *board) {
    for (int side = 0; side < 2; side++) p->discs[side] = plane_of(board, side);
    p->empty = ~(p->discs[0] | p->discs[1]);
    FOR_UNROLLED(int line = 0; line < 4; line++) {
        Bitboard unfilled = runs(line, p->empty, EVERYWHERE) | runs(line + 4, p->empty, EVERYWHERE);
        p->anchored[line] = ~(unfilled & step(line, EVERYWHERE) & step(line + 4, EVERYWHERE));
    }
    for (int side = 0; side < 2; side++) {
        p->playable[side] = 0;
        FOR_UNROLLED(int direction = 0; direction < 8; direction++)
            p->playable[side] |= p->ends[side][direction] =
                run_ends(direction, p->discs[side], p->discs[!side]) & p->empty;
        Bitboard known, stable = 0;
        do {
            known = stable, stable = p->discs[side];
            FOR_UNROLLED(int line = 0; line < 4; line++)
                stable &= p->anchored[line] | step(line, known) | step(line + 4, known);
        } while (stable != known);
        p->stable[side] = stable;
    }
}

// The discs that a move would flip, and on how many lines.
INLINE Bitboard flips(const Position *p, const Geometry *geometry, int side, int square,
                      int *lines) {
    Bitboard flipped = 0;
    *lines = 0;
    FOR_UNROLLED(int direction = 0; direction < 8; direction++) {
        Bitboard turns = p->ends[side][direction] >> square & 1;
        flipped |= ray(geometry, direction ^ 4, square, ~p->discs[!side]) & -turns;
        *lines += (int)turns;
    }
    return flipped & p->discs[!side];
}

// The empty squares that are joined to this one.
static inline Bitboard region_of(const Position *p, int square) {
    Bitboard known = 0, region = bit(square);
    while (region != known) known = region, region = grown(region) & p->empty;
    return region;
}

// One of ten kinds of square, from a corner to the centre.
INLINE int kind_of(int square) {
    int across = min(file_of(square), 7 - file_of(square)),
        up = min(rank_of(square), 7 - rank_of(square));
    return max(across, up) * (max(across, up) + 1) / 2 + min(across, up);
}

#endif
