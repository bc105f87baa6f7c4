// The gomoku feature set, for every rule and size. No turn or mirror of the board changes it.
#include "parries.h"

// A point's two best patterns, each of eight grades, in no order.
enum { GRADES = 8, PAIRS = GRADES * (GRADES + 1) / 2 };
static const uint8_t GRADE_OF[PATTERNS] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 5, 6, 7, 7};

enum {
    COMBINATION = 0,
    CONTEST = COMBINATION + 2 * COMBINATIONS,
    PAIRED = CONTEST + THREATS * THREATS * 3,
    FOLLOW_UP = PAIRED + PAIRS * PAIRS,
    GAINS = FOLLOW_UP + 2 * THREATS * THREATS * 5,
    ANSWER = GAINS + 2 * 7 * 6 * 5 * 4 * 2,
    CROSSING = ANSWER + 2 * 6 * THREATS * THREATS,
    PARRY = CROSSING + 2 * 6 * THREATS * THREATS,
    FINISHED = PARRY + 3 * 4 * 4 * THREATS * 3,
    FEATURES_END
};
enum { NUMBERS = 2 * (THREATS - 1 + 9 + 6 + 4) + 7 + FLAGS + 3 };

enum {
    MOVE_COMBINATION = 0,
    MOVE_CONTEST = MOVE_COMBINATION + 2 * COMBINATIONS,
    MOVE_MARGINS = MOVE_CONTEST + THREATS * THREATS,
    MOVE_LINE = MOVE_MARGINS + 8 * 8,
    MOVE_FEATURES_END = MOVE_LINE + 2 * 81
};

typedef struct {
    Position position;
    uint8_t pairs[CODES];
    // The points that may have a threat, on the board itself and then on one child.
    uint16_t near[POINTS];
    int near_count;
    bool is_near[POINTS];
    // The points where each side has a threat, those worth a contest, and a side's stronger ones.
    uint16_t lists[3][LARGEST_BOARD], stronger[LARGEST_BOARD];
    Crossings crossings;
    Parries parries;
} State;

// Of one side: how many points make each threat, how many moves of each urgency would prepare each
// prize and how many threats, and how many points two forcing moves or two fours would prepare.
typedef struct {
    int threats[THREATS], prepared[3][4], crossed[2][4], gains[2][2];
} Summary;

// The plans that are noted are those of the side that has just moved.
INLINE void add_follow_up(State *s, int side, int colour, int point, int force, Summary *summary,
                          Features *f) {
    const Position *p = &s->position;
    int threat = threat_at(p, colour, point), theirs = threat_at(p, !colour, point);
    FollowUp next = follow_up(p, colour, point, force, &s->crossings);
    int defence = theirs >= FOUR_AND_THREE ? 4 : theirs >= TWO_OPEN_THREES ? 3 : (theirs + 2) / 3;
    ADD(f, FOLLOW_UP, side, {threat, THREATS}, {next.best, THREATS}, {defence, 5});
    ADD(f, GAINS, side, {threat - TWO_TWOS, 7}, {(next.threes + 1) / 2, 6},
        {(next.fours + 1) / 2, 5}, {popcount(next.prizes), 4},
        FLAG(urgency(force ? next.answer : theirs)));
    if (force)
        ADD(f, ANSWER, side, {threat - MAKES_OPEN_THREE, 6}, {next.best, THREATS},
            {next.answer, THREATS});
    if (urgency(next.answer) == 2) return;
    summary->prepared[force][prize_of(next.best)]++;
    if (force)
        summary->gains[force - 1][0] += next.threes, summary->gains[force - 1][1] += next.fours;
    if (side && force && next.prizes && !prize_of(threat))
        note_prepared(p, colour, point, next.prizes, &s->parries);
}

static void add_crossings(State *s, int side, int colour, Summary *summary, Features *f) {
    Crossings *c = &s->crossings;
    for (; c->count; CLEAR(c->gains[c->points[c->count]])) {
        int point = c->points[--c->count];
        const uint8_t *all = c->gains[point][0], *by_fours = c->gains[point][1];
        if (!!all[0] + !!all[1] + !!all[2] + !!all[3] < 2) continue;
        int threat = crossed_threat(&s->position, colour, point, all);
        int sooner = crossed_threat(&s->position, colour, point, by_fours);
        ADD(f, CROSSING, side, {threat_at(&s->position, colour, point), 6}, {sooner, THREATS},
            {threat, THREATS});
        summary->crossed[0][prize_of(threat)]++, summary->crossed[1][prize_of(sooner)]++;
    }
}

