// What a game gives the built-in teacher: the moves worth judging, and any result it can prove.
#ifndef TEACHER_RULES_H
#define TEACHER_RULES_H

#include "../feature_set.h"
#include "random.h"

// As in engines/scores.py.
enum { MATE = 30000 };
enum { MOST_MOVES = 600 };

typedef struct {
    int count; // 0 if the game is over, and then it is solved.
    bool is_solved;
    int score;    // The mover's, on the game's scale, if it is solved.
    int best;     // The move that keeps that score or that a search prefers, or else -1.
    int left_out; // Legal moves that are not worth judging. They are at the end of `moves`.
    Move moves[MOST_MOVES];
} Survey;

typedef enum { ALL, CAPTURES, CAPTURES_AND_CHECKS, ONLY_CHECKS } Wanted;

// What a move does at first sight. A search spends least on the first kind.
typedef enum { IDLE, ESCAPES, THREATENS, CHECKS, GAINS } Urgency;

// An alpha-beta search on an evaluation that is far quicker than the net.
typedef struct {
    size_t weights_size, state_size;
    void (*init)(void *state, void *weights);
    // Plays one game, and fits the weights to it. NULL if they come from a file.
    void (*learn)(void *state, int nodes, float rate, Random *random);
    // The place of the best of a survey's moves. NULL if the net alone chooses the candidates.
    int (*find_best)(void *state, const uint8_t *board, const Survey *survey, int guess, int nodes);
    // For each move, the score of the side that must answer it. Plainly bad ones get less time.
    void (*search)(void *state, const uint8_t *board, const Move *moves, int count, int nodes,
                   int *scores);
} AlphaBeta;

typedef struct {
    const Game *game;
    size_t state_size;
    void (*init)(void *state); // NULL if there is no state.
    // `survey` comes with no moves, unsolved.
    void (*survey)(void *state, const uint8_t *board, int size, Random *random, Survey *survey);
    const AlphaBeta *alpha_beta; // Or NULL.
    bool is_won_on_points;
} Rules;

INLINE bool is_same(Move a, Move b) { return a.from == b.from && a.to == b.to && a.code == b.code; }

INLINE void add_move(Survey *survey, int from, int to, int code) {
    if (survey->count < MOST_MOVES)
        survey->moves[survey->count++] = (Move){(uint16_t)from, (uint16_t)to, (uint16_t)code};
}

INLINE void leave_out(Survey *survey, int from, int to, int code) {
    survey->moves[MOST_MOVES - ++survey->left_out] =
        (Move){(uint16_t)from, (uint16_t)to, (uint16_t)code};
}

INLINE void set_solved(Survey *survey, int score) {
    survey->is_solved = true, survey->score = score;
}

#endif
