// What a game gives the built-in teacher: the moves worth judging, and any result it can prove.
#ifndef TEACHER_RULES_H
#define TEACHER_RULES_H

#include "../feature_set.h"

// As in engines/scores.py.
enum { MATE = 30000 };
enum { MOST_MOVES = 600 };

typedef struct {
    int count; // 0 if the game is over, and then it is solved.
    bool is_solved;
    int score; // The mover's, on the game's scale, if it is solved.
    int proof; // The move that keeps that score, or -1 if it is not known.
    Move moves[MOST_MOVES];
} Survey;

typedef struct {
    uint64_t state;
} Random;

// A linear evaluation that learns by playing itself, and an alpha-beta search on it.
typedef struct {
    int weights;
    size_t state_size;
    void (*init)(void *state, float *weights);
    // Plays one game, and fits the weights to it.
    void (*learn)(void *state, int nodes, float rate, Random *random);
    // Each board's score for its mover. They are siblings, so those that their parent would plainly
    // not choose get less time.
    void (*search)(void *state, const uint8_t *const *boards, int count, int nodes, int *scores);
} PatternSearch;

typedef struct {
    const Game *game;
    size_t state_size;
    void (*init)(void *state); // NULL if there is no state.
    // `survey` comes with no moves, unsolved.
    void (*survey)(void *state, const uint8_t *board, int size, Random *random, Survey *survey);
    const PatternSearch *patterns; // Or NULL.
    bool is_won_on_points;
} Rules;

// SplitMix64.
INLINE uint32_t random_bits(Random *random) {
    uint64_t x = random->state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    return (uint32_t)((x ^ x >> 27) * 0x94D049BB133111EB >> 32);
}

INLINE int random_below(Random *random, int limit) {
    return (int)((uint64_t)random_bits(random) * (uint64_t)limit >> 32);
}

INLINE void add_move(Survey *survey, int from, int to, int code) {
    if (survey->count < MOST_MOVES)
        survey->moves[survey->count++] = (Move){(uint16_t)from, (uint16_t)to, (uint16_t)code};
}

INLINE void set_solved(Survey *survey, int score) {
    survey->is_solved = true, survey->score = score;
}

#endif
