// The features that matter once few pieces are left: how the kings stand to each other and to the
// pawns, and how much room a king has.
#ifndef CHESS_ENDGAME_H
#define CHESS_ENDGAME_H

#include "pawns.h"

INLINE Bitboard officers_of(const Position *p, int side) {
    return p->own[side] & ~p->pieces[side][PAWN] & ~p->pieces[side][KING];
}

// 0 to 7: nothing, a knight, a bishop, a rook, a queen, two bishops, bishop and knight, or more.
static inline int force_of(const Position *p, int side) {
    Bitboard officers = officers_of(p, side), bishops = p->pieces[side][BISHOP];
    if (!more_than_one(officers)) return officers ? p->kind[lsb(officers)] : 0;
    if (popcount(officers) > 2 || !bishops) return 7;
    return officers == bishops ? 5 : p->pieces[side][KNIGHT] ? 6 : 7;
}

// The squares that a king could walk to if nothing else moved.
static inline int room_of(const Position *p, int side) {
    Bitboard open = ~p->guarded[!side] & ~p->own[side], room = p->pieces[side][KING], known = 0;
    while (room != known) {
        Bitboard wide = room | (room << 1 & 0xFEFEFEFEFEFEFEFE) | (room >> 1 & 0x7F7F7F7F7F7F7F7F);
        known = room, room |= (wide | wide << 8 | wide >> 8) & open;
    }
    return popcount(room);
}

INLINE int from_edge(int coordinate) { return min(coordinate, 7 - coordinate); }

// How the other side's pieces close in on this side's king.
static inline void add_king_hunt(const Position *p, int side, int room, Features *f) {
    int king = p->king[side], theirs = p->king[!side], force = force_of(p, !side);
    int who = 8 * side + force, file = from_edge(file_of(king)), rank = from_edge(rank_of(king));
    // The other king's offset towards the centre: away from the nearer edge, and along it.
    int across = (file_of(theirs) - file_of(king)) * (king & 4 ? -1 : 1);
    int up = (rank_of(theirs) - rank_of(king)) * (king & 32 ? -1 : 1);
    bool is_on_bishop_s_colour =
        p->pieces[!side][BISHOP] & ((king ^ king >> 3) & 4 ? LIGHT_SQUARES : ~LIGHT_SQUARES);
    ADD(f, KING_CORNER, who, {min(file, rank), 4}, {max(file, rank), 4},
        FLAG(is_on_bishop_s_colour));
    ADD(f, KING_PAIR, who, {min(file, rank), 2}, {(file < rank ? across : up) + 1, 6},
        {(file < rank ? up : across) + 3, 8});
    ADD(f, KING_ROOM, who, {room < 8 ? room - 1 : 5 + room / 4, 16});
}

static inline void add_pawn_race(const Position *p, int side, int square, Features *f) {
    int rank = relative_rank(side, square), who = 6 * side + rank - 1, ahead[2], beside[2];
    bool is_passed =
        !((file_ahead(p, side, square) | attack_span(p, side, square)) & p->pieces[!side][PAWN]);
    for (int other = 0; other < 2; other++) {
        ahead[other] = relative_rank(side, p->king[side ^ other]) - rank;
        beside[other] = magnitude(file_of(p->king[side ^ other]) - file_of(square));
        ADD(f, PAWN_KING, who, FLAG(other), FLAG(is_passed), {ahead[other] + 3, 8},
            {beside[other], 5});
    }
    if (is_passed)
        ADD(f, PAWN_ESCORT, side, {from_edge(file_of(square)) ? 1 + (rank >= 4) : 0, 3},
            {ahead[0] + 1, 4}, {beside[0], 3}, {ahead[1], 5}, {beside[1], 4});
}

static inline void add_endgame(const Position *p, Features *f) {
    bool is_ending = popcount(officers_of(p, 0) | officers_of(p, 1)) <= 4;
    for (int side = 0; side < 2; side++) {
        int room = is_ending ? room_of(p, side) : 0;
        add_ratio(f, room, 32);
        if (!is_ending) continue;
        add_king_hunt(p, side, room, f);
        FOR_SQUARES(square, p->pieces[side][PAWN]) add_pawn_race(p, side, square, f);
    }
}

#endif
