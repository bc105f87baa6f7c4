// The features of each square from which a side could give check, safe or not, and of the squares
// beside a king on which a queen could be supported.
#ifndef CHESS_CHECKS_H
#define CHESS_CHECKS_H

#include "combinations.h"

// What one side's checks come to.
typedef struct {
    int forcing;    // Checks that leave at most one kind of answer.
    int deflecting; // The most that hangs once a lone defender has taken the checking piece.
    int mate_threats;
    int outnumbering; // Checks with no flight, on a square that the side would keep in the end.
    Bitboard mate_guards;
} Checks;

static inline void add_check(const Threats *t, int side, int from, int to, Bitboard close,
                             Checks *checks, Features *f) {
    const Position *p = &t->position;
    int kind = p->kind[from], king = p->king[!side];
    Bitboard here = bit(to), ring = p->geometry.around[king];
    Bitboard occupied = p->occupied & ~bit(from) & ~bit(king);
    // Without this piece, only the squares that are attacked twice, or not by it, stay covered.
    Bitboard guarded = p->guarded[side] & (~p->attacks[from] | p->twice[side]);
    Bitboard covered = guarded | attacks_from(p, side, kind, to, occupied);
    int flights = popcount(ring & ~p->own[!side] & ~covered & ~here);
    Bitboard takers = attackers_of(p, !side, to) & ~bit(king);
    bool king_takes = here & ring & ~guarded, is_safe = here & t->safe_squares[from];
    bool can_block = is_slider(kind) && !(here & close);
    int burden = takers && !more_than_one(takers) ? t->burden[lsb(takers)] : 0;
    int taken = here & p->occupied ? 1 + (p->kind[to] != PAWN) : 0;
    int fate = !takers ? king_takes : is_safe ? 2 : more_than_one(takers) ? 5 : 3 + !burden;
    int fork = !!(here & t->on_two[side][kind][0]) + !!(here & t->on_two[side][kind][1]);
    ADD(f, CHECK_SQUARE, 5 * side + kind, {fate, 6}, {flights, 3}, FLAG(can_block), {taken, 3},
        {fork, 3});
    if (!flights && !king_takes && takers) {
        int surplus = surplus_on(p, side, to, takers);
        ADD(f, MATING_SQUARE, 5 * side + kind, {surplus + 1, 3}, {popcount(takers) - 1, 3},
            FLAG(can_block), FLAG(taken));
        checks->outnumbering += surplus > 0 && !can_block;
        if (!can_block && !more_than_one(takers)) checks->mate_guards |= takers;
    }
    checks->forcing += (flights > 0) + can_block + (takers || king_takes) <= 1 && flights <= 1;
    checks->deflecting =
        max(checks->deflecting, burden + (taken ? VALUE[p->kind[to]] : 0) - VALUE[kind]);
}

// A square beside the other king that only the king defends.
static inline void add_weak_square(const Threats *t, int side, int square, Checks *checks,
                                   Features *f) {
    const Position *p = &t->position;
    const Bitboard *safe = t->safe_by_kind[side], here = bit(square);
    Bitboard straight = slides(p, 0, square, p->occupied & ~sliders(p, side, 0));
    Bitboard diagonal = slides(p, 1, square, p->occupied & ~sliders(p, side, 1));
    Bitboard by_queen = safe[QUEEN] & (straight | diagonal);
    Bitboard by_others = (safe[ROOK] & straight) | (safe[BISHOP] & diagonal) |
                         (safe[KNIGHT] & p->empty_attacks[0][KNIGHT][square]) |
                         (safe[PAWN] & p->empty_attacks[!side][PAWN][square]);
    bool has_queen = here & p->by_kind[side][QUEEN];
    bool has_other = here & (has_queen ? p->twice[side] : p->attacked[side]);
    Bitboard completing = has_queen ? by_others : has_other ? by_queen : 0;
    if (!has_queen && !has_other && !(by_queen && by_others)) return;
    Bitboard covered = attacks_from(p, side, QUEEN, square, p->occupied ^ bit(p->king[!side]));
    int flights = popcount(t->safe_squares[p->king[!side]] & ~covered & ~here);
    ADD(f, WEAK_SQUARE, side, FLAG(has_queen), FLAG(has_other), {flights, 3},
        GRADE(completing, !has_queen && completing & t->on_one[side][QUEEN][1] &
                                            ~t->check_squares[side][QUEEN]),
        FLAG(here & p->occupied));
    checks->mate_threats += completing && !flights;
}

// Gives the other side's pieces that alone prevent a mate.
static inline Bitboard add_checks(const Threats *t, int side, Features *f) {
    const Position *p = &t->position;
    const int king = p->king[!side];
    Checks checks = {0};
    Bitboard close = attacks_from(p, side, QUEEN, king, p->occupied | blockable(t, !side));
    Bitboard allowed = ~p->own[side] & ~bit(king) & (side ? EVERYWHERE : p->evasion_targets);
    FOR_SQUARES(from, p->own[side] & ~p->pieces[side][KING]) {
        Bitboard moves = p->attacks[from];
        if (p->kind[from] == PAWN) moves = (moves & p->own[!side]) | pawn_pushes(p, side, from);
        FOR_SQUARES(to, moves & allowed & t->check_squares[side][p->kind[from]])
            add_check(t, side, from, to, close, &checks, f);
    }
    if (p->pieces[side][QUEEN])
        FOR_SQUARES(square, p->geometry.around[king] & ~p->by_army[!side] & ~p->own[side])
            add_weak_square(t, side, square, &checks, f);
    FOR_SQUARES(guard, checks.mate_guards) add_lone_guard(t, !side, guard, 3, f);
    add_damped(f, checks.forcing), add_damped(f, checks.deflecting);
    add_damped(f, checks.mate_threats), add_damped(f, checks.outnumbering);
    return checks.mate_guards;
}

#endif
