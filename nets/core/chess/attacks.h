// One board's attack maps, pins and static exchanges. Side 0 is to move, up the board.
#ifndef CHESS_ATTACKS_H
#define CHESS_ATTACKS_H

#include "board.h"

enum { NORTH = 2 };
static const int VALUE[] = {1, 3, 3, 5, 9, 100};

typedef struct {
    Geometry geometry;
    Bitboard empty_attacks[2][6][64];

    Bitboard pieces[2][6], own[2], occupied, castling_rooks;
    int king[2], kind[64];
    // By square: where its piece may go without baring its king, what pins it, and what it attacks.
    Bitboard pin_line[64], pinner[64], attacks[64];
    Bitboard by_kind[2][6], attacked[2], twice[2], by_army[2];
    // A pinned piece attacks little, but a king may still not step in its way.
    Bitboard guarded[2];
    Bitboard checkers;
    // Where a piece other than the king has to go to meet a check.
    Bitboard evasion_targets;
} Position;

// A rook's attacks if `first` is 0, and a bishop's if it is 1.
INLINE Bitboard slides(const Position *p, int first, int square, Bitboard occupied) {
    const Geometry *g = &p->geometry;
    Bitboard squares = 0;
    FOR_UNROLLED(int d = first; d < first + 8; d += 2) squares |= ray(g, d, square, occupied);
    return squares;
}

INLINE Bitboard sliders(const Position *p, int side, int direction) {
    return p->pieces[side][QUEEN] | p->pieces[side][direction & 1 ? BISHOP : ROOK];
}

INLINE bool is_slider(int kind) { return kind >= BISHOP && kind <= QUEEN; }

INLINE Bitboard attacks_from(const Position *p, int side, int kind, int square, Bitboard occupied) {
    if (!is_slider(kind)) return p->empty_attacks[side][kind][square];
    return (kind == BISHOP ? 0 : slides(p, 0, square, occupied)) |
           (kind == ROOK ? 0 : slides(p, 1, square, occupied));
}

INLINE Bitboard forward(int side, Bitboard squares) { return side ? squares >> 8 : squares << 8; }
INLINE Bitboard file_ahead(const Position *p, int side, int square) {
    return p->geometry.rays[square][NORTH + 4 * side];
}
INLINE int relative_rank(int side, int square) { return rank_of(square) ^ 7 * side; }
INLINE int distance(int one, int other) {
    return max(magnitude(file_of(one) - file_of(other)), magnitude(rank_of(one) - rank_of(other)));
}

static inline void init_position(Position *p) {
    init_geometry(&p->geometry);
    for (int side = 0; side < 2; side++)
        for (int square = 0; square < 64; square++) {
            Bitboard(*attacks)[64] = p->empty_attacks[side];
            for (int across = -1; across <= 1; across += 2) {
                attacks[PAWN][square] |= stepped(square, across, 1 - 2 * side, 1);
                for (int up = -1; up <= 1; up += 2)
                    attacks[KNIGHT][square] |=
                        stepped(square, across, 2 * up, 1) | stepped(square, 2 * across, up, 1);
            }
            for (int kind = BISHOP; kind <= QUEEN; kind++)
                attacks[kind][square] = attacks_from(p, side, kind, square, 0);
            attacks[KING][square] = p->geometry.around[square];
        }
}

static inline void unpack(Position *p, const uint8_t *board) {
    Bitboard planes[4], cells[16];
    FOR_UNROLLED(int i = 0; i < 4; i++) planes[i] = plane_of(board, i);
    FOR_UNROLLED(int cell = 1; cell < EN_PASSANT; cell++) {
        cells[cell] = EVERYWHERE;
        FOR_UNROLLED(int i = 0; i < 4; i++) cells[cell] &= cell >> i & 1 ? planes[i] : ~planes[i];
    }
    for (int side = 0; side < 2; side++) {
        cells[OURS + 6 * side + ROOK] |= cells[OUR_CASTLING_ROOK + side];
        p->own[side] = 0;
        for (int kind = PAWN; kind <= KING; kind++)
            p->own[side] |= p->pieces[side][kind] = cells[OURS + 6 * side + kind];
        p->king[side] = lsb(p->pieces[side][KING]);
    }
    p->castling_rooks = cells[OUR_CASTLING_ROOK] | cells[THEIR_CASTLING_ROOK];
    p->occupied = p->own[0] | p->own[1];
    FOR_SQUARES(square, p->occupied)
        p->kind[square] = kind_of(board[square]), p->pin_line[square] = EVERYWHERE,
        p->pinner[square] = 0;
}

