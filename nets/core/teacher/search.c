// The built-in teacher: a net plays itself, and a short search after a few moves of each position
// gives them better values than the net's own. Only training calls it.
#include "../network.h"
#include "rules.h"

// Every game's rules are registered here.
#define RULES(X) X(chess_rules) X(shogi_rules) X(othello_rules) X(gomoku_rules)
#define DECLARE(rules) extern const Rules rules;
#define LIST(rules) &rules,
RULES(DECLARE)

enum { LONGEST_LINE = 24 };

// Temperatures of the policy. A flat one also finds the moves that will tempt the net later.
static const float FOR_CANDIDATES = 2, FOR_PLAY = 0.5f, FOR_VALUES = 0.5f;
// How often the last candidate is any move at all, so that the net knows bad ones too.
static const float EXPLORATION = 0.25f;
// Siblings of about the same worth are misjudged alike, so they share this much of a correction.
// Without that, a move that nobody looked into would always stand in for one that failed, and the
// end of a game would never reach its start.
static const float SHARED = 0.8f, SHARED_WITHIN = 0.8f;
// A lead beyond this is given back, if a candidate does so, until the game is to be played out.
// A game that is won on points needs no finishing skill, so any part of a lead is given back there.
static const float CLEAR_LEAD = 0.2f, SHARE_PLAYED_OUT[] = {0.3f, 0.04f};
// The net's favourite is a mistake worth refuting if it loses this much.
static const float MISTAKE = 0.15f;
// Beyond this lead a result is sure, and each ply until it comes costs a little.
static const float SURE_LEAD = 0.85f, WORTH_A_PLY = 0.018f;

// A strong player sees further than the search. So the other moves are marked down until they are
// this far behind the one that was played, but not by so much that a blunder would look best.
static const float BEHIND_THE_LINE = 0.08f, MOST_MARKED_DOWN = 0.2f;

// Worths are for the side to move, and the opponent's is 1 less that.
typedef struct {
    uint8_t board[LARGEST_BOARD];
    Survey survey;
    float logits[MOST_MOVES], worths[MOST_MOVES];
} Node;

typedef struct {
    float worth;
    bool is_exact;
} Value;

// What a played position keeps until the game is over.
typedef struct {
    float logits[MOST_CANDIDATES];
    bool is_exact[MOST_CANDIDATES];
    int played;   // Or -1 if the next position does not follow from this one.
    int recorded; // The move of the line, or -1 if it earns no credit.
    Value value;
} Ply;

struct Teacher {
    Net *net;
    const Rules *rules;
    void *state, *searcher; // The second is NULL if the net searches.
    const float *worth_of_score;
    Random random;
    int size, status;
    float td_lambda;
    bool is_played_out;
    int refutation_left; // Plies, and then the game goes on from `resumed`.
    int followed;        // Moves of the line.
    Node root, resumed, candidates[MOST_CANDIDATES], line[LONGEST_LINE];
    Ply plies[MOST_PLIES];
    float wdl[MOST_MOVES + 1][3];
};

static const Rules *rules_of(const FeatureSet *set) {
    static const Rules *const all[] = {RULES(LIST)};
    for (int i = 0; i < LENGTH(all); i++)
        if (all[i]->game == set->game) return all[i];
    return NULL;
}

static Teacher *place_teacher(Arena *arena, const Rules *rules) {
    Teacher *t = take(arena, sizeof(Teacher));
    void *state = take(arena, rules->state_size);
    void *searcher = take(arena, rules->alpha_beta ? rules->alpha_beta->state_size : 0);
    if (t) t->rules = rules, t->state = state, t->searcher = searcher;
    return t;
}

size_t oneply_teacher_size(const FeatureSet *set) {
    Arena arena = {NULL, ALIGNMENT};
    if (!rules_of(set)) return 0;
    place_teacher(&arena, rules_of(set));
    return arena.size;
}

size_t oneply_teacher_weights_size(const FeatureSet *set) {
    return rules_of(set) && rules_of(set)->alpha_beta ? rules_of(set)->alpha_beta->weights_size : 0;
}

Teacher *oneply_teacher_init(void *memory, const FeatureSet *set, void *weights) {
    Arena arena = arena_in(memory);
    Teacher *t = place_teacher(&arena, rules_of(set));
    if (t->rules->init) t->rules->init(t->state);
    if (weights && t->rules->alpha_beta)
        t->rules->alpha_beta->init(t->searcher, weights);
    else
        t->searcher = NULL;
    return t;
}

