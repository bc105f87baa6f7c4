// Lists shogi moves, and makes and unmakes them in place. The attack maps are not kept up to date.
#ifndef TEACHER_SHOGI_MOVES_H
#define TEACHER_SHOGI_MOVES_H

#include "../shogi/attacks.h"
#include "rules.h"

typedef struct {
    Position position;
    Survey evasions;
    bool is_in_line[CELLS][CELLS]; // Whether any piece on one could attack the other.
} Generator;

static void init_generator(Generator *g) {
    init_position(&g->position);
    for (int one = 0; one < SQUARES; one++)
        for (int other = 0; other < SQUARES; other++) {
            int across = magnitude(file_of(one) - file_of(other));
            int up = magnitude(rank_of(one) - rank_of(other));
            g->is_in_line[one][other] = !across || !up || across == up || (across == 1 && up == 2);
        }
}

static bool is_in_check(const Position *p, int side) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (attacker_from(p, !side, direction, p->king[side]) != OFF_BOARD) return true;
    return false;
}

// Gives the cell that was taken.
static int move_piece(Position *p, int side, Move move) {
    int taken = p->cells[move.to],
        piece = dropped_by(move) ? dropped_by(move) : piece_on(p, move.from);
    p->hands[side][dropped_by(move)]--, p->hands[side][taken & 7]++;
    p->cells[move.from] = 0;
    p->cells[move.to] = (uint8_t)(THEIRS * side + piece + (move.code & PROMOTED));
    if (piece == KING) p->king[side] = move.to;
    return taken;
}

static void unmove_piece(Position *p, int side, Move move, int taken) {
    p->hands[side][dropped_by(move)]++, p->hands[side][taken & 7]--;
    if (piece_on(p, move.to) == KING) p->king[side] = move.from;
    p->cells[move.from] = (uint8_t)(p->cells[move.to] - (move.code & PROMOTED));
    p->cells[move.to] = (uint8_t)taken;
}

INLINE bool could_move_on(int side, int piece, int square) {
    return relative_rank(side, square) >= (piece == KNIGHT ? 2 : piece <= LANCE);
}

static bool has_pawn_on(const Position *p, int side, int file) {
    for (int rank = 0; rank < 9; rank++)
        if (p->cells[9 * file + rank] == THEIRS * side + PAWN) return true;
    return false;
}

// Of the pieces that attack in one of the directions of `ways`.
static void add_drops(const Position *p, int side, int square, unsigned ways, bool must_slide,
                      Survey *list) {
    for (int kind = GOLD; kind >= PAWN; kind--)
        if (p->hands[side][kind] && (must_slide ? SLIDES[kind] : STEPS[kind]) & ways &&
            could_move_on(side, kind, square) &&
            (kind != PAWN || !has_pawn_on(p, side, file_of(square))))
            add_move(list, square, square, kind);
}

static void add_checking_drops(const Position *p, int side, Survey *list) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        int square = next(p, !side, direction, p->king[!side]);
        for (bool is_far = false; !p->cells[square] && (!is_far || direction < 8); is_far = true) {
            add_drops(p, side, square, 1u << direction, is_far, list);
            square = next(p, !side, direction, square);
        }
    }
}

// Marks the squares of the pieces that check the side's king, and those in between.
static void mark_parries(const Position *p, int side, bool *parries) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        int checker = attacker_from(p, !side, direction, p->king[side]);
        for (int square = p->king[side]; checker != OFF_BOARD && square != checker;)
            parries[square = next(p, side, direction, square)] = true;
    }
}

// The moves may leave the king in check, and only the drops are sure to be what was wanted.
static void list_moves(const Generator *g, int side, Wanted wanted, Survey *list) {
    const Position *p = &g->position;
    bool parries[CELLS] = {false};
    const bool *is_target = wanted == EVASIONS ? parries : g->is_in_line[p->king[!side]];
    if (wanted == EVASIONS) mark_parries(p, side, parries);
    list->count = 0;
    for (int from = 0; from < SQUARES; from++) {
        int piece = piece_on(p, from);
        if (!piece || side_of(p->cells[from]) != side) continue;
        bool is_free =
            wanted == ONLY_CHECKS ? is_target[from] : wanted != EVASIONS || piece == KING;
        FOR_BITS(direction, STEPS[piece]) {
            int to = from;
            do {
                int cell = p->cells[to = next(p, side, direction, to)];
                if (cell == WALL || piece_of(cell) == KING || (cell && side_of(cell) == side))
                    break;
                if (!is_free && !is_target[to]) continue;
                if (piece < GOLD && min(relative_rank(side, from), relative_rank(side, to)) < 3)
                    add_move(list, from, to, PROMOTED);
                if (could_move_on(side, piece, to)) add_move(list, from, to, 0);
            } while (!p->cells[to] && SLIDES[piece] >> direction & 1);
        }
    }
    if (wanted == ONLY_CHECKS || wanted == CAPTURES_AND_CHECKS) add_checking_drops(p, side, list);
    for (int square = 0; (wanted == ALL || wanted == EVASIONS) && square < SQUARES; square++)
        if ((wanted == ALL || parries[square]) && !p->cells[square])
            add_drops(p, side, square, ~0u, false, list);
}

// Of a move that has been made: it neither left its king in check, nor dropped a pawn to mate.
static bool was_legal(Generator *g, int side, Move move) {
    Position *p = &g->position;
    if (is_in_check(p, side)) return false;
    if (dropped_by(move) != PAWN || next(p, side, 0, move.to) != p->king[!side]) return true;
    list_moves(g, !side, EVASIONS, &g->evasions);
    bool escapes = false;
    for (int i = 0; i < g->evasions.count && !escapes; i++) {
        int taken = move_piece(p, !side, g->evasions.moves[i]);
        escapes = !is_in_check(p, !side);
        unmove_piece(p, !side, g->evasions.moves[i], taken);
    }
    return escapes;
}

// A pawn, a bishop or a rook loses nothing by promoting.
INLINE bool forgoes_promotion(int side, int piece, Move move) {
    return !move.code && (piece == PAWN || piece == BISHOP || piece == ROOK) &&
           min(relative_rank(side, move.from), relative_rank(side, move.to)) < 3;
}

#endif