static inline void find_pins(Position *p, int side) {
    int king = p->king[side];
    FOR_UNROLLED(int direction = 0; direction < 8; direction++) {
        Bitboard snipers = sliders(p, !side, direction) & p->geometry.rays[king][direction];
        if (!snipers) continue;
        Bitboard line = ray(&p->geometry, direction, king, p->own[!side]);
        Bitboard blockers = line & p->own[side];
        if (!(line & snipers) || more_than_one(blockers)) continue;
        if (blockers)
            p->pin_line[lsb(blockers)] = line, p->pinner[lsb(blockers)] = line & snipers;
        else if (side == 0)
            p->checkers |= line & snipers, p->evasion_targets |= line;
    }
}

// A slider behind another of its side attacks the squares beyond a second time.
INLINE Bitboard slides_with_battery(Position *p, int side, int first, int square,
                                    Bitboard occupied) {
    Bitboard direct = slides(p, first, square, occupied);
    Bitboard partners = direct & sliders(p, side, first);
    if (partners) p->twice[side] |= slides(p, first, square, occupied ^ partners) & ~direct;
    return direct;
}

static inline void map_attacks(Position *p, int side) {
    // Through the other king, which cannot hide behind itself.
    Bitboard occupied = p->occupied & ~p->pieces[!side][KING];
    p->attacked[side] = p->twice[side] = p->guarded[side] = 0;
    FOR_UNROLLED(int kind = PAWN; kind <= KING; kind++) {
        p->by_army[side] = p->attacked[side];
        p->by_kind[side][kind] = 0;
        FOR_SQUARES(square, p->pieces[side][kind]) {
            Bitboard attacks = is_slider(kind) ? 0 : p->empty_attacks[side][kind][square];
            if (kind == ROOK || kind == QUEEN)
                attacks |= slides_with_battery(p, side, 0, square, occupied);
            if (kind == BISHOP || kind == QUEEN)
                attacks |= slides_with_battery(p, side, 1, square, occupied);
            p->guarded[side] |= attacks;
            p->attacks[square] = attacks &= p->pin_line[square];
            p->by_kind[side][kind] |= attacks;
            p->twice[side] |= p->attacked[side] & attacks;
            p->attacked[side] |= attacks;
        }
    }
}

static inline void set_position(Position *p, const uint8_t *board) {
    unpack(p, board);
    p->checkers = (p->empty_attacks[0][KNIGHT][p->king[0]] & p->pieces[1][KNIGHT]) |
                  (p->empty_attacks[0][PAWN][p->king[0]] & p->pieces[1][PAWN]);
    p->evasion_targets = p->checkers;
    for (int side = 0; side < 2; side++) find_pins(p, side);
    if (!p->checkers) p->evasion_targets = EVERYWHERE;
    if (more_than_one(p->checkers)) p->evasion_targets = 0;
    for (int side = 0; side < 2; side++) map_attacks(p, side);
}

// What the side wins by taking on `target`, where a piece worth `stake` stands, if it wants to.
static inline int recapture_gain(const Position *p, int side, int target, int stake,
                                 Bitboard occupied) {
    FOR_UNROLLED(int kind = PAWN; kind <= KING; kind++) {
        Bitboard takers = p->pieces[side][kind] & occupied & p->empty_attacks[!side][kind][target];
        if (takers && is_slider(kind)) takers &= attacks_from(p, side, kind, target, occupied);
        FOR_SQUARES(from, takers)
            if (p->pin_line[from] & bit(target) || !(p->pinner[from] & occupied))
                return max(
                    0, stake - recapture_gain(p, !side, target, VALUE[kind], occupied ^ bit(from)));
    }
    return 0;
}

// The static exchange evaluation of a move, in pawns.
static inline int see(const Position *p, int side, int from, int to) {
    int won = p->occupied & bit(to) ? VALUE[p->kind[to]] : 0, stake = VALUE[p->kind[from]];
    if (p->kind[from] == PAWN && (to < 8 || to >= 56)) won += 8, stake = 9;
    return won - recapture_gain(p, !side, to, stake, p->occupied ^ bit(from));
}

static inline Bitboard attackers_of(const Position *p, int side, int target) {
    Bitboard found = 0;
    Bitboard near = p->empty_attacks[0][QUEEN][target] | p->empty_attacks[0][KNIGHT][target];
    FOR_SQUARES(square, p->own[side] & near) found |= (p->attacks[square] >> target & 1) << square;
    return found;
}

#endif
