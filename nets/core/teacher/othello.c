// Othello for the built-in teacher, with a solver for the last squares.
#include "othello_moves.h"

// With fewer empty squares, sorting does not pay.
enum { SORTED_EMPTIES = 6 };

static const Bitboard QUARTERS[] = {0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F00000000, 0xF0F0F0F000000000};

static int solve_last(Bitboard own, Bitboard other) {
    int square = lsb(~(own | other)), lead = popcount(own) - popcount(other);
    Bitboard flipped = flipped_by(square, own, other);
    if (flipped) return lead + 2 * popcount(flipped) + 1;
    flipped = flipped_by(square, other, own);
    return flipped ? lead - 2 * popcount(flipped) - 1 : final_lead(own, other);
}

// Tries the squares of quarters with an odd number first, since the last move there is ours.
static int solve_few(Bitboard own, Bitboard other, int alpha, int beta, bool has_passed) {
    Bitboard empty = ~(own | other), odd = 0;
    if (!more_than_one(empty)) return empty ? solve_last(own, other) : final_lead(own, other);
    FOR_UNROLLED(int i = 0; i < 4; i++) odd |= popcount(empty & QUARTERS[i]) & 1 ? QUARTERS[i] : 0;
    int best = -MATE;
    for (int turn = 0; turn < 2; turn++, odd = ~odd)
        FOR_SQUARES(square, empty & odd & grown(other)) {
            Bitboard flipped = flipped_by(square, own, other);
            if (!flipped) continue;
            best = max(best, -solve_few(other ^ flipped, own | flipped | bit(square), -beta,
                                        -max(alpha, best), false));
            if (best >= beta) return best;
        }
    if (best > -MATE) return best;
    return has_passed ? final_lead(own, other) : -solve_few(other, own, -beta, -alpha, true);
}

// A principal variation search, which tries the moves that leave the fewest replies first.
int solve_othello(Bitboard own, Bitboard other, Bitboard moves, int alpha, int beta) {
    if (popcount(~(own | other)) < SORTED_EMPTIES) return solve_few(own, other, alpha, beta, false);
    if (!moves) {
        moves = playable(other, own);
        return moves ? -solve_othello(other, own, moves, -beta, -alpha) : final_lead(own, other);
    }
    struct Child {
        Bitboard own, other, moves;
        int cost;
    } children[SOLVED_EMPTIES];
    int count = 0, best = -MATE;
    FOR_SQUARES(square, moves) {
        Bitboard flipped = flipped_by(square, own, other);
        struct Child child = {other ^ flipped, own | flipped | bit(square), 0, 0};
        child.moves = playable(child.own, child.other);
        child.cost = 2 * (popcount(child.moves) + popcount(child.moves & CORNERS)) -
                     !!(bit(square) & CORNERS);
        int at = count++;
        for (; at && children[at - 1].cost > child.cost; at--) children[at] = children[at - 1];
        children[at] = child;
    }
    for (const struct Child *c = children; c < children + count && best < beta; c++) {
        int floor = max(alpha, best), ceiling = c == children ? beta : floor + 1;
        int lead = -solve_othello(c->own, c->other, c->moves, -ceiling, -floor);
        if (lead >= ceiling && lead < beta)
            lead = -solve_othello(c->own, c->other, c->moves, -beta, -lead);
        best = max(best, lead);
    }
    return best;
}

static void survey(void *state, const uint8_t *board, int size, Random *random, Survey *s) {
    (void)state, (void)size, (void)random;
    Bitboard own = plane_of(board, 0), other = plane_of(board, 1), moves = playable(own, other);
    FOR_SQUARES(square, moves) add_move(s, square, square, 0);
    if (!moves && playable(other, own)) add_move(s, 0, 0, 1);
    if (!s->count || popcount(~(own | other)) <= SOLVED_EMPTIES)
        set_solved(s, A_DISC * solve_othello(own, other, moves, -64, 64));
}

const Rules othello_rules = {&othello, 0, NULL, survey, &othello_patterns, true};
