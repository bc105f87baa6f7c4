// A linear evaluation of Othello patterns, after Buro's Logistello, and a selective search on it.
// It judges a board about a hundred times as fast as a net does.
#include "othello_moves.h"

// Each shape occurs in four turns. Its mirror image is learned apart.
static const char *const SHAPES[] = {
    "a1b1c1a2b2c2a3b3c3", "a1b1c1d1e1a2b2a3a4a5", "a1b1c1d1e1f1g1h1b2g2", "a1c1d1e1f1h1c2d2e2f2",
    "a2b2c2d2e2f2g2h2",   "a3b3c3d3e3f3g3h3",     "a4b4c4d4e4f4g4h4",     "a1b2c3d4e5f6g7h8",
    "b1c2d3e4f5g6h7",     "c1d2e3f4g5h6",         "d1e2f3g4h5",           "e1f2g3h4",
};

enum {
    PATTERNS = 4 * LENGTH(SHAPES),
    COUNTS = 4,
    MOST_COUNTED = 24,
    SHAPE_STATES = 3 * 59049 + 19683 + 4 * 6561 + 2187 + 729 + 243 + 81,
    STAGE_WEIGHTS = SHAPE_STATES + COUNTS * MOST_COUNTED * MOST_COUNTED,
    EMPTIES_A_STAGE = 6,
    LAST_STAGE = 8,
    MOST_CHILDREN = 36,
    DEEPEST = 12,
    BEYOND = 100,
};

// A cell is a digit of 1 for the mover and -1 for the other, so a change of sides is a negation.
typedef struct {
    int16_t of[PATTERNS];
} Codes;

typedef struct {
    Codes codes;
    Bitboard own, other, moves;
    float score;
} Board;

typedef struct {
    Codes places[64];
    int middles[LENGTH(SHAPES)];
    float *weights;
    int nodes;
    // A pass adds a height but no depth. The last height holds the choices in a game of learning.
    Board children[2 * DEEPEST + 4][MOST_CHILDREN];
    Board game[2 * 60];
} State;

static void init(void *memory, void *weights) {
    State *s = memory;
    s->weights = weights;
    for (int shape = 0, first = 0; shape < LENGTH(SHAPES); shape++) {
        int place = 1;
        for (const char *name = SHAPES[shape]; *name; name += 2, place *= 3)
            for (int turn = 0, square = name[0] - 'a' + 8 * (name[1] - '1'); turn < 4; turn++) {
                s->places[square].of[4 * shape + turn] = (int16_t)place;
                square = 8 * file_of(square) + 7 - rank_of(square);
            }
        s->middles[shape] = first + place / 2, first += place;
    }
}

INLINE int empties_of(const Board *b) { return popcount(~(b->own | b->other)); }

// Who moves last matters, so odd and even numbers of empty squares have their own weights.
INLINE float *weights_for(const State *s, const Board *b) {
    int empties = empties_of(b), stage = clamp((empties - 4) / EMPTIES_A_STAGE, 0, LAST_STAGE);
    return s->weights + (2 * stage + empties % 2) * STAGE_WEIGHTS;
}

INLINE int pair_of(int kind, int ours, int theirs) {
    return SHAPE_STATES + INDEX(kind, {ours, MOST_COUNTED}, {theirs, MOST_COUNTED});
}

// For both sides: the moves that risk no corner, those of them that the other side lacks, the moves
// on and beside a corner, and the discs beside an empty square.
INLINE void count_features(const Board *b, int *indices) {
    Bitboard empty = ~(b->own | b->other), theirs = playable(b->other, b->own);
    Bitboard safe = ~grown(empty & CORNERS), frontier = grown(empty);
    indices[0] = pair_of(0, popcount(b->moves & safe), popcount(theirs & safe));
    indices[1] =
        pair_of(1, popcount(b->moves & ~theirs & safe), popcount(theirs & ~b->moves & safe));
    indices[2] =
        pair_of(2, 5 * popcount(b->moves & CORNERS) + min(4, popcount(b->moves & ~safe & ~CORNERS)),
                5 * popcount(theirs & CORNERS) + min(4, popcount(theirs & ~safe & ~CORNERS)));
    indices[3] = pair_of(3, popcount(b->own & frontier), popcount(b->other & frontier));
}

