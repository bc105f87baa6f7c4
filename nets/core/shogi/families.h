// The families of shogi's sparse features, with the radices of their digits.
#ifndef SHOGI_FAMILIES_H
#define SHOGI_FAMILIES_H

#include "../feature_set.h"

#define BOARD_FAMILIES(X)                                                                          \
    X(PLACE, 2, 11, 9, 9, 3)                                                                       \
    X(TO_THEIR_KING, 2, 11, 13, 7)                                                                 \
    X(TO_OWN_KING, 2, 11, 7, 5, 2)                                                                 \
    X(PAIR, 2, 11, 22, 3)                                                                          \
    X(DANGER, 2, 11, 4, 5, 2, 2)                                                                   \
    X(TRAP, 2, 11, 3, 3, 2)                                                                        \
    X(BREACH, 2, 4, 4, 3, 3, 2)                                                                    \
    X(MOBILITY, 2, 11, 10, 2, 3)                                                                   \
    X(CHANCE, 2, 11, 3, 3, 2, 2, 2)                                                                \
    X(RING, 2, 5, 3, 4, 3, 2)                                                                      \
    X(OUTER_RING, 2, 5, 3, 3, 3)                                                                   \
    X(HAND, 2, 7, 5, 4)                                                                            \
    X(DROP, 2, 7, 3, 3, 2)                                                                         \
    X(DROP_CHECK, 2, 7, 3, 4, 2)                                                                   \
    X(OPEN_FILE, 2, 9, 3, 2, 3)                                                                    \
    X(SIEGE, 2, 4, 4, 4, 4, 2)                                                                     \
    X(STANDOFF, 1, 5, 5, 3, 2, 2, 2)                                                               \
    X(CHECKER, 1, 5, 4, 3, 4)                                                                      \
    X(X_RAY, 2, 3, 22, 12)                                                                         \
    X(CLOSE_CHECK, 2, 2, 5, 6, 3, 3, 3)                                                            \
    X(FLIGHT, 2, 2, 5, 2, 4, 4, 2)                                                                 \
    X(KING_ZONE, 2, 4, 3, 3, 3)                                                                    \
    X(EVASIONS, 1, 3, 4, 3, 3, 3)

#define MOVE_FAMILIES(X)                                                                           \
    X(LANDING, 1, 11, 2, 9, 9)                                                                     \
    X(LEAVING, 1, 11, 9, 9)                                                                        \
    X(STRIDE, 1, 11, 5, 3, 2, 3)                                                                   \
    X(COVER, 1, 11, 2, 3, 3, 2, 2)                                                                 \
    X(BEARING, 1, 11, 2, 2, 7, 4)                                                                  \
    X(PARTING, 1, 11, 2, 7, 4)                                                                     \
    X(BESIDE, 1, 11, 7, 23)

enum { NO_BOARD_FEATURE, BOARD_FAMILIES(NUMBER_FAMILY) NNUE_2_END, TOKENS_1_END = X_RAY };
enum { NO_MOVE_FEATURE, MOVE_FAMILIES(NUMBER_FAMILY) MOVE_FEATURES_END };

#endif
