// The features of guards that stand alone against a mate or a fork, and of the answers to a check.
#ifndef CHESS_COMBINATIONS_H
#define CHESS_COMBINATIONS_H

#include "king_safety.h"
#include "relations.h"

// How many more of the side's pieces bear on a square than guard it, counting those behind others.
static inline int surplus_on(const Position *p, int side, int square, Bitboard guards) {
    Bitboard found = attackers_of(p, side, square), cleared = found | guards;
    FOR_UNROLLED(int first = 0; first < 2; first++) {
        Bitboard lines = sliders(p, side, first);
        if (lines & ~found & p->empty_attacks[0][ROOK - first][square])
            found |= slides(p, first, square, p->occupied & ~(cleared & (lines | guards))) & lines;
    }
    return popcount(found) - popcount(guards);
}

// A piece that alone keeps the other side from a square, and how it could be drawn off or removed.
// `duty` is 0 to 2 for the size of a fork, or 3 for a mate.
static inline void add_lone_guard(const Threats *t, int side, int guard, int duty, Features *f) {
    const Position *p = &t->position;
    int taker = p->attacked[!side] & bit(guard) ? cheapest_attacker(p, !side, guard) : KING;
    int trade = taker == KING ? 0 : 1 + (VALUE[taker] <= VALUE[p->kind[guard]]);
    bool is_tempted = t->gain[guard] > 0;
    ADD(f, LONE_GUARD, 6 * side + p->kind[guard], {duty, 4}, {trade, 3},
        GRADE(t->burden[guard], t->burden[guard] >= 3), FLAG(is_tempted));
}

// Forks on squares that only one piece guards. Gives the size of the best whose guard is busy.
static inline int add_guarded_forks(const Threats *t, int side, Features *f) {
    const Position *p = &t->position;
    Bitboard guarded_once = p->attacked[!side] & ~p->twice[!side] & ~p->own[side];
    int best = 0;
    FOR_UNROLLED(int kind = KNIGHT; kind < KING; kind++) {
        const Bitboard *forks = t->on_two[side][kind];
        FOR_SQUARES(square, forks[1] & p->by_kind[side][kind] & guarded_once &
                                ~t->safe_by_kind[side][kind]) {
            Bitboard guards = attackers_of(p, !side, square);
            if (!guards) continue;
            int guard = lsb(guards), size = 1 + !!(forks[2] & bit(square));
            add_lone_guard(t, !side, guard, size - (kind != KNIGHT), f);
            if (t->burden[guard] || p->attacked[side] & guards) best = max(best, size);
        }
    }
    return best;
}

// How exposed the mover's king would be on a flight: to checks, to forks, and for want of room.
// It gives 0 to 3, from a quiet square to one that looks like a mate.
static inline int add_flight(const Threats *t, int flight, Features *f) {
    const Position *p = &t->position;
    Bitboard occupied = p->occupied & ~bit(p->king[0]), ring = p->geometry.around[flight];
    Bitboard room = ring & ~(p->own[0] & occupied) & ~p->guarded[1];
    Bitboard near = (ring & ~p->twice[1]) | bit(flight), gone = p->own[1] & bit(flight);
    int checks = 0, fewest = 3, fork = 0;
    FOR_SQUARES(from, p->own[1] & ~gone & ~p->pieces[1][KING]) {
        int kind = p->kind[from];
        Bitboard moves = p->attacks[from] & ~p->own[1] & ~bit(p->king[0]);
        if (kind == PAWN) moves = (moves & p->own[0]) | pawn_pushes(p, 1, from);
        moves &= ~p->by_army[0] & ~(kind == PAWN ? ring & ~p->attacked[1] : near);
        if (!(moves &= p->empty_attacks[0][kind][flight])) continue;
        FOR_SQUARES(to, moves & attacks_from(p, 0, kind, flight, occupied)) {
            Bitboard covered = attacks_from(p, 1, kind, to, occupied & ~bit(flight) & ~bit(from));
            checks++, fewest = min(fewest, popcount(room & ~covered & ~bit(to)));
            if (to != lsb(p->checkers) && bit(to) & p->own[0])
                fork = max(fork, min(2, VALUE[p->kind[to]]));
            FOR_SQUARES(target, covered & p->own[0] & occupied)
                fork = max(fork, min(2, prize(p, 1, kind, target)));
        }
    }
    Bitboard left =
        p->geometry.around[p->king[0]] & ~ring & p->own[0] & p->attacked[1] & ~p->by_army[0];
    ADD(f, FLIGHT, !!gone, {checks, 4}, {fewest, 4}, {fork, 3}, {popcount(room), 4}, FLAG(left));
    return !fewest ? 3 : fork == 2 ? 2 : checks > 0;
}

// For a mover that is in check. `mate_guards` are its pieces that alone prevent a mate.
static inline void add_answers(const Threats *t, Bitboard mate_guards, Features *f) {
    const Position *p = &t->position;
    if (!p->checkers) {
        add_dense(f, 0), add_dense(f, 0);
        return;
    }
    Bitboard flights = t->safe_squares[p->king[0]];
    int least = 4, holding = 0;
    FOR_SQUARES(flight, flights) least = min(least, add_flight(t, flight, f));
    FOR_SQUARES(square, p->evasion_targets) {
        bool takes = p->checkers & bit(square);
        Bitboard pieces = attackers_of(p, 0, square) & ~bit(p->king[0]);
        if (!takes)
            pieces = (pieces & ~p->pieces[0][PAWN]) |
                     (t->pushes[0] & bit(square) ? bit(square) >> 8 : 0);
        if (!pieces) continue;
        Bitboard support =
            takes ? pieces
                  : attackers_of(p, 0, square) & ~(p->twice[1] & bit(square) ? bit(p->king[0]) : 0);
        int surplus = surplus_on(p, 1, square, support) + (!takes && support & pieces);
        int burden = 9, kind = KING;
        FOR_SQUARES(from, pieces) {
            burden = min(burden, mate_guards & bit(from)   ? 9
                                 : p->occupied & bit(from) ? t->burden[from]
                                                           : 0);
            kind = min(kind, p->occupied & bit(from) ? p->kind[from] : PAWN);
        }
        ADD(f, PARRY, takes, {class_of(kind), 4}, {surplus + 1, 3},
            {burden == 9 ? 3 : min(2, size_of(burden) / 2 + !!burden), 4}, FLAG(flights),
            {class_of(p->kind[lsb(p->checkers)]), 4});
        holding += surplus <= 0 && burden < 9;
    }
    add_ratio(f, least, 3);
    add_flag(f, !holding && least >= 2);
}

static inline void add_en_passant(const Position *p, const uint8_t *board, Features *f) {
    FOR_SQUARES(square, p->by_kind[0][PAWN] & (p->pieces[1][PAWN] & 0xFF00000000) << 8)
        if (board[square] == EN_PASSANT && !(p->checkers & ~bit(square - 8)))
            ADD(f, EN_PASSANT_CHANCE, !!(p->attacked[1] & bit(square)), FLAG(p->checkers));
}

#endif
