// The families of chess features: where each starts, and what one pass over a board sums up.
#ifndef CHESS_FAMILIES_H
#define CHESS_FAMILIES_H

#include "threats.h"

enum {
    PLACE = 1,
    TO_THEIR_KING = PLACE + 2 * 6 * 2 * 64,
    TO_OWN_KING = TO_THEIR_KING + 2 * 6 * 11 * 7,
    MOBILITY = TO_OWN_KING + 2 * 5 * 7 * 4,
    STRUCTURE = MOBILITY + 2 * 5 * 12 * 3 * 2,
    PASSER = STRUCTURE + 2 * 6 * 3 * 3 * 3 * 2,
    PASSAGE = PASSER + 2 * 6 * 6 * 4 * 2,
    FILE_PAWNS = PASSAGE + 2 * 4 * 3 * 2 * 2,
    SHELTER = FILE_PAWNS + 8 * 2 * 6 * 6,
    DANGER = SHELTER + 2 * 4 * 3 * 4 * 5,
    CHANCE = DANGER + 2 * 6 * 5 * 2 * 3 * 3,
    CAPTURE = CHANCE + 2 * 6 * 3 * 4 * 3 * 2,
    BEST_CAPTURE = CAPTURE + 2 * 6 * 5 * 4 * 2 * 2,
    TRAP = BEST_CAPTURE + 2 * 7 * 4 * 2 * 2,
    RING = TRAP + 2 * 4 * 4 * 4 * 2,
    CHECKS = RING + 2 * 9 * 3 * 3 * 2 * 2,
    MATE = CHECKS + 2 * 4 * 2 * 2 * 3 * 3 * 2,
    ARMY = MATE + 2 * 4 * 3 * 2 * 4,
    STANDOFF = ARMY + 2 * 3 * 3 * 3 * 3 * 2,
    INITIATIVE = STANDOFF + 5 * 5 * 3 * 2 * 2,
    EVASIONS = INITIATIVE + 4 * 4 * 4 * 4,
    TOKENS_1_END = EVASIONS + 3 * 3 * 3,

    ATTACK = TOKENS_1_END,
    X_RAY = ATTACK + 2 * 6 * 12 * 32,
    TENSION = X_RAY + 2 * 3 * 12 * 6 * 2 * 2,
    CHECK_SQUARE = TENSION + 2 * 4 * 5 * 5 * 3 * 2 * 2,
    WEAK_SQUARE = CHECK_SQUARE + 2 * 5 * 6 * 3 * 2 * 3 * 3,
    MATING_SQUARE = WEAK_SQUARE + 2 * 2 * 2 * 3 * 3 * 2,
    LONE_GUARD = MATING_SQUARE + 2 * 5 * 3 * 3 * 2 * 2,
    FLIGHT = LONE_GUARD + 2 * 6 * 4 * 3 * 3 * 2,
    PARRY = FLIGHT + 2 * 4 * 4 * 3 * 4 * 2,
    EN_PASSANT_CHANCE = PARRY + 2 * 4 * 3 * 4 * 2 * 4,
    NNUE_2_ENDGAME = EN_PASSANT_CHANCE + 2 * 2
};

// Of a move itself.
enum { MOVE_FROM = 0, MOVE_TO = MOVE_FROM + 6 * 64, MOVE_FEATURES_END = MOVE_TO + 6 * 64 };

static const Bitboard LIGHT_SQUARES = 0x55AA55AA55AA55AA;

// What one side stands to win, by each kind of tactic.
typedef struct {
    int balance; // By its best capture, net of what that leaves hanging.
    int combination, discovery, trap, fork, royal_fork;
    bool is_cornered; // Its own king can be given a check that seems to have no answer.
} Tactics;

typedef struct {
    Threats threats;
    Tactics tactics[2];
    int parent_loss[64];
} State;

extern const FeatureSet chess_tokens_1;

#endif
