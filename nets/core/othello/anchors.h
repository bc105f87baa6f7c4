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
    const Lines steps = {1, 7, 8, 9}, changed = (Lines){0} | placed | flipped;
    const Lines lands_up = {landings(0), landings(1), landings(2), landings(3)};
    const Lines lands_down = {landings(4), landings(5), landings(6), landings(7)};
    // Those with an anchor above open the squares below, and the other way round.
    Lines down = changed & *(const Lines *)a->backed & ~(flipped >> steps & lands_down);
    Lines up = changed & *(const Lines *)(a->backed + 4) & ~(flipped << steps & lands_up);
    Lines through_down = changed & lands_down, through_up = changed & lands_up;
    FOR_UNROLLED(int times = 1; times <= 4; times *= 2) {
        down |= through_down & down >> times * steps, up |= through_up & up << times * steps;
        through_down &= through_down >> times * steps, through_up &= through_up << times * steps;
    }
    Lines beside = (down >> steps & lands_down) | (up << steps & lands_up);
    down &= *(const Lines *)(a->by_corner + 4), up &= *(const Lines *)a->by_corner;
    Lines either = up | down;
    Bitboard opened = beside[0] | beside[1] | beside[2] | beside[3];
    if (either[0] | either[1] | either[2] | either[3])
        FOR_UNROLLED(int line = 0; line < 4; line++)
            opened |= (runs(line, up[line], EVERYWHERE) | runs(line + 4, down[line], EVERYWHERE)) &
                      a->corners;
    return opened;
}

// Their moves whose anchors would all be flipped.
INLINE Bitboard closed_by(const Anchors *a, Bitboard flipped) {
    Bitboard closed = 0;
    FOR_SQUARES(square, a->frail) closed |= a->anchors[square] & ~flipped ? 0 : bit(square);
    return closed;
}

#endif