// It leaves the indices of the board's counts in `counted`.
INLINE float evaluate(State *s, const Board *b, int *counted) {
    const float *weights = weights_for(s, b);
    float sums[4];
    count_features(b, counted);
    FOR_UNROLLED(int i = 0; i < 4; i++) sums[i] = weights[counted[i]];
    FOR_UNROLLED(int shape = 0; shape < LENGTH(SHAPES); shape++)
        FOR_UNROLLED(int turn = 0; turn < 4; turn++)
            sums[turn] += (weights + s->middles[shape])[b->codes.of[4 * shape + turn]];
    s->nodes++;
    return sums[0] + sums[1] + (sums[2] + sums[3]);
}

static void fit(State *s, const Board *b, float target, float rate) {
    int counted[COUNTS];
    float *weights = weights_for(s, b), step = rate * (target - evaluate(s, b, counted));
    for (int i = 0; i < COUNTS; i++) weights[counted[i]] += step;
    for (int i = 0; i < PATTERNS; i++) weights[s->middles[i / 4] + b->codes.of[i]] += step;
}

INLINE void add_places(const State *s, Bitboard squares, int times, Codes *codes) {
    FOR_SQUARES(square, squares)
        for (int i = 0; i < PATTERNS; i++)
            codes->of[i] += (int16_t)(times * s->places[square].of[i]);
}

static void set_board(State *s, Bitboard own, Bitboard other, Board *b) {
    *b = (Board){.own = own, .other = other, .moves = playable(own, other)};
    add_places(s, own, 1, &b->codes), add_places(s, other, -1, &b->codes);
    b->score = evaluate(s, b, (int[COUNTS]){0});
}

INLINE void play(State *s, const Board *b, int square, Board *child) {
    Bitboard flipped = flipped_by(square, b->own, b->other);
    Codes codes;
    for (int i = 0; i < PATTERNS; i++) codes.of[i] = -b->codes.of[i] - s->places[square].of[i];
    add_places(s, flipped, -2, &codes);
    child->codes = codes;
    child->own = b->other ^ flipped, child->other = b->own | flipped | bit(square);
    child->moves = playable(child->own, child->other);
    child->score = evaluate(s, child, (int[COUNTS]){0});
}

// A board that stands this many discs outside the window is not searched, nor is a move that looks
// so much worse than the best. Both margins grow with the depth that is left.
static const float OUTSIDE = 2, OUTSIDE_A_PLY = 1.2f, WORSE = 3, WORSE_A_PLY = 1.5f;

static float search(State *s, const Board *b, int depth, float alpha, float beta, int height) {
    Board *children = s->children[height];
    if (!b->moves) {
        set_board(s, b->other, b->own, children);
        return children->moves ? -search(s, children, depth, -beta, -alpha, height + 1)
                               : (float)final_lead(b->own, b->other);
    }
    float margin = OUTSIDE + OUTSIDE_A_PLY * (float)depth, best = -BEYOND;
    if (!depth || b->score > beta + margin || b->score < alpha - margin) return b->score;
    int count = 0;
    FOR_SQUARES(square, b->moves) {
        play(s, b, square, &children[count]);
        if (depth == 1 && (best = larger(best, -search(s, children + count, 0, -beta, -alpha,
                                                       height + 1))) >= beta)
            break;
        if (++count == MOST_CHILDREN) break;
    }
    if (depth == 1) return best;
    for (float limit = BEYOND; best < beta;) {
        Board *next = children;
        for (Board *c = children + 1; c < children + count; c++)
            next = c->score < next->score ? c : next;
        if (!(next->score < limit)) break;
        if (limit == BEYOND) limit = next->score + WORSE + WORSE_A_PLY * (float)depth;
        best = larger(best, -search(s, next, depth - 1, -beta, -larger(alpha, best), height + 1));
        next->score = 2 * BEYOND;
    }
    return best;
}

