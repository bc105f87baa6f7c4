// One shogi board's attack maps, pins and static exchanges. Side 0 is to move.
#ifndef SHOGI_ATTACKS_H
#define SHOGI_ATTACKS_H

#include "board.h"

// Every step off the board leads to one extra square, which holds a wall. A missing king is there.
enum { OFF_BOARD = SQUARES, WALL = 15, CELLS = 96 };

// What changes hands when a piece is taken, and its class in an exchange.
static const uint8_t WORTH[16] = {0, 1, 3, 4, 5, 8, 10, 6, 99, 4, 5, 5, 6, 10, 12, 0};
static const uint8_t CLASS[16] = {0, 0, 1, 1, 2, 3, 3, 2, 4, 1, 2, 2, 2, 3, 3, 0};
static const uint8_t CLASS_WORTH[] = {1, 4, 6, 10, 99};
enum { MAJOR = 3, KING_CLASS = 4 };

// Four bits for each class of piece that could join an exchange on a square. The number of direct
// attackers is above them, so that one addition keeps both.
typedef uint32_t Force;
enum { ONE_ATTACKER = 1 << 24 };

typedef struct {
    uint8_t next[2][CELLS][16];

    uint8_t cells[CELLS];
    int hands[2][8], king[2], pawn_files[2];
    int piece_count[2];
    uint8_t pieces[2][CELLS];
    Force force[2][CELLS];
    // 1 hides a rook or a bishop from the other side's slider, and 2 the king.
    uint8_t pinned[CELLS];
    // The king's directions that a checking slider goes on to.
    int behind_king[2];
} Position;

#define FOR_PIECES(square, p, side)                                                                \
    for (int at_ = 0, square;                                                                      \
         at_ < (p)->piece_count[side] && (square = (p)->pieces[side][at_], true); at_++)

INLINE int next(const Position *p, int side, unsigned direction, int square) {
    return p->next[side][square][direction];
}
INLINE int attackers(const Position *p, int side, int square) {
    return (int)(p->force[side][square] >> 24);
}
INLINE int piece_on(const Position *p, int square) { return piece_of(p->cells[square]); }

// 0 is the side's far rank.
INLINE int relative_rank(int side, int square) {
    return side ? 8 - rank_of(square) : rank_of(square);
}
INLINE int distance(int one, int other) {
    return max(magnitude(file_of(one) - file_of(other)), magnitude(rank_of(one) - rank_of(other)));
}

static inline void init_position(Position *p) {
    for (int side = 0; side < 2; side++)
        for (int square = 0; square <= OFF_BOARD; square++)
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                int file = file_of(square) + ACROSS[direction] * (1 - 2 * side);
                int rank = rank_of(square) + UP[direction] * (1 - 2 * side);
                bool is_inside = square < SQUARES && min(file, rank) >= 0 && max(file, rank) < 9;
                p->next[side][square][direction] =
                    (uint8_t)(is_inside ? 9 * file + rank : OFF_BOARD);
            }
    p->cells[OFF_BOARD] = WALL;
}

// The square of the side's piece that attacks `square` from this direction, or OFF_BOARD.
INLINE int attacker_from(const Position *p, int side, unsigned direction, int square) {
    int from = next(p, !side, direction, square), ways = direction < 8 && !p->cells[from];
    while (ways && !p->cells[from]) from = next(p, !side, direction, from);
    int piece = piece_on(p, from), reach = ways ? SLIDES[piece] : STEPS[piece];
    return side_of(p->cells[from]) == side && reach >> direction & 1 ? from : OFF_BOARD;
}

// What a slider does beyond the first piece that it meets.
INLINE void look_through(Position *p, int side, unsigned direction, int screen, Force unit) {
    int cell = p->cells[screen], behind = next(p, side, direction, screen);
    bool is_theirs = side_of(cell) != side;
    if (STEPS[piece_of(cell)] >> (direction ^ 4 * is_theirs) & 1) p->force[side][behind] += unit;
    if (!is_theirs) return;
    if (piece_of(cell) == KING) p->behind_king[!side] |= 1 << (direction ^ 4);
    while (!p->cells[behind]) behind = next(p, side, direction, behind);
    if (side_of(p->cells[behind]) != side)
        p->pinned[screen] = (uint8_t)max(p->pinned[screen], CLASS[piece_on(p, behind)] - 2);
}

INLINE void map_attacks(Position *p, int side, int square) {
    int piece = piece_on(p, square);
    Force *force = p->force[side], unit = 1u << 4 * CLASS[piece];
    if (piece == PAWN) {
        p->pawn_files[side] |= 1 << file_of(square);
        force[next(p, side, 0, square)] += ONE_ATTACKER + unit;
        return;
    }
    if (piece == KING) p->king[side] = square;
    FOR_BITS(direction, STEPS[piece] & ~SLIDES[piece])
        force[next(p, side, direction, square)] += ONE_ATTACKER + unit;
    FOR_BITS(direction, SLIDES[piece]) {
        int target = square;
        do force[target = next(p, side, direction, target)] += ONE_ATTACKER + unit;
        while (!p->cells[target]);
        if (target != OFF_BOARD) look_through(p, side, direction, target, unit);
    }
}

static inline void set_position(Position *p, const uint8_t *board) {
    copy_bytes(p->cells, board, SQUARES);
    CLEAR(p->force), CLEAR(p->pinned);
    int ours = 0, theirs = 0;
    for (int square = 0; square < SQUARES; square++) {
        p->pieces[0][ours] = p->pieces[1][theirs] = (uint8_t)square;
        ours += (uint8_t)(board[square] - 1)<THEIRS, theirs += board[square]> THEIRS;
    }
    for (int side = 0; side < 2; side++) {
        p->piece_count[side] = side ? theirs : ours;
        p->king[side] = OFF_BOARD, p->pawn_files[side] = p->behind_king[side] = 0;
        FOR_UNROLLED(int kind = PAWN; kind < KING; kind++)
            p->hands[side][kind] = board[hand_place(side, kind)];
    }
    for (int side = 0; side < 2; side++) {
        FOR_PIECES(square, p, side) map_attacks(p, side, square);
        p->force[side][OFF_BOARD] = 0;
    }
}

// The class of the cheapest piece in a force; KING_CLASS also stands for none.
INLINE int cheapest(Force force) { return __builtin_ctz(force | 1 << 4 * KING_CLASS) / 4; }

// What the takers win on a square whose piece is worth `stake`, if they want it.
static inline int see(int stake, Force takers, Force defenders) {
    if (!(takers % ONE_ATTACKER)) return 0;
    int class = cheapest(takers);
    if (class == KING_CLASS) return defenders % ONE_ATTACKER ? 0 : stake;
    return max(0, stake - see(CLASS_WORTH[class], defenders, takers - (1u << 4 * class)));
}

#endif