size_t oneply_pattern_count(const FeatureSet *set) {
    const size_t size = oneply_teacher_weights_size(set);
    return size && rules_of(set)->alpha_beta->learn ? size / sizeof(float) : 0;
}

void oneply_learn_patterns(Teacher *t, int games, int nodes, float rate, uint64_t seed) {
    t->random.state = seed;
    for (int game = 0; t->searcher && t->rules->alpha_beta->learn && game < games; game++)
        t->rules->alpha_beta->learn(t->searcher, nodes, rate, &t->random);
}

// Gives the sum of the weights.
static float weigh(const float *logits, int count, float temperature, float *weights) {
    float peak = logits[highest(logits, count)], total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i] = exponential((logits[i] - peak) / temperature);
    return total;
}

// A mean by the policy, since the highest of several noisy values is too high.
static float back_up(Teacher *t, const float *logits, const float *worths, int count) {
    float *weights = t->wdl[0], total = weigh(logits, count, FOR_VALUES, weights), sum = 0;
    for (int i = 0; i < count; i++) sum += weights[i] * worths[i];
    return sum / total;
}

static float for_opponent(float worth) {
    float lead = worth - 0.5f, size = __builtin_fabsf(lead);
    return 0.5f - __builtin_copysignf(size > SURE_LEAD ? size - WORTH_A_PLY : size, lead);
}

// Takes a move's worth towards the value of the board that it leads to.
static void correct(float *logit, float *worth, Value child, float trust) {
    float change = (for_opponent(child.worth) - *worth) * (child.is_exact ? 1 : trust);
    *worth += change, *logit += change / SOFTNESS;
}

static void survey(Teacher *t, Node *node) {
    Survey *s = &node->survey;
    s->count = s->left_out = 0, s->is_solved = false, s->best = -1;
    t->rules->survey(t->state, node->board, t->size, &t->random, s);
}

static void step(Teacher *t, const Node *node, int move, Node *child) {
    if (t->rules->game->play(node->board, t->size, node->survey.moves[move], child->board))
        survey(t, child);
    else
        t->status = BAD_MOVE;
}

static void expand(Teacher *t, Node *node) {
    const Survey *s = &node->survey;
    int judged =
        oneply_evaluate(t->net, node->board, t->size, s->moves, s->count, node->logits, t->wdl[0]);
    if (judged < 0) t->status = judged;
    for (int i = 0; i < judged - 1; i++) {
        const float *wdl = t->wdl[i + 1];
        float lead = logarithm(wdl[0] / larger(wdl[2], 1e-30f) + 1) -
                     logarithm(wdl[2] / larger(wdl[0], 1e-30f) + 1);
        node->worths[i] = worth_of(wdl, lead);
    }
}

// Follows the net's favourite moves until `nodes` boards have been judged.
static Value search(Teacher *t, Node *node, int nodes, int height) {
    const Survey *s = &node->survey;
    if (t->status) return (Value){0, false};
    if (s->is_solved) return (Value){t->worth_of_score[s->score], true};
    expand(t, node);
    if ((nodes -= 1 + s->count) > 0 && height < LONGEST_LINE && !t->status) {
        int best = highest(node->logits, s->count);
        step(t, node, best, &t->line[height]);
        Value child = search(t, &t->line[height], nodes, height + 1);
        correct(&node->logits[best], &node->worths[best], child, t->td_lambda);
    }
    return (Value){back_up(t, node->logits, node->worths, s->count), false};
}

// The values of the boards that the candidates lead to.
static void search_candidates(Teacher *t, const Move *moves, int count, int nodes, Value *values) {
    Move open_moves[MOST_CANDIDATES];
    int open[MOST_CANDIDATES], scores[MOST_CANDIDATES], left = 0;
    for (int i = 0; i < count; i++)
        if (t->searcher && !t->candidates[i].survey.is_solved && !t->status)
            open_moves[left] = moves[i], open[left++] = i;
        else
            values[i] = search(t, &t->candidates[i], nodes, 0);
    if (left)
        t->rules->alpha_beta->search(t->searcher, t->root.board, open_moves, left, nodes, scores);
    for (int i = 0; i < left; i++) values[open[i]] = (Value){t->worth_of_score[scores[i]], false};
}

static bool has_engine_net(const Teacher *t) {
    return t->searcher && t->rules->alpha_beta->find_best;
}