// A sibling that is so many discs worse than the best is not deepened.
static const float HOPELESS = 5;
// The weight of the latest depth. Some of the one before stays, since the two err in opposite ways.
static const float DEEPER = 0.6f;

// Deepens all the siblings together, and leaves each one's value in `scores`.
static void search_siblings(State *s, const Board *boards, int count, int nodes, float *scores) {
    float best = BEYOND;
    for (int i = 0; i < count; i++) scores[i] = search(s, &boards[i], 0, -BEYOND, BEYOND, 0);
    s->nodes = count;
    for (int depth = 1; depth <= min(DEEPEST, empties_of(boards)) && s->nodes < nodes * count;
         depth++) {
        float limit = best + HOPELESS;
        best = BEYOND;
        for (int i = 0; i < count; i++) {
            if (depth > 2 && scores[i] > limit) continue;
            scores[i] += DEEPER * (search(s, &boards[i], depth, -BEYOND, BEYOND, 0) - scores[i]);
            best = smaller(best, scores[i]);
        }
    }
}

static void search_moves(void *memory, const uint8_t *board, const Move *moves, int count,
                         int nodes, int *scores) {
    State *s = memory;
    float leads[MOST_CANDIDATES];
    Board parent;
    set_board(s, plane_of(board, 0), plane_of(board, 1), &parent);
    for (int i = 0; i < count; i++)
        if (parent.moves)
            play(s, &parent, moves[i].to, &s->game[i]);
        else
            set_board(s, parent.other, parent.own, &s->game[i]);
    search_siblings(s, s->game, count, nodes, leads);
    for (int i = 0; i < count; i++) scores[i] = (int)(A_DISC * smaller(larger(leads[i], -64), 64));
}

enum { RANDOM_PLIES = 6, EXACT_IN_LEARNING = 8 };
// The side that is ahead plays at random more often, which keeps games close.
static const float LAMBDA = 0.7f, RANDOM_SHARE = 0.05f, RANDOM_WHEN_AHEAD = 0.25f, CLEAR_LEAD = 8;

static void learn(void *memory, int nodes, float rate, Random *random) {
    State *s = memory;
    Board *b = s->game, *children = s->children[LENGTH(s->children) - 1];
    float values[LENGTH(s->game)], played[LENGTH(s->game)], scores[MOST_CHILDREN];
    int ply = 0;
    set_board(s, bit(28) | bit(35), bit(27) | bit(36), b);
    for (; empties_of(b) > EXACT_IN_LEARNING && (b->moves || playable(b->other, b->own));
         b++, ply++) {
        int count = 0, best = 0;
        if (!b->moves) set_board(s, b->other, b->own, &children[count++]);
        FOR_SQUARES(square, b->moves)
            if (count < MOST_CHILDREN) play(s, b, square, &children[count++]);
        search_siblings(s, children, count, ply < RANDOM_PLIES ? 1 : nodes, scores);
        for (int i = 1; i < count; i++) best = scores[i] < scores[best] ? i : best;
        values[ply] = -scores[best];
        float share = ply < RANDOM_PLIES         ? 1
                      : values[ply] > CLEAR_LEAD ? RANDOM_WHEN_AHEAD
                                                 : RANDOM_SHARE;
        int move = uniform(random) <= share ? random_below(random, count) : best;
        played[ply] = -scores[move], b[1] = children[move];
    }
    float target = empties_of(b) > EXACT_IN_LEARNING
                       ? (float)final_lead(b->own, b->other)
                       : (float)solve_othello(b->own, b->other, b->moves, -64, 64);
    fit(s, b, target, rate);
    while (ply--) {
        // What surprised the search in the move that was played holds for the best one too.
        target = values[ply] + LAMBDA * (-target - played[ply]);
        fit(s, --b, target, rate);
    }
}

const AlphaBeta othello_patterns = {sizeof(float) * 2 * (LAST_STAGE + 1) * STAGE_WEIGHTS,
                                    sizeof(State),
                                    init,
                                    learn,
                                    NULL,
                                    search_moves};
