// The Othello feature sets, which no turn or mirror of the board changes. A move is known by what
// it would flip, and is not made.
#include "anchors.h"
#include "patterns.h"

enum {
    STAGE = 1,
    REGION = STAGE + 61,
    ACCESS = REGION + 8 * 3 * 3 * 2 * 2,
    FLIPS = ACCESS + 10 * 4 * 4 * 4 * 2,
    CHOICE = FLIPS + 2 * 11 * 5 * 3 * 2 * 3 * 2,
    PATTERNS = CHOICE + 2 * 5 * 4 * 4 * 4,
    // The ways to fill each of the shapes, with mirror images counted once.
    TOKENS_1_END = PATTERNS + 6 * 3321 + 3 * 378 + 378 + 3 * 45 + 27 * 378 + 7776 + 36 * 21 + 666,

    CORNER_PATTERNS = TOKENS_1_END,
    LATE_SQUARE = CORNER_PATTERNS + 3321 + 6561 + 666 + 666,
    SMALL_REGION = LATE_SQUARE + 10 * 6 * 5 * 5,
    EXCHANGE = SMALL_REGION + 4 * 3 * 3 * 3 * 3 * 2 * 2,
    MOVES_LEFT = EXCHANGE + 2 * 5 * 4 * 3 * 3 * 2 * 2,
    REGION_LEFT = MOVES_LEFT + 2 * 5 * 7 * 4 * 2,
    SQUEEZE = REGION_LEFT + 2 * 5 * 5 * 4 * 4,
    NNUE_2_END = SQUEEZE + 2 * 8 * 8
};

// Of a move itself. These alone know which way the board is turned, as players' habits do.
enum { MOVE_SQUARE = 0, MOVE_FEATURES_END = MOVE_SQUARE + 64 * 16 };

static const Shape SHAPES[] = {
    {3, "", "a1b1c1d1", "h1g1f1e1"},   {3, "", "a2b2c2d2", "h2g2f2e2"},
    {3, "", "a3b3c3d3", "h3g3f3e3"},   {3, "", "a4b4c4d4", "h4g4f4e4"},
    {3, "", "a1b2c3d4", "h8g7f6e5"},   {3, "e4", "b1c2d3", "h7g6f5"},
    {3, "", "c1d2e3", "h6g5f4"},       {3, "f3", "d1e2", "h5g4"},
    {3, "a1b2c3", "b1c1c2", "a2a3b3"}, {3, "", "c1d1c2d2", "f1e1f2e2"},
    {6, "a1b1c1d1b2", "", ""},         {6, "a1b2", "b1", "a2"},
    {6, "", "c1d1", "f1e1"},
};

static const Shape CORNER_SHAPES[] = {
    {3, "", "a1b1c1b2", "h1g1f1g2"},
    {3, "a1b1c1d1a2b2c2d2", "", ""},
    {6, "", "b1c1", "g1f1"},
    {6, "", "a1b2", "h8g7"},
};

typedef struct {
    Geometry geometry;
    Patterns patterns, corner_patterns;
    Position position, parent;
    // The empty squares in regions of an odd size and of at most six, and those by an empty corner.
    Bitboard odd, small, perilous;
    // A move's noise is the number of empty squares beside the discs that it flips.
    int noise[2][64];
    Bitboard flipped[2][64];
} State;

static void add_regions(State *s, Features *f) {
    const Position *p = &s->position;
    int odd_regions = 0;
    s->odd = s->small = 0;
    for (Bitboard rest = p->empty, region; rest; rest &= ~region) {
        region = region_of(p, lsb(rest));
        int size = popcount(region);
        if (size & 1) s->odd |= region, odd_regions++;
        if (size <= 6) s->small |= region;
        Bitboard ours = region & p->playable[0], theirs = region & p->playable[1];
        ADD(f, REGION, size <= 6 ? size - 1 : 7 - (size & 1), GRADE(ours, ours & ~s->perilous),
            GRADE(theirs, theirs & ~s->perilous), FLAG(region & CORNERS), FLAG(region & RIM));
    }
    add_damped(f, odd_regions);
}

