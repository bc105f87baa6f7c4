// Every feature set is registered here, a game's newest last. A page's build names just one.
#include "feature_set.h"

#ifndef FEATURE_SETS
#define FEATURE_SETS(X)                                                                            \
    X(chess_human_1) X(chess_tokens_1) X(chess_nnue_2) X(shogi_tokens_1) X(shogi_nnue_2)           \
        X(othello_tokens_1) X(othello_nnue_2) X(gomoku_nnue_2)
#endif

#define DECLARE(set) extern const FeatureSet set;
#define LIST(set) &set,
FEATURE_SETS(DECLARE)

const FeatureSet *oneply_feature_set(int number) {
    static const FeatureSet *const sets[] = {FEATURE_SETS(LIST)};
    return number >= 0 && number < LENGTH(sets) ? sets[number] : NULL;
}

const char *oneply_feature_set_name(const FeatureSet *set) { return set->name; }

const Dimensions *oneply_dimensions(const FeatureSet *set) { return &set->dimensions; }

const Family *oneply_families(const FeatureSet *set, int is_of_moves) {
    return set->families[is_of_moves != 0];
}
