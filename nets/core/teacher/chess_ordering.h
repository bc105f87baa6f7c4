// What a search wants to know of a chess move before it makes it. Gains are in centipawns.
#ifndef TEACHER_CHESS_ORDERING_H
#define TEACHER_CHESS_ORDERING_H

#include "chess_moves.h"

enum { A_PAWN = 100, MOVE_NUMBERS = 6 * 64 };

// The same for a move of either side, as that side sees it.
INLINE int number_of(const Board *b, Move move) {
    return 64 * kind_on(b, move.from) + (move.to ^ 56 * b->side);
}

INLINE int gain_of(const Board *b, Move move) {
    int victim = kind_on(b, move.to);
    if (move.code && move.code != OURS + QUEEN) return 0;
    if (b->en_passant & bit(move.to) && kind_on(b, move.from) == PAWN) victim = PAWN;
    return A_PAWN * ((victim == NO_KIND ? 0 : VALUE[victim]) + (move.code ? 8 : 0));
}

static int retaken(const Generator *g, const Board *b, int side, int square, int stake,
                   Bitboard occupied) {
    Bitboard takers = attackers_to(g, b, square, b->own[side] & occupied, occupied);
    if (!takers) return 0;
    int kind = PAWN;
    while (!(takers & b->kinds[kind])) kind++;
    occupied ^= bit(lsb(takers & b->kinds[kind]));
    return max(0, stake - retaken(g, b, !side, square, VALUE[kind], occupied));
}

// The static exchange evaluation. It overlooks pins.
INLINE int exchange_of(const Generator *g, const Board *b, Move move) {
    if (move.code == CASTLES) return 0;
    int stake = VALUE[move.code ? move.code - OURS : kind_on(b, move.from)];
    Bitboard occupied = occupied_of(b) & ~bit(move.from);
    return gain_of(b, move) - A_PAWN * retaken(g, b, !b->side, move.to, stake, occupied);
}

typedef struct {
    Bitboard targets[6]; // The other side's pieces that a piece of each kind would threaten.
    Bitboard threatened; // The mover's pieces that seem to hang.
} Outlook;

static void look(const Generator *g, const Board *b, Outlook *outlook) {
    const Bitboard own = b->own[b->side], other = b->own[!b->side], occupied = own | other;
    Bitboard attacked = 0, dearer = b->kinds[KING];
    outlook->threatened = 0;
    FOR_UNROLLED(int kind = PAWN; kind <= KING; kind++) {
        if (kind != BISHOP && kind != KING)
            outlook->threatened |=
                attacked & own & (b->kinds[kind] | (kind == KNIGHT ? b->kinds[BISHOP] : 0));
        FOR_SQUARES(square, other & b->kinds[kind])
            attacked |= attacks_from(&g->tables, !b->side, kind, square, occupied);
    }
    FOR_SQUARES(square, own & attacked & ~outlook->threatened & ~b->kinds[KING])
        if (!attackers_to(g, b, square, own, occupied)) outlook->threatened |= bit(square);
    FOR_UNROLLED(int kind = KING; kind >= PAWN; kind--) {
        outlook->targets[kind] = other & (dearer | ~attacked);
        if (kind != BISHOP) dearer |= b->kinds[kind] | (kind == KNIGHT ? b->kinds[BISHOP] : 0);
    }
}

INLINE bool is_threatened(const Board *b, const Outlook *outlook) {
    return outlook->threatened & ~b->kinds[PAWN];
}

INLINE Urgency urgency_of(const Generator *g, const Board *b, const Outlook *outlook, Move move) {
    const int kind = kind_on(b, move.from);
    if (move.code) return move.code == CASTLES ? ESCAPES : IDLE;
    Bitboard hit = outlook->targets[kind] & g->tables.empty_attacks[b->side][kind][move.to];
    if (hit && is_slider(kind))
        hit &= attacks_from(&g->tables, 0, kind, move.to, occupied_of(b) ^ bit(move.from));
    if (hit & b->kinds[KING]) return CHECKS;
    if (hit & ~b->kinds[PAWN] || more_than_one(hit) ||
        (kind == PAWN && relative_rank(b->side, move.to) >= 5))
        return THREATENS;
    return outlook->threatened & bit(move.from) ? ESCAPES : IDLE;
}

#endif