static void add_moves(State *s, int side, Features *f) {
    const Position *p = &s->position;
    const Bitboard playable = p->playable[side], perilous = s->perilous;
    int quiet = 0, calm = 0, most_flipped = 0;
    FOR_SQUARES(square, playable) {
        int lines;
        Bitboard here = bit(square), flipped = flips(p, &s->geometry, side, square, &lines);
        int noise = popcount(grown(flipped) & p->empty & ~here);
        bool opens_corner = flipped & perilous & X_SQUARES;
        s->flipped[side][square] = flipped;
        s->noise[side][square] = opens_corner ? 9 : noise;
        ADD(f, FLIPS, side, {here & perilous & X_SQUARES ? 10 : kind_of(square), 11},
            {noise < 3 ? noise : (noise + 3) / 2, 5}, {lines - 1, 3}, FLAG(opens_corner),
            {popcount(flipped) / 2, 3}, FLAG(flipped & RIM));
        most_flipped = max(most_flipped, popcount(flipped));
        if (!opens_corner && !(here & perilous)) quiet += noise <= 1, calm += noise <= 3;
    }
    int safe = popcount(playable & ~perilous);
    int reserved = popcount(playable & ~perilous & ~p->playable[!side]);
    ADD(f, CHOICE, side, {safe, 5}, {quiet, 4}, {reserved, 4}, {popcount(p->empty) / 8, 4});
    add_flag(f, !playable);
    add_ratio(f, popcount(playable), 6), add_ratio(f, most_flipped, 6);
    const int counts[] = {popcount(playable),
                          safe,
                          reserved,
                          popcount(playable & CORNERS),
                          popcount(playable & s->odd & s->small),
                          quiet,
                          calm};
    for (int i = 0; i < LENGTH(counts); i++) add_damped(f, counts[i]);
}

static void add_discs(const Position *p, int side, Features *f) {
    Bitboard own = p->discs[side];
    add_ratio(f, popcount(own) - 16, 16);
    add_ratio(f, popcount(own & grown(p->empty)) - 8, 8);
    add_ratio(f, popcount(p->empty & grown(own)) - 8, 8);
    add_ratio(f, popcount(p->empty & ~grown(p->discs[!side])), 16);
    add_ratio(f, popcount(own & RIM), 8);
    add_ratio(f, popcount(own & CORNERS), 2);
    add_damped(f, popcount(p->stable[side]));
}

// 0 if the side cannot play there, and otherwise more the noisier its move is.
INLINE int access_of(const State *s, int side, int square) {
    return s->position.playable[side] & bit(square) ? 1 + s->noise[side][square] / 2 : 0;
}

static void add_board(State *s, const uint8_t *board, Features *f) {
    const Position *p = &s->position;
    set_position(&s->position, board);
    s->perilous = grown(p->empty & CORNERS) & ~CORNERS;
    add_patterns(&s->patterns, p, f);
    add_regions(s, f);
    for (int side = 0; side < 2; side++) add_moves(s, side, f), add_discs(p, side, f);
    FOR_SQUARES(square, p->playable[0] | p->playable[1])
        ADD(f, ACCESS, kind_of(square), {access_of(s, 0, square), 4}, {access_of(s, 1, square), 4},
            FLAG(bit(square) & s->small), FLAG(bit(square) & s->odd),
            FLAG(bit(square) & s->perilous));
    int empties = popcount(p->empty), lead = popcount(p->discs[0]) - popcount(p->discs[1]);
    add_sparse(f, STAGE + min(empties, 60));
    add_ratio(f, empties - 30, 20);
    add_flag(f, empties & 1);
    add_ratio(f, 8, (float)empties + 4), add_ratio(f, lead, (float)empties + 4);
    add_ratio(f, popcount(p->stable[0]) - popcount(p->stable[1]), 12);
}