static void add_side(State *s, int side, int colour, const uint16_t *points, int count,
                     Features *f) {
    const Position *p = &s->position;
    uint16_t *stronger = s->stronger;
    int strong = 0;
    Summary summary;
    CLEAR(summary);
    for (int i = 0; i < count; i++) {
        int threat = threat_at(p, colour, points[i]);
        summary.threats[threat]++;
        ADD(f, COMBINATION, side,
            {p->tables.combinations[p->codes[colour][points[i]]], COMBINATIONS});
        stronger[strong] = points[i], strong += threat >= TWO_TWOS;
    }
    for (int i = 0; i < strong; i++) {
        int point = stronger[i], threat = threat_at(p, colour, point);
        if (side && prize_of(threat))
            note_parries(p, colour, point, p->lines[colour][point],
                         new_plan(&s->parries, prize_of(threat) == 3), &s->parries);
        if (threat < MAKES_OPEN_THREE)
            add_follow_up(s, side, colour, point, 0, &summary, f);
        else if (threat < UNSTOPPABLE_FOUR)
            add_follow_up(s, side, colour, point, urgency(threat), &summary, f);
    }
    add_crossings(s, side, colour, &summary, f);
    add_ratio(f, summary.threats[MAKES_TWO], 20);
    for (int threat = MAKES_THREE; threat < THREATS; threat++)
        add_damped(f, summary.threats[threat]);
    for (int i = 0; i < 9; i++) add_damped(f, summary.prepared[i / 3][1 + i % 3]);
    for (int i = 0; i < 6; i++) add_damped(f, summary.crossed[i / 3][1 + i % 3]);
    for (int i = 0; i < 4; i++) add_squashed(f, summary.gains[i / 2][i % 2], 12);
}

// Of the points that meet every urgent plan: how many others they leave, and what they make.
static void add_parries(State *s, int mover, Features *f) {
    Parries *parries = &s->parries;
    const int urgent = (1 << parries->urgent) - 1, others = parries->others;
    int fewest = others + !!urgent, complete = 0, forcing = 0, possible = 0;
    while (parries->count) {
        int point = parries->points[--parries->count];
        Plans spoiled = parries->spoiled[point];
        int left = others - popcount(spoiled >> MOST_URGENT);
        int ours = threat_at(&s->position, mover, point),
            theirs = threat_at(&s->position, !mover, point);
        parries->spoiled[point] = 0;
        if ((int)(spoiled & URGENT) != urgent || (!urgent && left > 1 && !urgency(ours))) continue;
        ADD(f, PARRY, !urgent ? 0 : 1 + (theirs == MAKES_FIVE), {(others + 3) / 4, 4},
            {(left + 1) / 2, 4}, {ours, THREATS}, {urgency(theirs), 3});
        if (ours == FORBIDDEN) continue;
        fewest = min(fewest, left), complete += !left, forcing += urgency(ours) > 0, possible++;
    }
    add_damped(f, others), add_damped(f, fewest), add_damped(f, complete), add_damped(f, forcing);
    add_flag(f, urgent), add_flag(f, urgent && !possible), add_flag(f, others && !complete);
    parries->urgent = parries->others = 0;
}

static void add_board(State *s, int near, int mover, const uint8_t *flags, Features *features) {
    Features local = *features, *f = &local; // A copy can stay in registers.
    const Position *p = &s->position;
    uint16_t (*points)[LARGEST_BOARD] = s->lists;
    int counts[3] = {0};
    for (int i = 0; i < near; i++) {
        int point = s->near[i], is_empty = !p->cells[point];
        int ours = threat_at(p, mover, point), theirs = threat_at(p, !mover, point);
        const int belongs[] = {ours > 0, theirs > 0,
                               (max(ours, theirs) > MAKES_TWO) | (ours && theirs)};
        FOR_UNROLLED(int list = 0; list < 3; list++)
            points[list][counts[list]] = (uint16_t)point, counts[list] += belongs[list] & is_empty;
    }
    for (int i = 0; i < counts[2]; i++) {
        int point = points[2][i];
        ADD(f, CONTEST, threat_at(p, mover, point), {threat_at(p, !mover, point), THREATS},
            {min(margin(p, point % STRIDE), margin(p, point / STRIDE)) / 2, 3});
        ADD(f, PAIRED, s->pairs[p->codes[mover][point]],
            {s->pairs[p->codes[!mover][point]], PAIRS});
    }
    for (int side = 0; side < 2; side++)
        add_side(s, side, side ^ mover, points[side], counts[side], f);
    add_parries(s, mover, f);
    for (int i = 0; i < FLAGS; i++) add_flag(f, flags[i]);
    add_ratio(f, 2 * p->stones, (float)(p->side * p->side));
    add_ratio(f, 8, (float)p->stones + 4);
    add_ratio(f, p->side - 15, 10);
    *features = local;
}

