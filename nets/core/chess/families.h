// The families of chess features: where each starts, and what one pass over a board sums up.
#ifndef CHESS_FAMILIES_H
#define CHESS_FAMILIES_H

#include "threats.h"

#define BOARD_FAMILIES(X)                                                                          \
    X(PLACE, 2, 6, 2, 8, 8)                                                                        \
    X(TO_THEIR_KING, 2, 6, 11, 7)                                                                  \
    X(TO_OWN_KING, 2, 5, 7, 4)                                                                     \
    X(MOBILITY, 2, 5, 12, 3, 2)                                                                    \
    X(STRUCTURE, 2, 6, 3, 3, 3, 2)                                                                 \
    X(PASSER, 2, 6, 6, 4, 2)                                                                       \
    X(PASSAGE, 2, 4, 3, 2, 2)                                                                      \
    X(FILE_PAWNS, 1, 8, 2, 6, 6)                                                                   \
    X(SHELTER, 2, 4, 3, 4, 5)                                                                      \
    X(DANGER, 2, 6, 5, 2, 3, 3)                                                                    \
    X(CHANCE, 2, 6, 3, 4, 3, 2)                                                                    \
    X(CAPTURE, 2, 6, 5, 4, 2, 2)                                                                   \
    X(BEST_CAPTURE, 2, 7, 4, 2, 2)                                                                 \
    X(TRAP, 2, 4, 4, 4, 2)                                                                         \
    X(RING, 2, 3, 3, 3, 3, 2, 2)                                                                   \
    X(CHECKS, 2, 4, 2, 2, 3, 3, 2)                                                                 \
    X(MATE, 2, 4, 6, 4)                                                                            \
    X(ARMY, 2, 3, 3, 3, 3, 2)                                                                      \
    X(STANDOFF, 1, 5, 5, 3, 2, 2)                                                                  \
    X(INITIATIVE, 1, 4, 4, 4, 4)                                                                   \
    X(EVASIONS, 1, 3, 3, 3)                                                                        \
    X(ATTACK, 2, 6, 12, 8, 4)                                                                      \
    X(X_RAY, 2, 3, 12, 6, 2, 2)                                                                    \
    X(TENSION, 2, 4, 5, 5, 3, 2, 2)                                                                \
    X(CHECK_SQUARE, 2, 5, 6, 3, 2, 3, 3)                                                           \
    X(WEAK_SQUARE, 2, 2, 2, 3, 3, 2)                                                               \
    X(MATING_SQUARE, 2, 5, 3, 3, 2, 2)                                                             \
    X(LONE_GUARD, 2, 6, 4, 3, 3, 2)                                                                \
    X(FLIGHT, 1, 2, 4, 4, 3, 4, 2)                                                                 \
    X(PARRY, 1, 2, 4, 3, 4, 2, 4)                                                                  \
    X(EN_PASSANT_CHANCE, 1, 2, 2)                                                                  \
    X(KING_CORNER, 2, 8, 4, 4, 2)                                                                  \
    X(KING_PAIR, 2, 8, 2, 6, 8)                                                                    \
    X(KING_ROOM, 2, 8, 16)                                                                         \
    X(PAWN_KING, 2, 6, 2, 2, 8, 5)                                                                 \
    X(PAWN_ESCORT, 2, 3, 4, 3, 5, 4)
#define MOVE_FAMILIES(X) X(MOVE_FROM, 1, 6, 8, 8) X(MOVE_TO, 1, 6, 8, 8)

// A mating net must be exact, so its features share nothing and are no family.
enum {
    NO_FEATURE,
    BOARD_FAMILIES(NUMBER_FAMILY) MATING_NET,
    NNUE_2_END = MATING_NET + 7 * 10 * 64,
    TOKENS_1_END = ATTACK
};
enum { MOVE_FAMILIES(NUMBER_FAMILY) MOVE_FEATURES_END };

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
