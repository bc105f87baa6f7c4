// What the teacher asks of the alpha-beta search: the best move, and a score for a few.
#ifndef TEACHER_ROOT_SEARCH_H
#define TEACHER_ROOT_SEARCH_H

#include "alpha_beta.h"

// On a board full of queens even the captures would take for ever, so a search may be cut short.
enum { SPARE_NODES = 4000, OVERRUN = 40 };

static void set_root(Searcher *s, const uint8_t *cells, int nodes) {
    set_board(&s->generator, cells, &s->line->board);
    s->line->bases[0] = s->line->bases[1] = NULL;
    estimate_of(s, s->line);
    s->nodes = 0, s->most_nodes = SPARE_NODES + OVERRUN * (int64_t)nodes;
}

static int search_within(Searcher *s, Move move, int depth, int alpha, int beta) {
    return descend(s, s->line, move) ? -search(s, s->line + 1, depth, -beta, -alpha) : -MATE;
}

// A narrow window first, which saves time when the score is about what it was.
static int search_move(Searcher *s, Move move, int depth, int guess) {
    int alpha = max(-MATE, guess - A_PAWN / 8), beta = min(MATE, guess + A_PAWN / 8);
    int score = search_within(s, move, depth, alpha, beta);
    if (score <= alpha) return search_within(s, move, depth, -MATE, score + 1);
    return score < beta ? score : search_within(s, move, depth, score - 1, MATE);
}

static int find_best(void *searcher, const uint8_t *cells, const Survey *survey, int guess,
                     int nodes) {
    Searcher *s = searcher;
    Node *root = s->line;
    set_root(s, cells, nodes);
    int best = guess, alpha = search_within(s, survey->moves[guess], -1, -MATE, MATE);
    for (int i = 0; i < survey->count; i++) {
        int score = i == guess ? alpha : search_within(s, survey->moves[i], -1, alpha, MATE);
        if (score > alpha) alpha = score, best = i;
    }
    look(&s->generator, &root->board, &root->outlook);
    s->nodes = 0;
    for (int depth = 1; depth <= DEEPEST && s->nodes < nodes; depth++) {
        alpha = search_move(s, survey->moves[best], depth, alpha);
        for (int i = 0, first = best; i < survey->count; i++) {
            Move move = survey->moves[i];
            if (i == first || !descend(s, root, move)) continue;
            bool is_idle = !gain_of(&root->board, move) &&
                           urgency_of(&s->generator, &root->board, &root->outlook, move) <= ESCAPES;
            int score = search_child(s, root, depth, is_idle, false, alpha + A_PAWN / 10, MATE);
            if (score > alpha + A_PAWN / 10) alpha = score, best = i;
        }
    }
    return best;
}

// A move that is this much worse than the best is searched only one ply deep.
enum { HOPELESS = 2 * A_PAWN };
// A change below this is mostly the net's noise, so some of the shallower score stays.
enum { STEADY = 4 * A_PAWN / 5 };

// Deepens all the moves together.
static void search_siblings(void *searcher, const uint8_t *cells, const Move *moves, int count,
                            int nodes, int *scores) {
    Searcher *s = searcher;
    int latest[MOST_CANDIDATES], best = -MATE;
    set_root(s, cells, nodes * count);
    for (int depth = 0; depth <= DEEPEST && (!depth || s->nodes < nodes * count); depth++) {
        int limit = best - HOPELESS;
        best = -MATE;
        for (int i = 0; i < count; i++) {
            if (depth > 1 && latest[i] < limit) continue;
            latest[i] = depth ? search_move(s, moves[i], depth, latest[i])
                              : search_within(s, moves[i], 0, -MATE, MATE);
            if (depth && is_cut_short(s)) break;
            bool is_steady = depth && magnitude(latest[i] - scores[i]) < STEADY &&
                             magnitude(latest[i]) < HIGHEST_ESTIMATE;
            scores[i] = is_steady ? (3 * latest[i] + 2 * scores[i]) / 5 : latest[i];
            best = max(best, latest[i]);
        }
    }
    for (int i = 0; i < count; i++) scores[i] = clamp(nearer(-scores[i], 1), -MATE, MATE);
    s->first_side ^= 1;
}

static const AlphaBeta nnue_search = {sizeof(Weights), sizeof(Searcher), init_searcher, NULL,
                                      find_best,       search_siblings};

#endif
