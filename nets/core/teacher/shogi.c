// Shogi for the built-in teachers. It knows nothing of repetition, nor of the declaration of a win.
#include "shogi_mates.h"
#include "shogi_ordering.h"
#include "yaneuraou_net.h"

#include "root_search.h"

// Of the moves that look pointless, one in so many is listed all the same.
enum { POINTLESS_A_LISTED = 10 };

static bool looks_pointless(const Generator *g, const Board *b, Move move, const Board *child) {
    const int piece = piece_of(child->cells[move.to]);
    if (!move.code && loses_nothing_by_promoting(piece) &&
        min(rank_of(move.from), rank_of(move.to)) < 3)
        return true;
    if (b->cells[move.to] || piece == PAWN || piece == KING || child->is_checked) return false;
    const int near = min(distance(move.to, child->king[0]), distance(move.to, child->king[1]));
    if (near == 1) return false;
    if (exchange_of(g, b, move) < -4 * A_WORTH) return near > 2 || WORTH[piece] > WORTH[GOLD];
    return dropped_by(move) && near > 3 && !(piece == ROOK && rank_of(move.to) < 3) &&
           !any(attacks_from(&g->geometry, 0, piece, move.to, occupied_of(b)) & b->own[1] &
                ~b->kinds[PAWN]);
}

static void init(void *solver) { init_generator(&((Solver *)solver)->generator); }

static void survey(void *solver, const uint8_t *cells, int size, Random *random, Survey *survey) {
    Solver *s = solver;
    Board b, child;
    (void)size;
    if (!set_board(&s->generator, cells, &b)) return set_solved(survey, 0);
    const int score = solve(s, &b);
    if (score) set_solved(survey, score);
    Survey *list = s->lists;
    list_moves(&s->generator, &b, ALL, true, list);
    for (const Move *move = list->moves; move < list->moves + list->count; move++) {
        if (!make(&s->generator, &b, *move, &child)) continue;
        if (score > 0 && is_same(*move, s->first_check)) survey->best = survey->count;
        if (b.is_checked || !survey->count || !looks_pointless(&s->generator, &b, *move, &child) ||
            survey->best == survey->count || !random_below(random, POINTLESS_A_LISTED))
            add_move(survey, move->from, move->to, move->code);
        else
            leave_out(survey, move->from, move->to, move->code);
    }
    if (!survey->count) set_solved(survey, -MATE);
}

const Rules shogi_rules = {&shogi, sizeof(Solver), init, survey, &nnue_search, false};
