// The features of the basic mates against a lone king. No other board has any of them, so they can
// be taught to a finished net without changing how it plays elsewhere.
#ifndef CHESS_LONE_KING_H
#define CHESS_LONE_KING_H

#include "endgame.h"

enum { MATING_NET = ENDGAME_END, LONE_KING_END = MATING_NET + 7 * 10 * 64 };

// Turns and mirrors a square in the way that brings `king` into the triangle a1, d1, d4.
INLINE int folded(int king, int square) {
    int flip = (king & 4 ? 7 : 0) ^ (king & 32 ? 56 : 0);
    king ^= flip, square ^= flip;
    return rank_of(king) > file_of(king) ? 8 * file_of(square) + rank_of(square) : square;
}

INLINE bool has_two_minors(const Position *p, int side) {
    return force_of(p, side) == 5 || force_of(p, side) == 6;
}

// Two minor pieces must build their net exactly, so each is placed against the lone king's square.
// The mating side's moves are judged by the boards on which the lone king is to move.
static inline void add_mating_net(const Position *p, int family, Features *f) {
    if (more_than_one(p->own[0]) || popcount(p->own[1]) != 3 || !has_two_minors(p, 1)) return;
    int king = p->king[0], place = folded(king, king);
    int triangle = file_of(place) * (file_of(place) + 1) / 2 + rank_of(place);
    // A bishop and a knight mate only in a corner of the bishop's colour.
    bool is_light = bit(folded(king, lsb(p->pieces[1][BISHOP]))) & LIGHT_SQUARES;
    FOR_SQUARES(square, p->own[1]) {
        int kind = p->kind[square], role = kind == KING;
        if (p->pieces[1][KNIGHT]) role = kind == BISHOP ? 2 : 3 + 2 * role + is_light;
        ADD(f, family + MATING_NET, role, {triangle, 10}, {folded(king, square), 64});
    }
}

static inline void add_lone_king(const Position *p, int family, Features *f) {
    int lone = more_than_one(p->own[0]), force = force_of(p, !lone);
    if (more_than_one(p->own[lone]) || popcount(p->own[!lone]) != 2 + has_two_minors(p, !lone))
        return;
    if (force == KNIGHT || force == BISHOP) return;
    add_king_hunt(p, lone, room_of(p, lone), family, f);
    FOR_SQUARES(square, p->pieces[!lone][PAWN]) add_pawn_race(p, !lone, square, family, f);
    add_mating_net(p, family, f);
}

#endif