// The net's favourite, the line's move, any that is known to be best, the value's favourite, and
// then a sample. The policy learns to shun some moves that the value overrates, and a sample by the
// policy would never correct those.
static int choose_candidates(Teacher *t, int most, int next, int *chosen) {
    const Survey *s = &t->root.survey;
    float *weights = t->wdl[0];
    const int count = min(most, s->count);
    const int by_value = has_engine_net(t) ? highest(t->root.worths, s->count) : -1;
    weigh(t->root.logits, s->count, FOR_CANDIDATES, weights);
    for (int i = 0; i < count; i++) {
        if (i + 1 == count && uniform(&t->random) < EXPLORATION)
            for (int move = 0; move < s->count; move++) weights[move] = weights[move] > 0;
        chosen[i] = !i                                       ? highest(t->root.logits, s->count)
                    : next >= 0 && weights[next] > 0         ? next
                    : s->best >= 0 && weights[s->best] > 0   ? s->best
                    : by_value >= 0 && weights[by_value] > 0 ? by_value
                                                             : draw(&t->random, weights, s->count);
        weights[chosen[i]] = 0;
    }
    return count;
}

// Close games teach most, so the side that is ahead may give its lead back.
static int choose_move(Teacher *t, const float *logits, const float *worths, int count,
                       float noise) {
    float weights[MOST_CANDIDATES];
    if (uniform(&t->random) < noise) return random_below(&t->random, count);
    if (!t->is_played_out && worths[highest(logits, count)] > 0.5f + CLEAR_LEAD) {
        for (int i = 0; i < count; i++) weights[i] = -__builtin_fabsf(worths[i] - 0.5f);
        int closest = highest(weights, count);
        if ((t->rules->is_won_on_points || weights[closest] > -CLEAR_LEAD) &&
            !(t->is_played_out =
                  uniform(&t->random) < SHARE_PLAYED_OUT[t->rules->is_won_on_points]))
            return closest;
    }
    weigh(logits, count, FOR_PLAY, weights);
    return draw(&t->random, weights, count);
}

// Makes a candidate the root. A mistake of the net's is first followed for a few plies, so that it
// learns the refutation too.
static void move_on(Teacher *t, const SearchOptions *options, Ply *ply, const float *worths,
                    int count, int recorded) {
    const int best = highest(worths, count);
    if (t->refutation_left) {
        ply->played = --t->refutation_left && t->candidates[best].survey.count ? best : -1;
    } else {
        ply->played =
            recorded >= 0 ? recorded : choose_move(t, ply->logits, worths, count, options->noise);
        if (options->refutation_plies && worths[best] - worths[0] > MISTAKE &&
            worths[best] > 0.5f - 2 * CLEAR_LEAD && worths[0] < 0.5f + CLEAR_LEAD && ply->played &&
            t->candidates[0].survey.count) {
            t->resumed = t->candidates[ply->played];
            ply->played = 0, t->refutation_left = options->refutation_plies;
        }
    }
    if (ply->played < 0) t->refutation_left = 0;
    t->root = ply->played < 0 ? t->resumed : t->candidates[ply->played];
}

// The place of the line's next move among the root's, or -1. A move that was left out is added.
static int follow(Teacher *t, const SearchOptions *options) {
    Survey *s = &t->root.survey;
    if (t->refutation_left || t->followed >= options->line_length) return -1;
    const Move move = options->line[t->followed++];
    for (int i = 0; i < s->count; i++)
        if (is_same(s->moves[i], move)) return i;
    for (int i = MOST_MOVES - s->left_out; i < MOST_MOVES && s->count < MOST_MOVES; i++)
        if (is_same(s->moves[i], move)) return s->moves[s->count] = move, s->count++;
    t->followed = options->line_length;
    return -1;
}

