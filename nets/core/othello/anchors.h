// Maps of the discs that the other side's lines end at. With them, the discs that a move would flip
// tell roughly which squares it would open or close to that side, and the move is not made.
#ifndef OTHELLO_ANCHORS_H
#define OTHELLO_ANCHORS_H

#include "position.h"

typedef struct {
    // By direction, the squares from which only our discs lie before one of theirs,
    Bitboard backed[8];
    // and before an empty corner.
    Bitboard by_corner[8], corners;
    // Their moves that have no spare anchor, and the anchors of each.
    Bitboard frail, anchors[64];
} Anchors;

INLINE Bitboard leading_to(int direction, Bitboard ends, Bitboard through) {
    return step(direction ^ 4, runs(direction ^ 4, ends, through));
}

// We are `side`.
static inline void find_anchors(const Position *p, const Geometry *geometry, int side, Anchors *a) {
    const Bitboard ours = p->discs[side], theirs = p->discs[!side];
    a->corners = p->empty & CORNERS, a->frail = p->playable[!side];
    FOR_SQUARES(square, a->frail) a->anchors[square] = 0;
    FOR_UNROLLED(int direction = 0; direction < 8; direction++) {
        a->backed[direction] = leading_to(direction, theirs, ours);
        a->by_corner[direction] = leading_to(direction, a->corners, ours);
        FOR_SQUARES(square, p->ends[!side][direction ^ 4]) {
            Bitboard anchor = ray(geometry, direction, square, ~ours) & theirs;
            a->anchors[square] |= anchor;
            if (anchor & a->backed[direction]) a->frail &= ~bit(square);
        }
    }
}

// The squares beside the new discs, and the corners in line with them, that have an anchor behind.
INLINE Bitboard opened_by(const Anchors *a, Bitboard placed, Bitboard flipped) {
    Bitboard opened = 0, changed = placed | flipped;
    FOR_UNROLLED(int direction = 0; direction < 8; direction++) {
        const int back = direction ^ 4;
        Bitboard backed = changed & a->backed[direction] & ~step(back, flipped);
        backed = runs(back, backed, changed);
        opened |= step(back, backed);
        if (backed & a->by_corner[back])
            opened |= runs(back, backed & a->by_corner[back], EVERYWHERE) & a->corners;
    }
    return opened;
}

// Their moves whose anchors would all be flipped.
INLINE Bitboard closed_by(const Anchors *a, Bitboard flipped) {
    Bitboard closed = 0;
    FOR_SQUARES(square, a->frail) closed |= a->anchors[square] & ~flipped ? 0 : bit(square);
    return closed;
}

#endif
