// What a search wants to know of a shogi move before it makes it.
#ifndef TEACHER_SHOGI_ORDERING_H
#define TEACHER_SHOGI_ORDERING_H

#include "shogi_moves.h"

// A_PAWN sets the search's margins, and is about as telling as a pawn in chess. A piece that is
// taken counts twice, since it changes hands.
enum { A_PAWN = 250, A_WORTH = 100, MOVE_NUMBERS = (16 + 8) * SQUARES };

// The same for a move of either side, as that side sees it.
INLINE int number_of(const Board *b, Move move) {
    return SQUARES * (mover_of(b, move) + 16 * !!dropped_by(move)) +
           (b->side ? 80 - move.to : move.to);
}

INLINE int gain_of(const Board *b, Move move) {
    int mover = mover_of(b, move), promotion = WORTH[mover | (move.code & PROMOTED)] - WORTH[mover];
    return A_WORTH * (2 * WORTH[piece_of(b->cells[move.to])] + promotion);
}

// What the side wins by taking a piece worth `stake` on the square, if it wants to.
static int retaken(const Generator *g, const Board *b, int side, int square, int stake,
                   Bitboard occupied) {
    int taker = 0, least = INT32_MAX;
    FOR_SQUARES(from, attackers_to(g, b, side, square, occupied))
        if (WORTH[piece_of(b->cells[from])] < least)
            least = WORTH[piece_of(b->cells[taker = from])];
    if (least == INT32_MAX) return 0;
    return max(0, stake - retaken(g, b, !side, square, least, occupied ^ g->geometry.bits[taker]));
}

// The static exchange evaluation. It overlooks pins.
INLINE int exchange_of(const Generator *g, const Board *b, Move move) {
    Bitboard occupied = occupied_of(b) & ~g->geometry.bits[move.from];
    int loss = retaken(g, b, !b->side, move.to, WORTH[mover_of(b, move)], occupied);
    return gain_of(b, move) - 2 * A_WORTH * loss;
}

typedef struct {
    // By class, the other side's king and those of its pieces that one of the mover's would
    // threaten.
    Bitboard targets[KING_CLASS + 1];
    Bitboard threatened; // The mover's pieces that seem to hang.
    bool is_king_pressed;
} Outlook;

static void look(const Generator *g, const Board *b, Outlook *outlook) {
    const int side = b->side;
    Bitboard classes[2][KING_CLASS + 1] = {0}, attacks[2][KING_CLASS + 1] = {0};
    Bitboard attacked[2] = {0};
    FOR_SQUARES(square, occupied_of(b)) {
        const int owner = side_of(b->cells[square]), piece = piece_of(b->cells[square]);
        const Bitboard hit = attacks_from(&g->geometry, owner, piece, square, occupied_of(b));
        classes[owner][CLASS[piece]] |= g->geometry.bits[square];
        attacks[owner][CLASS[piece]] |= hit, attacked[owner] |= hit;
    }
    const Bitboard own = b->own[side] & ~b->kinds[PAWN] & ~classes[side][KING_CLASS];
    const Bitboard loose = b->own[!side] & ~b->kinds[PAWN] & ~attacked[!side];
    Bitboard dearer[2] = {NOWHERE, NOWHERE};
    outlook->threatened = own & attacked[!side] & ~attacked[side];
    FOR_UNROLLED(int class = KING_CLASS; class >= 0; class--) {
        outlook->targets[class] = loose | dearer[!side];
        outlook->threatened |= own & dearer[side] & attacks[!side][class];
        dearer[0] |= classes[0][class], dearer[1] |= classes[1][class];
    }
    outlook->is_king_pressed = any(attacks[side][KING_CLASS] & attacked[!side]);
}

INLINE bool is_threatened(const Board *b, const Outlook *outlook) {
    return (void)b, outlook->is_king_pressed || any(outlook->threatened);
}

INLINE Urgency urgency_of(const Generator *g, const Board *b, const Outlook *outlook, Move move) {
    const Geometry *at = &g->geometry;
    const int piece = mover_of(b, move) | (move.code & PROMOTED);
    Urgency urgency = any(outlook->threatened & at->bits[move.from]) ? ESCAPES : IDLE;
    FOR_SQUARES(target, outlook->targets[CLASS[piece]] & at->attacks[b->side][piece][move.to])
        if (!any(between(at, move.to, target) & occupied_of(b) & ~at->bits[move.from]))
            urgency = max(urgency, target == b->king[!b->side] ? CHECKS : THREATENS);
    return urgency;
}

#endif
