// A chess board that a search moves on. Side 0 is the root's mover, and squares are as it sees
// them. It has no past, so it knows nothing of repetition or the fifty-move rule.
#ifndef TEACHER_CHESS_MOVES_H
#define TEACHER_CHESS_MOVES_H

#include "../chess/attacks.h"
#include "rules.h"

typedef struct {
    // As each side sees them, so that the next root finds the same keys and accumulators.
    uint8_t cells[2][64];
    uint64_t keys[2];
    Bitboard own[2], kinds[6], castling_rooks, en_passant;
    int side;
    bool is_checked;
} Board;

typedef struct {
    Position tables; // Only its attacks on an empty board are used.
    uint64_t keys[THEIRS + KING + 1][64];
} Generator;

static void init_generator(Generator *g) {
    Random random = {0};
    init_position(&g->tables);
    for (int cell = OURS; cell < LENGTH(g->keys); cell++)
        for (int square = 0; square < 64; square++) g->keys[cell][square] = random_key(&random);
}

INLINE Bitboard occupied_of(const Board *b) { return b->own[0] | b->own[1]; }
INLINE int kind_on(const Board *b, int square) { return kind_of(b->cells[0][square]); }
INLINE int king_of(const Board *b, int side) { return lsb(b->kinds[KING] & b->own[side]); }
INLINE uint64_t key_of(const Board *b) { return b->keys[b->side] + b->en_passant; }

// Puts a piece on an empty square, or takes it off.
INLINE void toggle(const Generator *g, Board *b, int side, int kind, int square) {
    b->own[side] ^= bit(square), b->kinds[kind] ^= bit(square);
    FOR_UNROLLED(int view = 0; view < 2; view++) {
        int cell = OURS + 6 * (side ^ view) + kind;
        b->cells[view][square ^ 56 * view] ^= (uint8_t)cell;
        b->keys[view] ^= g->keys[cell][square ^ 56 * view];
    }
}

// Those among `pieces`, of either side.
INLINE Bitboard attackers_to(const Generator *g, const Board *b, int square, Bitboard pieces,
                             Bitboard occupied) {
    const Bitboard(*from)[6][64] = g->tables.empty_attacks;
    Bitboard found = (from[1][PAWN][square] & b->kinds[PAWN] & b->own[0]) |
                     (from[0][PAWN][square] & b->kinds[PAWN] & b->own[1]) |
                     (from[0][KNIGHT][square] & b->kinds[KNIGHT]) |
                     (from[0][KING][square] & b->kinds[KING]);
    FOR_UNROLLED(int kind = BISHOP; kind <= ROOK; kind++) {
        Bitboard sliders = (b->kinds[kind] | b->kinds[QUEEN]) & pieces & from[0][kind][square];
        if (sliders) found |= sliders & attacks_from(&g->tables, 0, kind, square, occupied);
    }
    return found & pieces;
}

INLINE bool is_in_check(const Generator *g, const Board *b, int side) {
    return attackers_to(g, b, king_of(b, side), b->own[!side], occupied_of(b));
}

static void set_board(const Generator *g, const uint8_t *cells, Board *b) {
    CLEAR(*b);
    for (int square = 0; square < 64; square++) {
        int cell = cells[square];
        if (cell == EN_PASSANT) {
            if (rank_of(square) == 5 && cells[square - 8] == THEIRS + PAWN)
                b->en_passant = bit(square);
        } else if (cell) {
            toggle(g, b, cell >= THEIRS && cell != OUR_CASTLING_ROOK, kind_of(cell), square);
            if (cell >= OUR_CASTLING_ROOK) b->castling_rooks |= bit(square);
        }
    }
    b->is_checked = is_in_check(g, b, 0);
}

INLINE Bitboard first_rank(int side) { return (Bitboard)255 << 56 * side; }

