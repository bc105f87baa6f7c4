// Gomoku for the built-in teacher: a shortlist of points, and a solver for wins by fours alone.
#include "../gomoku/position.h"
#include "rules.h"

enum { SHORTLIST = 22, NOISE = 6, HIGHEST_PROMISE = 127 };
enum { MOST_FOURS_TRIED = 80, LONGEST_CHAIN = 14, MOST_FOURS = 48 };

// Of making each pattern, and of spoiling it for the opponent.
static const uint8_t PROMISE[2][PATTERNS] = {{0, 0, 0, 1, 2, 7, 8, 8, 17, 18, 15, 30, 30},
                                             {0, 0, 0, 1, 2, 5, 6, 5, 13, 14, 11, 30, 30}};

typedef struct {
    Position position;
    int empty[LARGEST_BOARD], empty_count;
    uint8_t promise[LARGEST_BOARD];
    int fours_left, first_four;
} State;

INLINE bool makes_four(int threat) { return threat >= MAKES_FOUR && threat != FORBIDDEN; }

// The empty points on the lines of this one where the colour's threat is from `least` to a five.
static int threats_near(const Position *p, int colour, int point, int least, int *found) {
    int count = 0;
    FOR_UNROLLED(int direction = 0; direction < 4; direction++)
        for (int away = 1 - REACH; away < REACH; away++) {
            int other = point + away * STEP[direction];
            if (p->cells[other]) continue;
            int threat = threat_at(p, colour, other);
            if (threat >= least && threat != FORBIDDEN) found[count++] = other;
        }
    return count;
}

// The plies to a five for colour 0 if it starts with one of these fours, or 0 if none was found.
static int win_by_fours(State *s, const int *fours, int count, int depth) {
    Position *p = &s->position;
    for (int i = 0; i < count; i++)
        if (threat_at(p, 0, s->first_four = fours[i]) == UNSTOPPABLE_FOUR) return 3;
    for (int i = 0; i < count && depth < LONGEST_CHAIN && s->fours_left-- > 0; i++) {
        int next[MOST_FOURS], plies = 0;
        change_stone(p, fours[i], 0, 1);
        int block = threats_near(p, 0, fours[i], MAKES_FIVE, next) ? next[0] : 0;
        int answer = block ? threat_at(p, 1, block) : UNSTOPPABLE_FOUR;
        if (answer == FORBIDDEN) plies = 3;
        if (answer < UNSTOPPABLE_FOUR) {
            change_stone(p, block, 1, 1);
            // A block that is itself a four leaves one move, which has to be a four too.
            int left = makes_four(answer) && threats_near(p, 1, block, MAKES_FIVE, next)
                           ? makes_four(threat_at(p, 0, next[0]))
                           : threats_near(p, 0, fours[i], MAKES_FOUR, next);
            if ((plies = win_by_fours(s, next, left, depth + 1))) plies += 2;
            change_stone(p, block, 1, -1);
        }
        change_stone(p, fours[i], 0, -1);
        if (plies) return s->first_four = fours[i], plies;
    }
    return 0;
}

static int promise_of(const Position *p, int point, Random *random) {
    int promise = random_below(random, NOISE);
    FOR_UNROLLED(int direction = 0; direction < 4; direction++) {
        for (int colour = 0; colour < 2; colour++)
            promise += PROMISE[colour][pattern_at(p, colour, point, direction)];
        promise += !!(p->cells[point + STEP[direction]] % WALL) +
                   !!(p->cells[point - STEP[direction]] % WALL);
    }
    return min(promise, HIGHEST_PROMISE);
}

// Marks the points that meet the opponent's threat, or else the most promising ones.
static int least_promise(State *s, int danger, Random *random) {
    const Position *p = &s->position;
    uint8_t counts[HIGHEST_PROMISE + 1] = {0};
    for (int i = 0; i < s->empty_count; i++) {
        int ours = threat_at(p, 0, s->empty[i]), theirs = threat_at(p, 1, s->empty[i]);
        if (danger == MAKES_FIVE)
            s->promise[i] = theirs == MAKES_FIVE;
        else if (danger == UNSTOPPABLE_FOUR)
            s->promise[i] = makes_four(ours) || theirs >= MAKES_FOUR;
        else
            s->promise[i] = (uint8_t)promise_of(p, s->empty[i], random);
        counts[s->promise[i]] += counts[s->promise[i]] < SHORTLIST;
    }
    int least = HIGHEST_PROMISE;
    for (int listed = 0; least > 1 && (listed += counts[least]) < SHORTLIST;) least--;
    return least;
}

static void init(void *state) { init_tables(&((State *)state)->position.tables); }

static void survey(void *state, const uint8_t *board, int size, Random *random, Survey *survey) {
    State *s = state;
    Position *p = &s->position;
    int fours[MOST_FOURS], count = 0, five = 0, danger = NO_THREAT, plies = 0;
    set_position(p, board, size);
    if (has_five(p, 1)) return set_solved(survey, -MATE);
    s->empty_count = 0;
    for (int point = FIRST_POINT; point < FIRST_POINT + p->side * STRIDE; point++) {
        if (p->cells[point]) continue;
        int ours = threat_at(p, 0, point), theirs = threat_at(p, 1, point);
        if (theirs != FORBIDDEN) danger = max(danger, theirs);
        if (ours == FORBIDDEN) continue;
        s->empty[s->empty_count++] = point;
        if (ours == MAKES_FIVE) five = point;
        if (makes_four(ours) && count < MOST_FOURS) fours[count++] = point;
    }
    if (!s->empty_count) return set_solved(survey, 0);
    s->fours_left = MOST_FOURS_TRIED;
    if (five)
        plies = 1, s->first_four = five;
    else if (danger != MAKES_FIVE)
        plies = win_by_fours(s, fours, count, 0);
    if (plies) set_solved(survey, MATE - plies);
    // One point is any at all, since in play the net judges them all.
    int least = least_promise(s, danger, random), any = random_below(random, s->empty_count);
    for (int i = 0; i < s->empty_count; i++) {
        int point = s->empty[i] - FIRST_POINT, square = point / STRIDE * p->side + point % STRIDE;
        if (plies && s->empty[i] == s->first_four) survey->best = survey->count;
        if (s->promise[i] >= least || i == any || survey->best == survey->count)
            add_move(survey, square, square, 0);
        else
            leave_out(survey, square, square, 0);
    }
}

const Rules gomoku_rules = {&gomoku, sizeof(State), init, survey, NULL, false};
