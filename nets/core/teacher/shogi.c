// Shogi for the built-in teachers: a shortlist of moves, and a solver for mates by checks alone.
// It knows nothing of repetition, nor of the declaration of a win.
#include "shogi_ordering.h"
#include "yaneuraou_net.h"

#include "root_search.h"

enum { LONGEST_MATE = 9, MOST_CHECKS_TRIED = 300 };
// Of the moves that look pointless, one in so many is listed all the same.
enum { POINTLESS_A_LISTED = 10 };

typedef struct {
    Generator generator;
    Survey lists[LONGEST_MATE + 2];
    int checks_left;
    Move first_check;
} State;

static int mate_in(State *s, int plies, int height);

// For side 1, which is in check: the plies that it can last, or -1 if that is more than these.
static int lasts(State *s, int plies, int height) {
    Position *p = &s->generator.position;
    Survey *list = &s->lists[height];
    int longest = 0;
    list_moves(&s->generator, 1, EVASIONS, list);
    // A capture is the likeliest way out, and one is enough.
    for (int i = 0, captures = 0; i < list->count; i++) {
        Move move = list->moves[i];
        if (p->cells[move.to])
            list->moves[i] = list->moves[captures], list->moves[captures++] = move;
    }
    for (int i = 0; i < list->count && longest >= 0; i++) {
        int taken = move_piece(p, 1, list->moves[i]);
        if (!is_in_check(p, 1)) {
            int mate = plies ? mate_in(s, plies - 1, height + 1) : 0;
            longest = mate ? max(longest, mate + 1) : -1;
        }
        unmove_piece(p, 1, list->moves[i], taken);
    }
    return longest;
}

// The plies in which side 0 mates, or 0 if no mate within these was found.
static int mate_in(State *s, int plies, int height) {
    Position *p = &s->generator.position;
    Survey *list = &s->lists[height];
    list_moves(&s->generator, 0, ONLY_CHECKS, list);
    for (int i = 0; i < list->count && s->checks_left > 0; i++) {
        Move move = list->moves[i];
        int taken = move_piece(p, 0, move), rest = -1;
        if (is_in_check(p, 1) && !is_in_check(p, 0))
            s->checks_left--, rest = lasts(s, plies - 1, height + 1);
        unmove_piece(p, 0, move, taken);
        if (rest > 0 || (!rest && dropped_by(move) != PAWN)) return s->first_check = move, rest + 1;
    }
    return 0;
}

// By the attack maps from before the move, which has been made.
static bool looks_pointless(const Position *p, Move move, int taken) {
    int piece = piece_on(p, move.to);
    if (forgoes_promotion(0, piece, move)) return true;
    if (taken || piece == PAWN || piece == KING || is_in_check(p, 1)) return false;
    int near = min(distance(move.to, p->king[0]), distance(move.to, p->king[1]));
    if (near == 1) return false;
    // A piece that moved there was one of the square's defenders.
    Force defence = attackers(p, 0, move.to) > !dropped_by(move) ? p->force[0][move.to] : 0;
    if (attackers(p, 1, move.to) && see(WORTH[piece], p->force[1][move.to], defence) > 2)
        return near > 2 || WORTH[piece] > WORTH[GOLD];
    if (!dropped_by(move) || near <= 2) return false;
    FOR_BITS(direction, STEPS[piece]) {
        int to = move.to;
        do to = next(p, 0, direction, to);
        while (!p->cells[to] && SLIDES[piece] >> direction & 1);
        if (side_of(p->cells[to]) && piece_on(p, to) != PAWN) return false;
    }
    return near > 3 && !(piece == ROOK && rank_of(move.to) < 3);
}

static void init(void *state) { init_generator(&((State *)state)->generator); }

static void survey(void *state, const uint8_t *board, int size, Random *random, Survey *survey) {
    State *s = state;
    Position *p = &s->generator.position;
    (void)size;
    set_position(p, board);
    if (max(p->king[0], p->king[1]) == OFF_BOARD) return set_solved(survey, 0);
    int mate = 0;
    s->checks_left = MOST_CHECKS_TRIED;
    for (int plies = 1; plies <= LONGEST_MATE && !mate; plies += 2) mate = mate_in(s, plies, 0);
    if (mate) set_solved(survey, MATE - mate);
    Survey *list = &s->lists[0];
    bool is_checked = is_in_check(p, 0);
    list_moves(&s->generator, 0, is_checked ? EVASIONS : ALL, list);
    for (const Move *move = list->moves; move < list->moves + list->count; move++) {
        int taken = move_piece(p, 0, *move);
        bool is_legal = was_legal(&s->generator, 0, *move);
        if (mate && is_same(*move, s->first_check)) survey->best = survey->count;
        if (is_legal &&
            (is_checked || !survey->count || !looks_pointless(p, *move, taken) ||
             survey->best == survey->count || !random_below(random, POINTLESS_A_LISTED)))
            add_move(survey, move->from, move->to, move->code);
        unmove_piece(p, 0, *move, taken);
    }
    if (!survey->count) set_solved(survey, -MATE);
}

const Rules shogi_rules = {&shogi, sizeof(State), init, survey, &nnue_search, false};
