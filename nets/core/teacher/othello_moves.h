// Othello's moves on two bitboards, for the teacher's searches. It takes four lines at once, where
// the feature sets need each direction apart.
#ifndef TEACHER_OTHELLO_MOVES_H
#define TEACHER_OTHELLO_MOVES_H

#include "../othello/position.h"
#include "rules.h"

// Solving these takes as long as a few plies of the net.
enum { SOLVED_EMPTIES = 11, A_DISC = 100 };

typedef struct {
    Bitboard ends, flipped;
} Runs;

// The runs of `other` that start beside `from`: where they end, and those that end at `own`.
INLINE Runs runs_from(Bitboard from, Bitboard own, Bitboard other) {
    const Bitboard inside = NOT_FIRST_FILE & NOT_LAST_FILE;
    const Lines steps = {1, 7, 8, 9}, through = other & (Lines){inside, inside, EVERYWHERE, inside};
    Lines up = through & from << steps, down = through & from >> steps;
    up |= through & up << steps, down |= through & down >> steps;
    Lines pairs = through & through << steps;
    FOR_UNROLLED(int i = 0; i < 2; i++)
        up |= pairs & up << 2 * steps, down |= pairs >> steps & down >> 2 * steps;
    Lines ends = up << steps | down >> steps;
    Lines flipped =
        (up & ~(Lines)((up << steps & own) == 0)) | (down & ~(Lines)((down >> steps & own) == 0));
    return (Runs){ends[0] | ends[1] | ends[2] | ends[3],
                  flipped[0] | flipped[1] | flipped[2] | flipped[3]};
}

INLINE Bitboard playable(Bitboard own, Bitboard other) {
    return runs_from(own, 0, other).ends & ~(own | other);
}

INLINE Bitboard flipped_by(int square, Bitboard own, Bitboard other) {
    return runs_from(bit(square), own, other).flipped;
}

// Empty squares go to the winner.
INLINE int final_lead(Bitboard own, Bitboard other) {
    int lead = popcount(own) - popcount(other), empties = popcount(~(own | other));
    return lead > 0 ? lead + empties : lead < 0 ? lead - empties : 0;
}

// The mover's final lead in discs, from at most SOLVED_EMPTIES. `moves` are those that it can play.
int solve_othello(Bitboard own, Bitboard other, Bitboard moves, int alpha, int beta);

extern const AlphaBeta othello_patterns;

#endif
