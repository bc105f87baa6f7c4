// A short alpha-beta search on another engine's NNUE, for chess and shogi. The game's moves, their
// ordering and its net are included first. It prunes far less than an engine does at the same
// depth.
#ifndef TEACHER_ALPHA_BETA_H
#define TEACHER_ALPHA_BETA_H

enum { DEEPEST = 20, HIGHEST = 32, ENTRIES = 1 << 15, HIGHEST_ESTIMATE = 20000 };

typedef struct {
    uint32_t key;
    Move move;
    int16_t score, estimate;
    int8_t depth;
    bool is_at_least : 1, is_at_most : 1;
} Entry;

typedef struct {
    Accumulator spares[2];
    const Accumulator *bases[2];
    Board board;
    Outlook outlook;
    Survey list;
    int orders[MOST_MOVES];
    uint8_t urgencies[MOST_MOVES];
    Move killer;
    bool may_pass;
} Node;

typedef struct {
    Generator generator;
    Evaluator evaluator;
    Node line[HIGHEST + 1];
    Entry table[ENTRIES];
    // By the side to move. The roots of a game alternate, and so does `first_side`.
    int history[2][MOVE_NUMBERS], first_side;
    int64_t nodes, most_nodes;
} Searcher;

static void init_searcher(void *memory, void *weights) {
    Searcher *s = memory;
    init_generator(&s->generator), init_evaluator(&s->evaluator, weights);
}

INLINE bool is_cut_short(const Searcher *s) { return s->nodes > s->most_nodes; }

INLINE int estimate_of(Searcher *s, Node *node) {
    int score = evaluate(&s->evaluator, &node->board, node->bases, node->spares);
    return clamp(score, -HIGHEST_ESTIMATE, HIGHEST_ESTIMATE);
}

INLINE void inherit(Node *node, bool may_pass) {
    node[1].bases[0] = node->bases[0], node[1].bases[1] = node->bases[1];
    node[1].may_pass = may_pass;
}

INLINE bool descend(Searcher *s, Node *node, Move move) {
    inherit(node, true);
    return make(&s->generator, &node->board, move, &node[1].board);
}

// A mate is counted from the root, but in the table from its own board.
INLINE int nearer(int score, int plies) {
    return score + plies * ((score > HIGHEST_ESTIMATE) - (score < -HIGHEST_ESTIMATE));
}

INLINE int *history_of(Searcher *s, const Board *b, Move move) {
    return &s->history[b->side ^ s->first_side][number_of(b, move)];
}

enum { FULL_HISTORY = 4096, FOR_A_CUTOFF = 100, FOR_A_FAILURE = -30 };

INLINE void reward(int *history, int bonus) {
    *history += bonus - *history * magnitude(bonus) / FULL_HISTORY;
}

enum { FIRST = 1 << 30, WINNING = 1 << 20, KILLER = 1 << 19 };
static const int HEAD_START[] = {[ESCAPES] = 2000, [THREATENS] = 1000, [CHECKS] = 1000};

static void order_moves(Searcher *s, Node *node, bool is_wide, Move best) {
    const Board *b = &node->board;
    for (int i = 0; i < node->list.count; i++) {
        Move move = node->list.moves[i];
        int gain = gain_of(b, move), *order = &node->orders[i];
        Urgency urgency = gain      ? GAINS
                          : is_wide ? urgency_of(&s->generator, b, &node->outlook, move)
                                    : CHECKS;
        node->urgencies[i] = (uint8_t)urgency;
        if (is_same(move, best))
            *order = FIRST;
        else if (gain)
            *order = exchange_of(&s->generator, b, move) < 0
                         ? gain - WINNING
                         : WINNING + 8 * gain - number_of(b, move);
        else
            *order = is_same(move, node->killer) ? KILLER
                                                 : *history_of(s, b, move) + HEAD_START[urgency];
    }
}

INLINE int highest_order(const Node *node) {
    int best = 0, order = node->orders[0];
    for (int i = 1; i < node->list.count; i++) order = max(order, node->orders[i]);
    while (node->orders[best] != order) best++;
    return best;
}

INLINE void remove_move(Node *node, int i) {
    const int last = --node->list.count;
    node->list.moves[i] = node->list.moves[last];
    node->orders[i] = node->orders[last], node->urgencies[i] = node->urgencies[last];
}

INLINE bool is_idle_move(const Node *node, int i) {
    return node->urgencies[i] == IDLE && node->orders[i] < KILLER;
}

// Most moves are idle, and when one is not worth a search, nor are the rest.
static void remove_idle_moves(Node *node) {
    for (int i = node->list.count; i--;)
        if (is_idle_move(node, i)) remove_move(node, i);
}

static int search(Searcher *s, Node *node, int depth, int alpha, int beta);

// The score of the move that has just been made. After the first, a move is tried with less effort.
static int search_child(Searcher *s, Node *node, int depth, int reduction, bool is_first, int alpha,
                        int beta) {
    if (!is_first && depth > 0) {
        int score = -search(s, node + 1, depth - reduction, -alpha - 1, -alpha);
        if (score <= alpha || (!reduction && score >= beta)) return score;
    }
    return -search(s, node + 1, depth, -beta, -alpha);
}

