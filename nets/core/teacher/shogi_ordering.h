// Which shogi moves a search tries, and what it wants to know of one before it makes it.
#ifndef TEACHER_SHOGI_ORDERING_H
#define TEACHER_SHOGI_ORDERING_H

#include "shogi_board.h"

// A_PAWN sets the search's margins, and is about as telling as a pawn in chess. A piece that is
// taken counts twice, since it changes hands.
enum { A_PAWN = 250, A_WORTH = 100, MOVE_NUMBERS = (16 + 8) * SQUARES };

INLINE int mover_of(const Board *b, Move move) {
    return dropped_by(move) ? dropped_by(move) : piece_of(b->cells[move.from]);
}

// The same for a move of either side, as that side sees it.
INLINE int number_of(const Board *b, Move move) {
    return SQUARES * (mover_of(b, move) + 16 * !!dropped_by(move)) +
           (b->side ? 80 - move.to : move.to);
}

INLINE int gain_of(const Board *b, Move move) {
    int mover = mover_of(b, move), promotion = WORTH[mover | (move.code & PROMOTED)] - WORTH[mover];
    return A_WORTH * (2 * WORTH[piece_of(b->cells[move.to])] + promotion);
}

// The static exchange evaluation. It overlooks pins, and most pieces that stand behind others.
static int exchange_of(Generator *g, const Board *b, Move move) {
    Position *p = loaded(g, b);
    Force forces[2] = {0, 0};
    move_piece(p, b->side, move);
    for (int side = !b->side, turn = 0; turn < 2; side = !side, turn++) {
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            int from = attacker_from(p, side, direction, move.to);
            if (from != OFF_BOARD)
                forces[turn] += ONE_ATTACKER + (1u << 4 * CLASS[piece_on(p, from)]);
        }
        if (!forces[0]) break;
    }
    return gain_of(b, move) - 2 * A_WORTH * see(WORTH[mover_of(b, move)], forces[0], forces[1]);
}

typedef struct {
    // By square, for the mover: a piece of its own that hangs, or one of the other's with no guard.
    bool is_loose[CELLS];
    bool is_threatened;
} Outlook;

static void look(Generator *g, const Board *b, Outlook *outlook) {
    Position *p = loaded(g, b);
    const int side = b->side;
    CLEAR(p->force), CLEAR(*outlook);
    for (int square = 0; square < SQUARES; square++)
        if (p->cells[square]) map_attacks(p, side_of(p->cells[square]), square);
    for (int square = 0; square < SQUARES; square++) {
        int piece = piece_on(p, square);
        if (piece <= PAWN) continue;
        bool is_ours = side_of(p->cells[square]) == side;
        outlook->is_loose[square] =
            is_ours ? see(WORTH[piece], p->force[!side][square], p->force[side][square]) > 0
                    : !attackers(p, !side, square);
        outlook->is_threatened |= is_ours && outlook->is_loose[square];
    }
    for (unsigned direction = 0; direction < 8; direction++) {
        int square = next(p, side, direction, p->king[side]);
        outlook->is_threatened |= square != OFF_BOARD && attackers(p, !side, square);
    }
}

INLINE bool is_threatened(const Board *b, const Outlook *outlook) {
    return (void)b, outlook->is_threatened;
}

// With no outlook, only checks are told apart.
static Urgency urgency_of(const Generator *g, const Board *b, const Outlook *outlook, Move move) {
    const int piece = mover_of(b, move) | (move.code & PROMOTED), side = b->side;
    Urgency urgency = outlook && outlook->is_loose[move.from] ? ESCAPES : IDLE;
    FOR_BITS(direction, STEPS[piece]) {
        int to = move.to;
        do to = next(&g->position, side, direction, to);
        while (SLIDES[piece] >> direction & 1 && (!b->cells[to] || to == move.from));
        if (to == b->king[!side]) return CHECKS;
        if (outlook && b->cells[to] && side_of(b->cells[to]) != side &&
            (outlook->is_loose[to] || WORTH[piece_of(b->cells[to])] > WORTH[piece] + 1))
            urgency = THREATENS;
    }
    return urgency;
}

// The moves may not be legal. A pawn, a bishop or a rook always promotes if it can.
static void generate(Generator *g, const Board *b, Wanted wanted, Survey *list) {
    const bool *is_in_line = g->is_in_line[b->king[!b->side]];
    int kept = 0;
    loaded(g, b);
    list_moves(g, b->side, b->is_checked ? EVASIONS : wanted, list);
    for (const Move *move = list->moves; move < list->moves + list->count; move++) {
        if (forgoes_promotion(b->side, mover_of(b, *move), *move)) continue;
        if (wanted == ALL || gain_of(b, *move) ||
            (wanted == CAPTURES_AND_CHECKS && is_in_line[move->to] &&
             urgency_of(g, b, NULL, *move) == CHECKS))
            list->moves[kept++] = *move;
    }
    list->count = kept;
}

#endif