// False if the move leaves its king in check.
static bool make(const Generator *g, const Board *b, Move move, Board *child) {
    const int side = b->side, kind = kind_on(b, move.from), victim = kind_on(b, move.to);
    *child = *b;
    child->side = !side, child->en_passant = 0;
    child->castling_rooks &=
        ~(bit(move.from) | bit(move.to) | (kind == KING ? first_rank(side) : 0));
    toggle(g, child, side, kind, move.from);
    if (victim != NO_KIND) toggle(g, child, side ^ (move.code != CASTLES), victim, move.to);
    if (move.code == CASTLES) {
        toggle(g, child, side, KING, 56 * side + (move.to > move.from ? 6 : 2));
        toggle(g, child, side, ROOK, 56 * side + (move.to > move.from ? 5 : 3));
    } else {
        toggle(g, child, side, move.code ? move.code - OURS : kind, move.to);
    }
    if (kind == PAWN && b->en_passant & bit(move.to)) toggle(g, child, !side, PAWN, move.to ^ 8);
    if (kind == PAWN && (move.from ^ move.to) == 16 &&
        g->tables.empty_attacks[side][PAWN][move.to ^ 8] & b->kinds[PAWN] & b->own[!side])
        child->en_passant = bit(move.to ^ 8);
    if (is_in_check(g, child, side)) return false;
    child->is_checked = is_in_check(g, child, !side);
    return true;
}

// False where zugzwang is likely.
INLINE bool make_pass(const Board *b, Board *child) {
    *child = *b;
    child->side = !b->side, child->en_passant = 0;
    return b->own[b->side] & ~b->kinds[PAWN] & ~b->kinds[KING];
}

INLINE bool is_dead_draw(const Board *b) {
    return popcount(occupied_of(b)) <= 2 + !!(b->kinds[KNIGHT] | b->kinds[BISHOP]);
}

INLINE bool loses_without_moves(const Board *b) { return b->is_checked; }

// Both ends, and the squares of the first rank between them.
INLINE Bitboard span(int one, int other) { return 2 * bit(max(one, other)) - bit(min(one, other)); }

static void add_castling(const Generator *g, const Board *b, int rook, Survey *list) {
    const int king = king_of(b, b->side), corner = 56 * b->side;
    Bitboard path = span(king, corner + (rook > king ? 6 : 2));
    Bitboard others = occupied_of(b) & ~bit(king) & ~bit(rook);
    if ((path | span(rook, corner + (rook > king ? 5 : 3))) & others) return;
    FOR_SQUARES(square, path)
        if (attackers_to(g, b, square, b->own[!b->side], occupied_of(b))) return;
    add_move(list, king, rook, CASTLES);
}

// The moves may leave the king in check.
static void generate(const Generator *g, const Board *b, Wanted wanted, Survey *list) {
    const Position *p = &g->tables;
    const int side = b->side;
    const Bitboard own = b->own[side], occupied = occupied_of(b);
    const Bitboard prey = b->own[!side] & ~b->kinds[KING];
    Bitboard quiet[6];
    FOR_UNROLLED(int kind = PAWN; kind <= KING; kind++)
        quiet[kind] = ~occupied &
                      (wanted == ALL                        ? EVERYWHERE
                       : wanted == CAPTURES || kind == KING ? 0
                       : kind == QUEEN ? quiet[BISHOP] | quiet[ROOK]
                                       : attacks_from(p, !side, kind, king_of(b, !side), occupied));
    list->count = 0;
    FOR_SQUARES(from, own & b->kinds[PAWN]) {
        Bitboard steps = forward(side, bit(from)) & ~occupied;
        if (relative_rank(side, from) == 1) steps |= forward(side, steps) & ~occupied;
        steps &= quiet[PAWN] | first_rank(!side);
        FOR_SQUARES(to, steps | (p->empty_attacks[side][PAWN][from] & (prey | b->en_passant))) {
            bool promotes = relative_rank(side, to) == 7;
            add_move(list, from, to, promotes ? OURS + QUEEN : 0);
            for (int kind = KNIGHT; promotes && wanted == ALL && kind < QUEEN; kind++)
                add_move(list, from, to, OURS + kind);
        }
    }
    FOR_UNROLLED(int kind = KNIGHT; kind <= KING; kind++)
        FOR_SQUARES(from, own & b->kinds[kind])
            FOR_SQUARES(to, attacks_from(p, side, kind, from, occupied) & (prey | quiet[kind]))
                add_move(list, from, to, 0);
    if (wanted == ALL && own & b->kinds[KING] & first_rank(side))
        FOR_SQUARES(rook, b->castling_rooks & own & first_rank(side))
            add_castling(g, b, rook, list);
}

#endif
