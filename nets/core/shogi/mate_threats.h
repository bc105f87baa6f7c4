// The features of the checks against a king, and of how exposed each of its flights is. They are
// read from the one board's attack maps; no move is made.
#ifndef SHOGI_MATE_THREATS_H
#define SHOGI_MATE_THREATS_H

#include "families.h"
#include "threats.h"

// The pieces, a bit for each, that the side could move to a square, promoted where they may be.
static inline unsigned movers_to(const Position *p, int side, int square, int but) {
    unsigned pieces = 0;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        int from = attacker_from(p, side, direction, square), piece = piece_on(p, from);
        if (from == OFF_BOARD || from == but || piece == KING) continue;
        bool may_promote =
            piece < GOLD && min(relative_rank(side, from), relative_rank(side, square)) < 3;
        pieces |= 1u << piece | (unsigned)may_promote << (piece | PROMOTED);
    }
    return pieces;
}

// A king's surroundings, were it on `square`. Its own attacks are left out of the defence.
typedef struct {
    int square, flights;
    int freed; // The directions that are attacked by a piece which the king would take there.
} Refuge;

INLINE int defenders_of(const Position *p, int side, int square) {
    return attackers(p, side, square) - (int)(p->force[side][square] >> 4 * KING_CLASS & 1);
}

INLINE Refuge refuge_at(const Position *p, int side, int square) {
    int ways = STEPS[piece_on(p, square)] & 255;
    Refuge refuge = {square, 0, (ways << 4 | ways >> 4) & 255};
    FOR_UNROLLED(unsigned direction = 0; direction < 8; direction++) {
        int beside = next(p, side, direction, square), cell = p->cells[beside];
        bool is_open = beside == p->king[side] || !cell || side_of(cell) != side;
        bool is_safe = attackers(p, !side, beside) <= (refuge.freed >> direction & 1);
        refuge.flights |= (is_open && beside != OFF_BOARD && is_safe) << direction;
    }
    return refuge;
}

// Of these pieces, checking from beside the king, the fewest flights that one leaves. 9 if none
// checks.
INLINE int fewest_flights(const Threats *t, Refuge refuge, unsigned direction, unsigned pieces) {
    int fewest = 9;
    FOR_BITS(piece, pieces & t->checkers[direction]) {
        int covered = direction < 8 ? t->covers[piece][direction] | 1 << direction : 0;
        fewest = min(fewest, popcount((unsigned)(refuge.flights & ~covered)));
    }
    return fewest;
}

// The pieces that the other side could drop on a square, and those that it could move there.
INLINE unsigned arrivals(const Threats *t, int side, Refuge refuge, int square, bool by_drop) {
    const Position *p = &t->position;
    int cell = square == p->king[side] ? 0 : p->cells[square];
    if (by_drop) return cell ? 0 : (unsigned)t->held[!side] & ~(1u << PAWN);
    return attackers(p, !side, square) && (!cell || side_of(cell) == side)
               ? movers_to(p, !side, square, refuge.square)
               : 0;
}

// The fewest flights left by a close check that nothing could take, given so many spared defenders.
static inline int tightest_check(const Threats *t, int side, Refuge refuge, int spared) {
    const Position *p = &t->position;
    int fewest = 3;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        int square = next(p, side, direction, refuge.square);
        int support =
            attackers(p, !side, square) + (direction >= 8) - (refuge.freed >> direction & 1);
        if (support < 1 || square == OFF_BOARD || defenders_of(p, side, square) > spared) continue;
        unsigned pieces = arrivals(t, side, refuge, square, true) |
                          (support > 1 ? arrivals(t, side, refuge, square, false) : 0);
        fewest = min(fewest, fewest_flights(t, refuge, direction, pieces));
    }
    return fewest;
}

