// Sets of shogi squares, and what each piece attacks. A search asks about a few squares of many
// boards, so these are far quicker for it than the whole attack maps that the features use.
#ifndef TEACHER_SHOGI_ATTACKS_H
#define TEACHER_SHOGI_ATTACKS_H

#include "../shogi/attacks.h"

typedef uint64_t Bitboard __attribute__((vector_size(16)));

#define NOWHERE ((Bitboard){0, 0})
INLINE bool any(Bitboard squares) { return squares[0] | squares[1]; }

// Takes the first square out of a set that has one.
INLINE int pop_square(uint64_t *low, uint64_t *high) {
    int square = __builtin_ctzll(*low ? *low : *high) + (*low ? 0 : 64);
    *high &= *high - !*low, *low &= *low - 1;
    return square;
}

#define FOR_SQUARES(square, squares)                                                               \
    for (Bitboard set_ = (squares), once_ = ~NOWHERE; once_[0]; once_ = NOWHERE)                   \
        for (uint64_t low_ = set_[0], high_ = set_[1]; once_[0]; once_ = NOWHERE)                  \
            for (int square; (low_ | high_) && (square = pop_square(&low_, &high_), true);)

enum { NO_LINE = 8 };

typedef struct {
    Bitboard bits[SQUARES], files[9], everywhere, zones[2];
    Bitboard rays[SQUARES][NO_LINE + 1]; // By side 0's directions.
    uint8_t directions[SQUARES][SQUARES];
    // By side and piece: its attacks on an empty board, and the squares that it can move on from.
    Bitboard attacks[2][16][SQUARES], alive[2][16];
} Geometry;

static Bitboard stepped(const Geometry *g, int square, int across, int up, bool slides) {
    int file = file_of(square) + across, rank = rank_of(square) + up, to = 9 * file + rank;
    if (min(file, rank) < 0 || max(file, rank) > 8) return NOWHERE;
    return g->bits[to] | (slides ? stepped(g, to, across, up, true) : NOWHERE);
}

static void init_geometry(Geometry *g) {
    __builtin_memset(g->directions, NO_LINE, sizeof(g->directions));
    for (int square = 0; square < SQUARES; square++) {
        g->bits[square][square / 64] = (uint64_t)1 << square % 64;
        g->everywhere |= g->bits[square], g->files[file_of(square)] |= g->bits[square];
    }
    for (int square = 0; square < SQUARES; square++) {
        for (int way = 0; way < NO_LINE; way++)
            FOR_SQUARES(to, g->rays[square][way] = stepped(g, square, ACROSS[way], UP[way], true))
                g->directions[square][to] = (uint8_t)way;
        for (int side = 0, sign = 1; side < 2; side++, sign = -1) {
            if (relative_rank(side, square) < 3) g->zones[side] |= g->bits[square];
            for (int piece = PAWN; piece <= DRAGON; piece++) {
                Bitboard *attacks = &g->attacks[side][piece][square];
                FOR_BITS(way, STEPS[piece])
                    *attacks |= stepped(g, square, sign * ACROSS[way], sign * UP[way],
                                        SLIDES[piece] >> way & 1);
                if (any(*attacks)) g->alive[side][piece] |= g->bits[square];
            }
        }
    }
}

// The squares past `screen`, as seen from `from`. None if the two are not on a line.
INLINE Bitboard behind(const Geometry *g, int from, int screen) {
    return g->rays[screen][g->directions[from][screen]];
}

INLINE Bitboard between(const Geometry *g, int one, int other) {
    return g->rays[one][g->directions[one][other]] & g->rays[other][g->directions[other][one]];
}

INLINE Bitboard attacks_from(const Geometry *g, int side, int piece, int square,
                             Bitboard occupied) {
    Bitboard attacks = g->attacks[side][piece][square];
    if (SLIDES[piece])
        FOR_SQUARES(screen, attacks & occupied) attacks &= ~behind(g, square, screen);
    return attacks;
}

#endif