// Labels the root's candidates as the position `at` of the game, and moves on.
static void label_root(Teacher *t, const SearchOptions *options, const Labels *labels, int at) {
    Node *root = &t->root;
    Ply *ply = &t->plies[at];
    float *worths = labels->worths + at * options->candidates;
    Move *moves = labels->moves + at * options->candidates;
    int chosen[MOST_CANDIDATES];
    Survey *s = &root->survey;
    const int listed = s->count, next = follow(t, options);
    // A search with the net has already expanded the candidate that became the root.
    if (s->is_solved || !at || t->searcher || next == listed) expand(t, root);
    if (t->status) return;
    // The net has judged every move. Were it shown only those that the search likes, its worst
    // mistakes would seldom be labelled.
    if (has_engine_net(t) && max(s->best, next) < 0)
        s->best = t->rules->alpha_beta->find_best(t->searcher, root->board, s,
                                                  highest(root->logits, s->count), options->nodes);
    int count = labels->counts[at] = choose_candidates(t, options->candidates, next, chosen);
    copy_bytes(labels->boards + at * t->size, root->board, (size_t)t->size);
    for (int i = 0; i < count && !t->status; i++) {
        moves[i] = s->moves[chosen[i]];
        ply->logits[i] = root->logits[chosen[i]], worths[i] = root->worths[chosen[i]];
        step(t, root, chosen[i], &t->candidates[i]);
    }
    Value children[MOST_CANDIDATES];
    search_candidates(t, moves, count, options->nodes, children);
    if (t->status) return;
    for (int i = 0; i < count; i++) {
        correct(&ply->logits[i], &worths[i], children[i], 1);
        ply->is_exact[i] = children[i].is_exact;
    }
    ply->value = (Value){t->worth_of_score[s->is_solved ? s->score : 0], s->is_solved};
    const int recorded = next < 0 ? -1 : chosen[0] != next;
    // A move that is seldom listed when it is bad would come to look far too good.
    ply->recorded = next < listed && recorded >= 0 && !ply->is_exact[recorded] ? recorded : -1;
    move_on(t, options, ply, worths, count, recorded);
}

// A board has no past, so nothing else would end a game that goes round in circles.
static bool is_repeated(const Teacher *t, const Labels *labels, int plies) {
    for (int at = max(0, plies - 8); at < plies; at++) {
        int different = 0;
        for (int i = 0; i < t->size; i++)
            different |= labels->boards[at * t->size + i] ^ t->root.board[i];
        if (!different) return true;
    }
    return false;
}

// The rest of the game is a deeper look at the move that was played.
static void add_hindsight(const Ply *ply, float *worths, int count, float next_value,
                          float td_lambda) {
    float played = worths[ply->played], change = td_lambda * (for_opponent(next_value) - played);
    for (int i = 0; i < count; i++) {
        float likeness = larger(0, 1 - __builtin_fabsf(worths[i] - played) / SHARED_WITHIN);
        if (!ply->is_exact[i]) worths[i] += change * (i == ply->played ? 1 : SHARED * likeness);
    }
}

static void credit_recorded(Ply *ply, float *worths, int count) {
    for (int i = 0; i < count; i++) {
        if (i == ply->recorded || ply->is_exact[i]) continue;
        float excess = worths[i] + BEHIND_THE_LINE - worths[ply->recorded];
        float cut = smaller(larger(0, excess), MOST_MARKED_DOWN);
        worths[i] -= cut, ply->logits[i] -= cut / SOFTNESS;
    }
}

int oneply_teach(Teacher *t, Net *net, const uint8_t *board, int size, const SearchOptions *options,
                 const Labels *labels) {
    const int most = options->candidates;
    if (most < 2 || most > MOST_CANDIDATES || options->max_plies > MOST_PLIES) return BAD_SIZE;
    if (!t->rules->game->is_board(board, size)) return BAD_BOARD;
    t->size = size, t->status = 0, t->random.state = options->seed;
    t->net = net, t->td_lambda = options->td_lambda;
    t->worth_of_score = options->worth_of_score + MATE;
    copy_bytes(t->root.board, board, (size_t)size);
    survey(t, &t->root);
    int plies = 0;
    t->is_played_out = false, t->refutation_left = t->followed = 0;
    for (; t->root.survey.count && plies < options->max_plies && !is_repeated(t, labels, plies);
         plies++) {
        label_root(t, options, labels, plies);
        if (t->status) return t->status;
    }
    for (int at = plies - 1; at >= 0; at--) {
        Ply *ply = &t->plies[at];
        float *worths = labels->worths + at * most;
        if (at + 1 < plies && ply->played >= 0)
            add_hindsight(ply, worths, labels->counts[at], ply[1].value.worth, t->td_lambda);
        if (ply->recorded >= 0) credit_recorded(ply, worths, labels->counts[at]);
        if (!ply->value.is_exact)
            ply->value.worth = back_up(t, ply->logits, worths, labels->counts[at]);
        labels->values[at] = ply->value.worth;
    }
    return plies;
}