// Every close check, safe or not, since most mates begin with a sacrifice.
static inline void add_close_checks(const Threats *t, int side, Refuge refuge, Features *f) {
    const Position *p = &t->position;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        int square = next(p, side, direction, refuge.square);
        if (square == OFF_BOARD) continue;
        for (int by_drop = 0; by_drop < 2; by_drop++) {
            unsigned pieces = arrivals(t, side, refuge, square, by_drop) & t->checkers[direction];
            int support = attackers(p, !side, square) - !by_drop;
            if (!pieces ||
                (by_drop && !support && direction < 8 && refuge.flights & (refuge.flights - 1)))
                continue;
            int place = direction < 8 ? min((int)direction, 8 - (int)direction) : 5;
            int taken = by_drop ? 0 : p->cells[square] ? 2 + min(2, CLASS[piece_on(p, square)]) : 1;
            ADD(f, CLOSE_CHECK, side, FLAG(t->held[!side] & ~(1 << PAWN)), {taken, 5}, {place, 6},
                {support, 3}, {defenders_of(p, side, square), 3},
                {fewest_flights(t, refuge, direction, pieces), 3});
        }
    }
}

// The squares a knight's move from the king, which no other family looks at.
static inline void add_king_zone(const Position *p, int side, Features *f) {
    FOR_UNROLLED(unsigned turn = 0; turn < 8; turn++) {
        int square = next(p, side, turn, next(p, side, (turn + 1) & 7, p->king[side]));
        int cell = p->cells[square], attack = attackers(p, !side, square);
        if (attack)
            ADD(f, KING_ZONE, 4 * side + min((int)turn, 7 - (int)turn),
                {cell ? 1 + (side_of(cell) != side) : 0, 3}, {attack - 1, 3},
                {attackers(p, side, square), 3});
    }
}

// How a check can be met other than by the king. Gives 0 if it cannot, and more the easier that is.
static inline int other_evasions(const Threats *t, int *takers) {
    const Position *p = &t->position;
    int king = p->king[0], blocks = 0;
    *takers = 0;
    for (unsigned direction = 0; direction < DIRECTIONS && attackers(p, 1, king) == 1;
         direction++) {
        int from = attacker_from(p, 1, direction, king);
        if (from == OFF_BOARD) continue;
        *takers = defenders_of(p, 0, from);
        for (int square = king; (square = next(p, 0, direction, square)) != from;)
            blocks = max(blocks, defenders_of(p, 0, square) ? 2 : t->held[0] != 0);
    }
    return blocks;
}

static inline void add_mate_threats(const Threats *t, int side, Features *f) {
    const Position *p = &t->position;
    Refuge here = {p->king[side], t->flights[side], 0};
    bool in_check = attackers(p, !side, here.square);
    int safe = 0, best = 0;
    add_close_checks(t, side, here, f);
    add_king_zone(p, side, f);
    FOR_BITS(direction, (unsigned)here.flights) {
        Refuge flight = refuge_at(p, side, next(p, side, direction, here.square));
        int leaks = tightest_check(t, side, flight, 0);
        safe += leaks > 0, best = max(best, leaks);
        if (leaks < 3 || in_check)
            ADD(f, FLIGHT, side, FLAG(in_check), {min((int)direction, 8 - (int)direction), 5},
                FLAG(p->cells[flight.square]), {leaks, 4}, {popcount((unsigned)flight.flights), 4},
                FLAG(t->held[!side] & ~(1 << PAWN)));
    }
    int now = tightest_check(t, side, here, 0), overloaded = tightest_check(t, side, here, 1);
    add_damped(f, safe), add_ratio(f, best, 3);
    add_flag(f, !now), add_flag(f, !overloaded), add_ratio(f, 3 - overloaded, 3);
    if (side) return;
    int takers = 0, blocks = in_check ? other_evasions(t, &takers) : 0;
    if (in_check)
        ADD(f, EVASIONS, min(2, safe), {popcount((unsigned)here.flights), 4}, {takers, 3},
            {blocks, 3}, GRADE(!overloaded, !now));
    add_flag(f, in_check && !safe && blocks < 2 && (!takers || (takers == 1 && !overloaded)));
}

#endif