static void add_move(const State *s, Move move, Features *f) {
    int lines = 0;
    Bitboard flipped = move.code ? 0 : flips(&s->parent, &s->geometry, 0, move.to, &lines);
    for (int kind = 0; kind < 10; kind++) add_flag(f, kind_of(move.to) == kind);
    add_damped(f, popcount(flipped));
    add_damped(f, popcount(grown(flipped) & s->position.empty));
    add_damped(f, popcount(s->geometry.around[move.to] & s->position.empty));
    add_damped(f, lines);
}

static void init(void *memory) {
    State *state = memory;
    init_geometry(&state->geometry);
    init_patterns(&state->patterns, SHAPES, LENGTH(SHAPES), PATTERNS);
    init_patterns(&state->corner_patterns, CORNER_SHAPES, LENGTH(CORNER_SHAPES), CORNER_PATTERNS);
}

static void describe(void *memory, const uint8_t *board, int size, Features *f) {
    State *state = memory;
    (void)size;
    add_board(state, board, f);
    state->parent = state->position;
}

static void describe_child(void *state, const uint8_t *board, Move move, const uint8_t *child,
                           Features *f, Features *move_features) {
    (void)board;
    add_board(state, child, f);
    add_move(state, move, move_features);
}

const FeatureSet othello_tokens_1 = {
    .name = "othello-tokens-1",
    .game = &othello,
    .dimensions = {TOKENS_1_END, 40, 0, 14},
    .most_active = 112,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe,
    .describe_child = describe_child,
};

// othello-nnue-2 adds to those features.

enum { LATE_EMPTIES = 22 };

INLINE int harvest_of(const State *s, int side, int square) {
    int flipped = popcount(s->flipped[side][square]);
    return s->position.playable[side] & bit(square)
               ? 1 + (flipped > 2) + (flipped > 4) + (flipped > 7)
               : 0;
}

// Near the end, each empty square and each small region decide who moves last and what that wins.
static void add_late_regions(const State *s, Features *f) {
    const Position *p = &s->position;
    const Bitboard ours = p->playable[0], theirs = p->playable[1];
    for (Bitboard rest = p->empty, region; rest; rest &= ~region) {
        region = region_of(p, lsb(rest));
        int size = popcount(region);
        FOR_SQUARES(square, region)
            ADD(f, LATE_SQUARE, kind_of(square), {size <= 4 ? size - 1 : 4 + size % 2, 6},
                {harvest_of(s, 0, square), 5}, {harvest_of(s, 1, square), 5});
        if (size >= 2 && size <= 5)
            ADD(f, SMALL_REGION, size - 2, {popcount(region & ours & ~theirs), 3},
                {popcount(region & theirs & ~ours), 3}, {popcount(region & ours & theirs), 3},
                {region & CORNERS ? 1 + !!(region & CORNERS & (ours | theirs)) : 0, 3},
                FLAG(region & CORNERS & ours), FLAG(popcount(p->empty) & 1));
    }
}

// An inner square, one on the rim, a C-square or an X-square beside an empty corner, or a corner.
INLINE int class_of(const State *s, Bitboard square) {
    return square & CORNERS       ? 4
           : square & s->perilous ? 2 + !!(square & X_SQUARES)
                                  : !!(square & RIM);
}

