// Sets of an 8x8 board's squares. Bit 0 is a1 and bit 7 is h1.
#ifndef BITBOARD_H
#define BITBOARD_H

#include "basics.h"

typedef uint64_t Bitboard;

#define EVERYWHERE (~(Bitboard)0)
#define FOR_SQUARES(square, squares)                                                               \
    for (Bitboard rest_ = (squares), once_ = 1; once_; once_ = 0)                                  \
        for (int square; rest_ && (square = lsb(rest_), true); rest_ &= rest_ - 1)

INLINE Bitboard bit(int square) { return (Bitboard)1 << square; }
INLINE int lsb(Bitboard squares) { return __builtin_ctzll(squares); }
INLINE bool more_than_one(Bitboard squares) { return squares & (squares - 1); }
INLINE int file_of(int square) { return square & 7; }
INLINE int rank_of(int square) { return square >> 3; }

// The squares whose cell has this bit set.
INLINE Bitboard plane_of(const uint8_t *cells, int bit_number) {
    Bitboard plane = 0;
    FOR_UNROLLED(int rank = 0; rank < 8; rank++) {
        uint64_t row;
        copy_bytes(&row, cells + 8 * rank, 8);
        plane |= (row >> bit_number & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * rank;
    }
    return plane;
}

// The squares that a step leads to, at most so many times, on an empty board.
static inline Bitboard stepped(int square, int across, int up, int times) {
    int file = file_of(square) + across, rank = rank_of(square) + up;
    if (!times || (file | rank) & ~7) return 0;
    return bit(8 * rank + file) | stepped(8 * rank + file, across, up, times - 1);
}

// Directions 0 to 3 step up by 1, 7, 8 and 9, and 4 to 7 are their opposites. Even ones are
// straight.
typedef struct {
    Bitboard rays[64][8], around[64];
} Geometry;

static inline void init_geometry(Geometry *geometry) {
    const int across[] = {1, -1, 0, 1, -1, 1, 0, -1}, up[] = {0, 1, 1, 1, 0, -1, -1, -1};
    for (int square = 0; square < 64; square++)
        for (int direction = 0; direction < 8; direction++) {
            geometry->rays[square][direction] =
                stepped(square, across[direction], up[direction], 7);
            geometry->around[square] |= stepped(square, across[direction], up[direction], 1);
        }
}

// Up to the first stop, which is included.
INLINE Bitboard ray(const Geometry *geometry, int direction, int square, Bitboard occupied) {
    Bitboard line = geometry->rays[square][direction], stops = line & occupied;
    return line &
           (direction < 4 ? stops ^ (stops - 1) : EVERYWHERE << (63 ^ __builtin_clzll(stops | 1)));
}

#endif
