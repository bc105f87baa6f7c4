// What a game gives the core: a way to make a move, and feature sets that describe one board.
#ifndef FEATURE_SET_H
#define FEATURE_SET_H

#include "basics.h"
#include "oneply.h"

enum { LARGEST_BOARD = 22 * 22 + 4, MOST_ACTIVE = 1024, MOST_DENSE = 160 };

// The features of one board or move, while they are being listed.
typedef struct {
    uint16_t *next, *end; // The indices of the active sparse features.
    float *dense;
} Features;

typedef struct {
    bool (*is_board)(const uint8_t *board, int size);
    // The only code that builds a board. The child is seen from its own side to move. It is false
    // for a move that makes no sense on this board; whether a move is legal is not checked.
    bool (*play)(const uint8_t *board, int size, Move move, uint8_t *child);
} Game;

// A released feature set never changes, because nets depend on it. Add a new one beside it.
struct FeatureSet {
    const char *name;
    const Game *game;
    Dimensions dimensions;
    const Family *families[2]; // Of a board and of a move. Either may be NULL.
    int most_active; // On a board with more, the last are dropped.
    size_t state_size;
    void (*init)(void *state);
    void (*describe)(void *state, const uint8_t *board, int size, Features *features);
    // For a child of the board that was last given to `describe`.
    void (*describe_child)(void *state, const uint8_t *board, Move move, const uint8_t *child,
                           Features *features, Features *move_features);
};

// A sparse feature's index is the start of its family plus a number in mixed radix:
// ADD(features, FAMILY, side, {kind, 6}, {square, 64}). Each digit is clamped to its radix.
typedef struct {
    int value, radix;
} Digit;

INLINE int mixed_radix(int first, const Digit *digits, int count) {
    FOR_UNROLLED(int i = 0; i < count; i++)
        first = first * digits[i].radix + clamp(digits[i].value, 0, digits[i].radix - 1);
    return first;
}

#define INDEX(first, ...)                                                                          \
    mixed_radix(first, (const Digit[]){__VA_ARGS__}, LENGTH(((const Digit[]){__VA_ARGS__})))
#define ADD(features, family, ...) add_sparse(features, (family) + INDEX(__VA_ARGS__))
#define FLAG(condition) {(condition) != 0, 2}
#define GRADE(somewhat, fully) {((somewhat) != 0) + ((fully) != 0), 3}

// A feature set lists its families once, each as X(NAME, radices...). NUMBER_FAMILY makes each name
// the start of its family in an enum, and FAMILIES makes the table that training reads.
#define PRODUCT(a, b, c, d, e, f, g, ...) ((a) * (b) * (c) * (d) * (e) * (f) * (g))
#define NUMBER_FAMILY(name, ...)                                                                   \
    name, name##_LAST = name + PRODUCT(__VA_ARGS__, 1, 1, 1, 1, 1, 1, 1) - 1,
#define LIST_FAMILY(name, ...) {name, {__VA_ARGS__}},
#define FAMILIES(list) ((const Family[]){list(LIST_FAMILY){0}})

INLINE void add_sparse(Features *features, int index) {
    if (features->next < features->end) *features->next++ = (uint16_t)index;
}

INLINE void add_dense(Features *features, float value) { *features->dense++ = value; }

INLINE void add_flag(Features *features, bool flag) { add_dense(features, flag); }

INLINE void add_ratio(Features *features, int count, float unit) {
    add_dense(features, (float)count * (1 / unit));
}

// For a count whose first steps matter most. It rises from 0 towards 3.
INLINE void add_damped(Features *features, int count) {
    add_dense(features, (float)(3 * count) / (float)(count + 3));
}

// For a lead of either sign. It stays between -2 and 2, and is 1 at `half`.
INLINE void add_squashed(Features *features, int lead, int half) {
    add_dense(features, (float)(2 * lead) / (float)(magnitude(lead) + half));
}

#endif
