// Chess for the built-in teacher. A packed board has no past, so it knows nothing of repetition or
// the fifty-move rule, and it never takes en passant.
#include "../chess/attacks.h"
#include "rules.h"

static void add_pawn_moves(const Position *p, int from, Survey *survey) {
    Bitboard steps = forward(0, bit(from)) & ~p->occupied;
    if (rank_of(from) == 1) steps |= forward(0, steps) & ~p->occupied;
    Bitboard targets = (steps & p->pin_line[from]) | (p->attacks[from] & p->own[1]);
    FOR_SQUARES(to, targets & p->evasion_targets & ~p->pieces[1][KING]) {
        if (rank_of(to) < 7) add_move(survey, from, to, 0);
        for (int kind = QUEEN; rank_of(to) == 7 && kind >= KNIGHT; kind--)
            add_move(survey, from, to, OURS + kind);
    }
}

// Both ends, and the squares of the first rank between them.
INLINE Bitboard span(int one, int other) { return 2 * bit(max(one, other)) - bit(min(one, other)); }

static void add_castling(const Position *p, int rook, Survey *survey) {
    int king = p->king[0], king_to = rook > king ? 6 : 2, rook_to = rook > king ? 5 : 3;
    Bitboard others = p->occupied & ~bit(king) & ~bit(rook), path = span(king, king_to);
    if ((path | span(rook, rook_to)) & others || path & p->guarded[1]) return;
    // In Chess960 the rook may have been all that shielded the king's new square.
    if (!(slides(p, 0, king_to, others | bit(rook_to)) & sliders(p, 1, 0)))
        add_move(survey, king, rook, CASTLES);
}

static bool can_mate(const Position *p) {
    Bitboard minors = 0;
    for (int side = 0; side < 2; side++)
        minors |= p->pieces[side][KNIGHT] | p->pieces[side][BISHOP];
    return popcount(p->occupied) > 2 + !!minors;
}

static void init(void *position) { init_position(position); }

static void survey(void *position, const uint8_t *board, int size, Random *random, Survey *survey) {
    Position *p = position;
    (void)size, (void)random;
    set_position(p, board);
    if (!can_mate(p)) return set_solved(survey, 0);
    FOR_SQUARES(from, p->own[0] & ~p->pieces[0][PAWN]) {
        Bitboard allowed = from == p->king[0] ? ~p->guarded[1] : p->evasion_targets;
        // The attack maps look through the other king.
        Bitboard reach = attacks_from(p, 0, p->kind[from], from, p->occupied) & p->pin_line[from];
        FOR_SQUARES(to, reach & allowed & ~p->own[0] & ~p->pieces[1][KING])
            add_move(survey, from, to, 0);
    }
    FOR_SQUARES(from, p->pieces[0][PAWN]) add_pawn_moves(p, from, survey);
    FOR_SQUARES(rook, p->king[0] < 8 ? p->castling_rooks & p->own[0] & 255 : 0)
        add_castling(p, rook, survey);
    if (!survey->count) set_solved(survey, p->checkers ? -MATE : 0);
}

const Rules chess_rules = {&chess, sizeof(Position), init, survey, NULL, false};
