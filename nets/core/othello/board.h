// A packed Othello board: 64 cells of 0 for empty, 1 for the side to move and 2 for the other.
#ifndef OTHELLO_BOARD_H
#define OTHELLO_BOARD_H

#include "../bitboard.h"
#include "../feature_set.h"

// A move's code is 1 for a pass, and otherwise 0.

#define NOT_FIRST_FILE 0xFEFEFEFEFEFEFEFE
#define NOT_LAST_FILE 0x7F7F7F7F7F7F7F7F

// One bitboard for each of the four lines through a square.
typedef Bitboard Lines __attribute__((vector_size(32), aligned(8), may_alias));

// One step in a direction of bitboard.h, taken `times` at once with no thought for the edges.
INLINE Bitboard shifted(int direction, Bitboard squares, int times) {
    int step = times * (direction & 3 ? 6 + (direction & 3) : 1);
    return direction < 4 ? squares << step : squares >> step;
}

// Where such a step can land without having wrapped round.
INLINE Bitboard landings(int direction) {
    if ((direction & 3) == 2) return EVERYWHERE;
    return direction == 0 || direction == 3 || direction == 5 ? NOT_FIRST_FILE : NOT_LAST_FILE;
}

INLINE Bitboard step(int direction, Bitboard squares) {
    return shifted(direction, squares, 1) & landings(direction);
}

// `starts`, and the unbroken runs of `through` that follow them.
INLINE Bitboard runs(int direction, Bitboard starts, Bitboard through) {
    through &= landings(direction);
    FOR_UNROLLED(int times = 1; times <= 4; times *= 2) {
        starts |= through & shifted(direction, starts, times);
        through &= shifted(direction, through, times);
    }
    return starts;
}

// The squares just past a run of the other side's discs that starts at one of ours.
INLINE Bitboard run_ends(int direction, Bitboard own, Bitboard other) {
    return step(direction, runs(direction, own, other) & other);
}

// These squares and their neighbours.
INLINE Bitboard grown(Bitboard squares) {
    squares |= step(0, squares) | step(4, squares);
    return squares | squares << 8 | squares >> 8;
}

extern const Game othello;

#endif
