// The features of the mates by two minor pieces against a lone king.
#ifndef CHESS_LONE_KING_H
#define CHESS_LONE_KING_H

#include "endgame.h"

// Turns and mirrors a square in the way that brings `king` into the triangle a1, d1, d4.
INLINE int folded(int king, int square) {
    int flip = (king & 4 ? 7 : 0) ^ (king & 32 ? 56 : 0);
    king ^= flip, square ^= flip;
    return rank_of(king) > file_of(king) ? 8 * file_of(square) + rank_of(square) : square;
}

// Two minor pieces must build their net exactly, so each is placed against the lone king's square.
// The mating side's moves are judged by the boards on which the lone king is to move.
static inline void add_mating_net(const Position *p, Features *f) {
    if (more_than_one(p->own[0]) || popcount(p->own[1]) != 3) return;
    if (force_of(p, 1) != 5 && force_of(p, 1) != 6) return;
    int king = p->king[0], place = folded(king, king);
    int triangle = file_of(place) * (file_of(place) + 1) / 2 + rank_of(place);
    // A bishop and a knight mate only in a corner of the bishop's colour.
    bool is_light = bit(folded(king, lsb(p->pieces[1][BISHOP]))) & LIGHT_SQUARES;
    FOR_SQUARES(square, p->own[1]) {
        int kind = p->kind[square], role = kind == KING;
        if (p->pieces[1][KNIGHT]) role = kind == BISHOP ? 2 : 3 + 2 * role + is_light;
        ADD(f, MATING_NET, role, {triangle, 10}, {folded(king, square), 64});
    }
}

#endif
