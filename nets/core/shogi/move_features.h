// A move's own features, since a shape that strong players like is hard to pick out of a whole
// board's sum. They are read from the child, where side 1 has just moved.
#ifndef SHOGI_MOVE_FEATURES_H
#define SHOGI_MOVE_FEATURES_H

#include "families.h"
#include "threats.h"

static inline void add_bearings(const Position *p, int family, int who, int square, Features *f) {
    for (int side = 0; side < 2; side++)
        if (distance(square, p->king[side]) <= 3)
            ADD(f, family, 2 * who + side, {rank_of(square) - rank_of(p->king[side]) + 3, 7},
                {magnitude(file_of(square) - file_of(p->king[side])), 4});
}

static inline void add_move(const Threats *t, const uint8_t *parent, Move move, int loss_before,
                            Features *f) {
    const Position *p = &t->position;
    int from = 80 - move.from, to = 80 - move.to, dropped = dropped_by(move);
    int mover = dropped ? dropped : piece_of(parent[move.from]);
    int sort = SORT[mover], who = 2 * sort + (from == to);
    ADD(f, LANDING, who, {to, 81});
    ADD(f, COVER, who, {attackers(p, 0, to), 3}, {attackers(p, 1, to), 3}, FLAG(parent[move.to]),
        FLAG(p->pawn_files[0] >> file_of(to) & 1));
    add_bearings(p, BEARING, who, to, f);
    if (from != to) {
        ADD(f, LEAVING, sort, {from, 81});
        ADD(f, STRIDE, sort, {rank_of(to) - rank_of(from) + 2, 5},
            {file_of(to) - file_of(from) + 1, 3}, FLAG(promotes(move)), {p->king[1] / 27, 3});
        add_bearings(p, PARTING, sort, from, f);
    }
    // Its neighbours, a knight's targets, and the square two ahead.
    FOR_UNROLLED(int way = 0; way <= DIRECTIONS; way++) {
        int beside =
            next(p, 1, (unsigned)way % DIRECTIONS, way < DIRECTIONS ? to : next(p, 1, 0, to));
        int cell = p->cells[beside];
        if (cell)
            ADD(f, BESIDE, 7 * sort + (way < 8 ? min(way, 8 - way) : way / 2 + 1),
                {cell == WALL ? 22 : 11 * side_of(cell) + SORT[piece_of(cell)], 23});
    }

    int taken = from == to ? 0 : parent[move.to] & 7;
    for (int each = 0; each < 11; each++) add_flag(f, sort == each);
    for (int kind = PAWN; kind < KING; kind++) add_flag(f, taken == kind);
    add_flag(f, dropped), add_flag(f, promotes(move));
    add_flag(f, !dropped && mover < GOLD && min(rank_of(move.from), rank_of(move.to)) < 3);
    add_ratio(f, rank_of(move.from) - rank_of(move.to), 2);
    add_ratio(f, 4 - rank_of(move.to), 3);
    add_damped(f, parent[move.from] ? loss_before : 0);
    add_damped(f, p->cells[to] ? t->loss[to] : 0);
    add_damped(f, attackers(p, 0, to)), add_damped(f, attackers(p, 1, to));
    add_damped(f, p->cells[to] ? t->safe_moves[to] : 0);
    for (int side = 0; side < 2; side++) {
        int away = distance(to, p->king[side]);
        add_ratio(f, 2, (float)away + 1);
        add_ratio(f, distance(from, p->king[side]) - away, 2);
    }
}

#endif
