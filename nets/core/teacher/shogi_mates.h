// A solver for mates by checks alone, within a limit of effort.
#ifndef TEACHER_SHOGI_MATES_H
#define TEACHER_SHOGI_MATES_H

#include "shogi_moves.h"

enum { LONGEST_MATE = 9, MOST_CHECKS_TRIED = 150 };

typedef struct {
    Generator generator;
    Survey lists[LONGEST_MATE + 1]; // By the plies that are left.
    int checks_left;
    Move first_check;
} Solver;

static int mate_in(Solver *s, const Board *b, int plies);

// For a side in check: the plies that it can last, or -1 if that is more than these.
static int lasts(Solver *s, const Board *b, int plies) {
    Survey *list = &s->lists[plies];
    Board child;
    int longest = 0;
    generate(&s->generator, b, ALL, list);
    // A capture is the likeliest way out, and one is enough.
    for (int i = 0, captures = 0; i < list->count; i++) {
        Move move = list->moves[i];
        if (b->cells[move.to])
            list->moves[i] = list->moves[captures], list->moves[captures++] = move;
    }
    for (int i = 0; i < list->count; i++) {
        if (!make(&s->generator, b, list->moves[i], &child)) continue;
        int mate = plies ? mate_in(s, &child, plies - 1) : 0;
        if (!mate) return -1;
        longest = max(longest, mate + 1);
    }
    return longest;
}

// The plies in which the mover mates, or 0 if no mate within these was found.
static int mate_in(Solver *s, const Board *b, int plies) {
    Survey *list = &s->lists[plies];
    Board child;
    generate(&s->generator, b, ONLY_CHECKS, list);
    for (int i = 0; i < list->count && s->checks_left > 0; i++) {
        if (!make(&s->generator, b, list->moves[i], &child) || !child.is_checked) continue;
        s->checks_left--;
        int rest = lasts(s, &child, plies - 1);
        if (rest >= 0) return s->first_check = list->moves[i], rest + 1;
    }
    return 0;
}

// The score of the shortest mate that was found for either side, or 0. If it is the mover's, it
// begins with `first_check`.
static int solve(Solver *s, const Board *b) {
    s->checks_left = MOST_CHECKS_TRIED;
    for (int plies = 1; plies <= LONGEST_MATE; plies += 2) {
        const int before = s->checks_left;
        int length = b->is_checked ? lasts(s, b, plies - 1) : -1;
        if (length >= 0) return length - MATE;
        if ((length = mate_in(s, b, plies))) return MATE - length;
        if (s->checks_left == before && (plies > 1 || !b->is_checked)) break;
    }
    return 0;
}

#endif