// The most that a move is likely to add to the estimate.
INLINE int hope_for(const Board *b, Move move, Urgency urgency, int depth) {
    return gain_of(b, move) + A_PAWN * (7 + 4 * max(0, depth) + 10 * (urgency == THREATENS)) / 10;
}

// The most material that a move may seem to give up, and still be searched.
INLINE int sacrifice_for(Urgency urgency, int depth) {
    return max(0, urgency >= CHECKS ? 3 * A_PAWN * depth : 3 * A_PAWN * (depth - 1) / 2);
}

// At a depth of 0 the mover may stand pat, and tries only captures and checks; below it, captures.
static int search_moves(Searcher *s, Node *node, int depth, int estimate, int alpha, int beta,
                        Move *best_move) {
    Generator *g = &s->generator;
    const Board *b = &node->board;
    const bool is_wide = depth > 0 || b->is_checked;
    const int mated = (int)(node - s->line) - MATE;
    const int most_idle = (beta - alpha > 1 ? 13 : 3) + depth * depth;
    int best = is_wide ? mated : estimate, tried = 0, idle = 0;
    generate(g, b, is_wide ? ALL : depth ? CAPTURES : CAPTURES_AND_CHECKS, &node->list);
    order_moves(s, node, depth > 0, *best_move);
    while (node->list.count && best < beta) {
        const int i = highest_order(node), order = node->orders[i];
        const Move move = node->list.moves[i];
        const Urgency urgency = node->urgencies[i];
        const bool is_idle = is_idle_move(node, i);
        remove_move(node, i);
        alpha = max(alpha, best);
        if (best > -HIGHEST_ESTIMATE && order < FIRST) {
            if (!is_wide && order < -KILLER) break;
            const int hope = estimate + hope_for(b, move, urgency, depth);
            const bool is_futile = hope <= alpha && !b->is_checked &&
                                   (urgency < CHECKS || (urgency == GAINS && !is_wide));
            if (is_futile) best = max(best, hope);
            if (is_futile || (is_idle && idle >= most_idle)) {
                if (is_idle) remove_idle_moves(node);
                continue;
            }
            if ((urgency != GAINS || order < 0) &&
                exchange_of(g, b, move) < -sacrifice_for(urgency, depth))
                continue;
        }
        if (!descend(s, node, move)) continue;
        int reduction = is_idle && depth > 1 ? 1 + (depth > 3 && idle > 4) : 0;
        int score = search_child(s, node, depth - 1, reduction, !tried++, alpha, beta);
        idle += urgency == IDLE;
        if (depth > 0 && urgency != GAINS)
            reward(history_of(s, b, move), depth * (score > alpha ? FOR_A_CUTOFF : FOR_A_FAILURE));
        if (score >= beta && urgency != GAINS) node->killer = move;
        if (score > alpha) *best_move = move;
        best = max(best, score);
    }
    return best == mated && !loses_without_moves(b) ? 0 : best;
}

// Whether the mover stands so well that it need not try its moves.
static bool is_far_ahead(Searcher *s, Node *node, int depth, int estimate, int beta) {
    if (estimate < beta || node->board.is_checked) return false;
    if (estimate - 4 * A_PAWN * depth / 5 >= beta && !is_threatened(&node->board, &node->outlook))
        return true;
    if (depth < 2 || !node->may_pass || !make_pass(&node->board, &node[1].board)) return false;
    inherit(node, false);
    return -search(s, node + 1, depth - 2 - depth / 6, -beta, 1 - beta) >= beta;
}

static int search(Searcher *s, Node *node, int depth, int alpha, int beta) {
    const Board *b = &node->board;
    const int height = (int)(node - s->line);
    if (is_dead_draw(b) || height == HIGHEST) return 0;
    const uint64_t key = key_of(b);
    Entry *place = &s->table[key % ENTRIES], entry = *place;
    depth = max(depth, -1), s->nodes++;
    if (entry.key != key >> 32) {
        entry = (Entry){.key = (uint32_t)(key >> 32),
                        .estimate = (int16_t)(b->is_checked ? 0 : estimate_of(s, node))};
    } else if (entry.depth >= depth) {
        int score = nearer(entry.score, -height);
        if ((entry.is_at_least || score <= alpha) && (entry.is_at_most || score >= beta))
            return score;
    }
    int score = entry.estimate;
    if (is_cut_short(s)) return score;
    if (depth > 0) look(&s->generator, b, &node->outlook);
    if (depth > 0 ? beta - alpha > 1 || !is_far_ahead(s, node, depth, score, beta)
                  : score < beta || b->is_checked)
        score = search_moves(s, node, depth, score, alpha, beta, &entry.move);
    else if (depth > 0)
        score = (score + beta) / 2;
    entry.score = (int16_t)nearer(score, height), entry.depth = (int8_t)depth;
    entry.is_at_least = score > alpha, entry.is_at_most = score < beta;
    if (!is_cut_short(s)) *place = entry;
    return score;
}

#endif