// Threats mean nothing once there is a five, and would only confuse what the net learns of them.
static void add_finished(Features *f) {
    add_sparse(f, FINISHED);
    for (int i = 0; i < NUMBERS; i++) add_dense(f, 0);
}

static void add_move(const Position *p, int point, Features *f) {
    int across = margin(p, point % STRIDE), down = margin(p, point / STRIDE), near[3] = {0};
    for (int colour = 0; colour < 2; colour++)
        ADD(f, MOVE_COMBINATION, colour,
            {p->tables.combinations[p->codes[colour][point]], COMBINATIONS});
    ADD(f, MOVE_CONTEST, threat_at(p, 0, point), {threat_at(p, 1, point), THREATS});
    ADD(f, MOVE_MARGINS, min(7, min(across, down)), {max(across, down), 8});
    for (int direction = 0; direction < 4; direction++) {
        const uint8_t *cell = p->cells + point;
        int step = STEP[direction];
        int one = cell[step] % WALL * 3 + cell[2 * step] % WALL;
        int other = cell[-step] % WALL * 3 + cell[-2 * step] % WALL;
        ADD(f, MOVE_LINE, direction / 2, {max(one, other), 9}, {min(one, other), 9});
    }
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) near[p->cells[point + y * STRIDE + x] % WALL]++;
    add_damped(f, near[1]), add_damped(f, near[2]);
}

static void init(void *memory) {
    State *s = memory;
    init_tables(&s->position.tables);
    for (int code = 0; code < CODES; code++) {
        int best = 0, second = 0;
        for (int direction = 0; direction < 4; direction++) {
            int grade = GRADE_OF[code / DIRECTION_VALUE[direction] % PATTERNS];
            second = max(second, min(best, grade)), best = max(best, grade);
        }
        s->pairs[code] = (uint8_t)(best * (best + 1) / 2 + second);
    }
}

static void describe(void *memory, const uint8_t *board, int size, Features *f) {
    State *s = memory;
    const Position *p = &s->position;
    set_position(&s->position, board, size);
    CLEAR(s->is_near);
    s->near_count = 0;
    for (int point = FIRST_POINT; point < FIRST_POINT + p->side * STRIDE; point++) {
        s->is_near[point] = !p->cells[point] && threat_at(p, 0, point) | threat_at(p, 1, point);
        s->near[s->near_count] = (uint16_t)point, s->near_count += s->is_near[point];
    }
    if (has_five(p, 1))
        add_finished(f);
    else
        add_board(s, s->near_count, 0, board + size - FLAGS, f);
}

static void describe_child(void *memory, const uint8_t *board, Move move, const uint8_t *child,
                           Features *f, Features *move_features) {
    State *s = memory;
    Position *p = &s->position;
    int point = point_of(p, move.to), near = s->near_count;
    (void)board;
    add_move(p, point, move_features);
    if (threat_at(p, 0, point) == MAKES_FIVE) {
        add_finished(f);
        return;
    }
    for (int direction = 0; direction < 4; direction++)
        FOR_UNROLLED(int away = -REACH; away <= REACH; away++) {
            int other = point + away * STEP[direction];
            s->near[near] = (uint16_t)other, near += away && !(p->cells[other] | s->is_near[other]);
        }
    change_stone(p, point, 0, 1);
    add_board(s, near, 1, child + p->side * p->side, f);
    change_stone(p, point, 0, -1);
}

const FeatureSet gomoku_nnue_2 = {
    .name = "gomoku-nnue-2",
    .game = &gomoku,
    .dimensions = {FEATURES_END, NUMBERS, MOVE_FEATURES_END, 2},
    .most_active = MOST_ACTIVE,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe,
    .describe_child = describe_child,
};
