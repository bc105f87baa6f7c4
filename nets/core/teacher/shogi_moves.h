// Lists shogi moves, and tells which are legal.
#ifndef TEACHER_SHOGI_MOVES_H
#define TEACHER_SHOGI_MOVES_H

#include "shogi_board.h"

// By piece, the squares on which it is wanted.
typedef Bitboard Targets[16];

INLINE bool loses_nothing_by_promoting(int piece) {
    return piece == PAWN || piece == BISHOP || piece == ROOK;
}

// A piece that loses nothing by promoting is made to, unless `is_complete`.
INLINE void add_moves_from(const Generator *g, const Board *b, int from, const Targets targets,
                           Bitboard promotions, Bitboard allowed, bool is_complete, Survey *list) {
    const Geometry *at = &g->geometry;
    const int side = b->side, piece = piece_of(b->cells[from]);
    const Bitboard zone = piece >= GOLD                   ? NOWHERE
                          : relative_rank(side, from) < 3 ? at->everywhere
                                                          : at->zones[side];
    Bitboard promoting = zone & (promotions | targets[piece | PROMOTED]), plain = targets[piece];
    if (piece <= KNIGHT) plain &= at->alive[side][piece];
    if (!is_complete && loses_nothing_by_promoting(piece)) plain &= ~zone;
    if (!any(at->attacks[side][piece][from] & allowed & (promoting | plain))) return;
    allowed &= attacks_from(at, side, piece, from, occupied_of(b));
    FOR_SQUARES(to, allowed & promoting) add_move(list, from, to, PROMOTED);
    FOR_SQUARES(to, allowed & plain) add_move(list, from, to, 0);
}

INLINE void add_drops(const Generator *g, const Board *b, const Targets targets, Bitboard allowed,
                      Survey *list) {
    if (!any(allowed &= ~occupied_of(b))) return;
    FOR_UNROLLED(int kind = GOLD; kind >= PAWN; kind--) {
        if (!in_hand(b, b->side, kind)) continue;
        Bitboard squares = allowed & targets[kind] & g->geometry.alive[b->side][kind];
        if (kind == PAWN && any(squares))
            FOR_BITS(file, b->pawn_files[b->side]) squares &= ~g->geometry.files[file];
        FOR_SQUARES(to, squares) add_move(list, to, to, kind);
    }
}

// The squares from which each piece would give check.
INLINE void find_checking_squares(const Generator *g, const Board *b, Targets targets) {
    FOR_UNROLLED(int piece = PAWN; piece <= DRAGON; piece++)
        targets[piece] |=
            piece == KING ? NOWHERE
            : piece >= HORSE
                ? targets[piece - PROMOTED] | g->geometry.attacks[0][KING][b->king[!b->side]]
                : attacks_from(&g->geometry, !b->side, piece, b->king[!b->side], occupied_of(b));
}

// The mover's pieces that may uncover a check.
INLINE Bitboard screens_of(const Generator *g, const Board *b) {
    Bitboard screens = NOWHERE;
    FOR_SQUARES(slider, sliders_to(g, b, b->side, b->king[!b->side])) {
        Bitboard line = between(&g->geometry, slider, b->king[!b->side]) & occupied_of(b);
        if (popcount(line[0]) + popcount(line[1]) == 1) screens |= line;
    }
    return screens;
}

// The moves may leave the king in check, and one that was wanted as a check may prove to be none.
// Promotions count as captures. The king's moves come first.
static void list_moves(const Generator *g, const Board *b, Wanted wanted, bool is_complete,
                       Survey *list) {
    const Geometry *at = &g->geometry;
    const int side = b->side, king = b->king[side];
    const Bitboard prey = b->own[!side] & ~(b->kinds[SILVER] & b->kinds[GOLD]);
    const Bitboard open = prey | (at->everywhere & ~occupied_of(b));
    Bitboard allowed = open, screens = NOWHERE;
    Targets targets, anywhere;
    FOR_UNROLLED(int piece = 0; piece < 16; piece++)
        anywhere[piece] = open, targets[piece] = wanted == ALL           ? open
                                                 : wanted == ONLY_CHECKS ? NOWHERE
                                                                         : prey;
    if (wanted == ONLY_CHECKS) screens = screens_of(g, b);
    if (wanted == ONLY_CHECKS || wanted == CAPTURES_AND_CHECKS)
        find_checking_squares(g, b, targets);
    if (b->is_checked)
        FOR_SQUARES(checker, checkers_of(g, b, side))
            allowed &= between(at, king, checker) | at->bits[checker];
    list->count = 0;
    add_moves_from(g, b, king, any(screens & at->bits[king]) ? anywhere : targets, NOWHERE, open,
                   false, list);
    FOR_SQUARES(from, b->own[side] & ~at->bits[king])
        add_moves_from(g, b, from, any(screens & at->bits[from]) ? anywhere : targets,
                       wanted == ONLY_CHECKS ? NOWHERE : open, allowed, is_complete, list);
    if (wanted != CAPTURES) add_drops(g, b, targets, allowed, list);
}

// False if the move leaves its king in check, or drops a pawn to mate.
INLINE bool make(Generator *g, const Board *b, Move move, Board *child) {
    if (!apply(g, b, move, child)) return false;
    if (dropped_by(move) != PAWN || !child->is_checked) return true;
    Board answered;
    list_moves(g, child, ALL, false, &g->evasions);
    for (int i = 0; i < g->evasions.count; i++)
        if (apply(g, child, g->evasions.moves[i], &answered)) return true;
    return false;
}

INLINE void generate(const Generator *g, const Board *b, Wanted wanted, Survey *list) {
    list_moves(g, b, wanted, false, list);
}

#endif