// What each of a side's moves would threaten to do to both sides' choice of moves.
static void add_threats(const State *s, int side, Features *f) {
    const Position *p = &s->position;
    const Bitboard safe = ~s->perilous, theirs = p->playable[!side];
    Anchors anchors;
    find_anchors(p, &s->geometry, side, &anchors);
    int sound = 0, calm = 0, tempi = 0, fewest = 12, next_fewest = 12, best_lead = -12;
    FOR_SQUARES(square, p->playable[side]) {
        Bitboard here = bit(square), flipped = s->flipped[side][square], spent = 0;
        Bitboard opened = opened_by(&anchors, here, flipped) & p->empty & ~here;
        Bitboard closed = (closed_by(&anchors, flipped) | here) & theirs & ~opened;
        FOR_SQUARES(other, p->playable[side] & safe & ~here)
            spent |= s->flipped[side][other] & ~flipped ? 0 : bit(other);
        opened &= ~theirs;
        Bitboard left = (theirs | opened) & ~closed;
        // Once a corner is taken, the squares beside it are safe.
        Bitboard then_safe = here & CORNERS ? safe | grown(here) : safe;
        int kind = class_of(s, here), replies = popcount(left & then_safe);
        int spare = popcount(p->playable[side] & then_safe & ~here & ~spent);
        ADD(f, EXCHANGE, side, {kind, 5}, {popcount(opened & safe), 4},
            {popcount(closed & safe), 3}, {popcount(spent), 3}, FLAG(opened & CORNERS),
            FLAG(closed & CORNERS));
        ADD(f, MOVES_LEFT, side, {kind, 5}, {left ? 1 + replies : 0, 7}, {spare, 4},
            FLAG(left & CORNERS));
        if (here & s->small) {
            Bitboard region = region_of(p, square), answers = left & region;
            ADD(f, REGION_LEFT, side, {popcount(region) - 1, 5}, {kind, 5},
                {answers & CORNERS ? 3 : !!answers + !!(answers & then_safe), 4},
                {harvest_of(s, side, square) - 1, 4});
        }
        if (opened & CORNERS || here & s->perilous & X_SQUARES) continue;
        sound++, calm += !(opened & safe), tempi += replies < popcount(theirs & safe);
        next_fewest = min(next_fewest, max(fewest, replies)), fewest = min(fewest, replies);
        best_lead = max(best_lead, spare - replies);
    }
    ADD(f, SQUEEZE, side, {sound, 8}, {fewest, 8});
    const int counts[] = {sound, calm, tempi, fewest, next_fewest};
    for (int i = 0; i < LENGTH(counts); i++) add_damped(f, counts[i]);
    add_ratio(f, fewest, 6), add_ratio(f, best_lead, 6);
}

// A side's discs that could be flipped now, and those that only one or two lines still endanger.
static void add_risks(const State *s, int side, Features *f) {
    const Position *p = &s->position;
    Bitboard attacked = 0, once = 0, twice = 0, thrice = 0;
    FOR_SQUARES(square, p->playable[!side]) attacked |= s->flipped[!side][square];
    FOR_UNROLLED(int line = 0; line < 4; line++) {
        Bitboard safe =
            p->anchored[line] | step(line, p->stable[side]) | step(line + 4, p->stable[side]);
        thrice |= twice & ~safe, twice |= once & ~safe, once |= p->discs[side] & ~safe;
    }
    add_ratio(f, popcount(attacked), 8), add_ratio(f, popcount(once & ~twice), 6);
    add_ratio(f, popcount(twice & ~thrice), 6);
}

static void add_more(const State *s, Features *f) {
    add_patterns(&s->corner_patterns, &s->position, f);
    if (popcount(s->position.empty) <= LATE_EMPTIES) add_late_regions(s, f);
    for (int side = 0; side < 2; side++) add_threats(s, side, f), add_risks(s, side, f);
}

static void describe_2(void *state, const uint8_t *board, int size, Features *f) {
    describe(state, board, size, f);
    add_more(state, f);
}

static void describe_child_2(void *memory, const uint8_t *board, Move move, const uint8_t *child,
                             Features *f, Features *move_features) {
    State *state = memory;
    describe_child(state, board, move, child, f, move_features);
    add_more(state, f);
    ADD(move_features, MOVE_SQUARE, move.to, {60 - popcount(state->parent.empty), 16});
}

const FeatureSet othello_nnue_2 = {
    .name = "othello-nnue-2",
    .game = &othello,
    .dimensions = {NNUE_2_END, 60, MOVE_FEATURES_END, 14},
    .most_active = 640,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe_2,
    .describe_child = describe_child_2,
};
