// What the teacher asks of the alpha-beta search: a shortlist of moves, and a score for a few.
#ifndef TEACHER_ROOT_SEARCH_H
#define TEACHER_ROOT_SEARCH_H

#include "alpha_beta.h"

static void set_root(Searcher *s, const uint8_t *cells) {
    set_board(&s->generator, cells, &s->line->board);
    s->line->bases[0] = s->line->bases[1] = NULL;
    estimate_of(s, s->line);
    s->nodes = 0;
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

// An ordinary search. It gives the place of the best move, and leaves a rough score for each.
static int find_best(Searcher *s, const Survey *survey, int nodes, int *rough) {
    Node *root = s->line;
    int best = 0, floor = -MATE;
    for (int i = 0; i < survey->count; i++) {
        rough[i] = search_within(s, survey->moves[i], -1, floor, MATE);
        best = rough[i] > rough[best] ? i : best;
        floor = max(-MATE, rough[best] - A_PAWN);
    }
    look(&s->generator, &root->board, &root->outlook);
    s->nodes = 0;
    for (int depth = 1, alpha = rough[best]; depth <= DEEPEST && s->nodes < nodes; depth++) {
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

enum { SHORTLIST = 14 };

// Keeps the best move, and a sample of the others in which those that look good are likeliest.
static void shortlist(void *searcher, const uint8_t *cells, int nodes, Random *random,
                      Survey *survey) {
    Searcher *s = searcher;
    int *rough = s->rough, top = -MATE;
    float *weights = s->weights;
    Move kept[SHORTLIST];
    s->first_side ^= 1;
    set_root(s, cells);
    int best = find_best(s, survey, nodes, rough), count = min(SHORTLIST, survey->count);
    for (int i = 0; i < survey->count; i++) top = max(top, rough[i]);
    for (int i = 0; i < survey->count; i++) {
        float closeness = 1 / (1 + (float)min(top - rough[i], 2 * A_PAWN) * (4.0f / A_PAWN));
        weights[i] = closeness * closeness * (gain_of(&s->line->board, survey->moves[i]) ? 4 : 1);
    }
    if (survey->best >= 0) best = survey->best;
    for (int i = 0; i < count; i++) {
        int move = i ? draw(random, weights, survey->count) : best;
        kept[i] = survey->moves[move], weights[move] = 0;
    }
    copy_bytes(survey->moves, kept, sizeof(Move) * (size_t)count);
    survey->count = count, survey->best = 0;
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
    set_root(s, cells);
    for (int depth = 0; depth <= DEEPEST && (!depth || s->nodes < nodes * count); depth++) {
        int limit = best - HOPELESS;
        best = -MATE;
        for (int i = 0; i < count; i++) {
            if (depth > 1 && latest[i] < limit) continue;
            latest[i] = depth ? search_move(s, moves[i], depth, latest[i])
                              : search_within(s, moves[i], 0, -MATE, MATE);
            bool is_steady = depth && magnitude(latest[i] - scores[i]) < STEADY &&
                             magnitude(latest[i]) < HIGHEST_ESTIMATE;
            scores[i] = is_steady ? (3 * latest[i] + 2 * scores[i]) / 5 : latest[i];
            best = max(best, latest[i]);
        }
    }
    for (int i = 0; i < count; i++) scores[i] = clamp(nearer(-scores[i], 1), -MATE, MATE);
}

static const AlphaBeta nnue_search = {sizeof(Weights), sizeof(Searcher), init_searcher, NULL,
                                      shortlist,       search_siblings};

#endif
