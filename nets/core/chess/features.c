// The chess feature sets. Each piece is described from its own side, mirrored so that its king is
// on the right.
#include "checks.h"
#include "lone_king.h"
#include "tactics.h"

static void add_place(const Position *p, int side, int square, Features *f) {
    int kind = p->kind[square], ours = p->king[side], theirs = p->king[!side];
    int rank = relative_rank(side, square), file = file_of(square);
    ADD(f, PLACE, 6 * side + kind, FLAG((ours ^ theirs) & 4),
        {square ^ 56 * side ^ (ours & 4 ? 0 : 7), 64});
    if (kind != PAWN || distance(square, theirs) <= 3)
        ADD(f, TO_THEIR_KING, 6 * side + kind, {relative_rank(side, theirs) - rank + 3, 11},
            {magnitude(file_of(theirs) - file), 7});
    if (kind != KING && distance(square, ours) <= (kind == PAWN ? 3 : 2))
        ADD(f, TO_OWN_KING, 5 * side + kind, {rank - relative_rank(side, ours) + 3, 7},
            {magnitude(file_of(ours) - file), 4});
}

// An outpost for a knight, few pawns on a bishop's colour, or a half-open file.
static bool is_well_placed(const Position *p, int side, int square) {
    Bitboard pawns = p->pieces[side][PAWN];
    Bitboard colour = bit(square) & LIGHT_SQUARES ? LIGHT_SQUARES : ~LIGHT_SQUARES;
    if (p->kind[square] == KNIGHT) return !(attack_span(p, side, square) & p->pieces[!side][PAWN]);
    if (p->kind[square] == BISHOP) return popcount(pawns & colour) <= popcount(pawns & ~colour);
    return !(file_ahead(p, side, square) & pawns);
}

static void add_army(const Threats *t, int side, Tactics tactics[2], Features *f) {
    const Position *p = &t->position;
    const Bitboard *pieces = p->pieces[side], own = p->own[side];
    int army = side, mobility = 0, attackers = 0, tempi = 0, stuck = 0, overloaded = 0, passer = 0;
    FOR_UNROLLED(int kind = PAWN; kind < KING; kind++) {
        army = INDEX(army, {popcount(pieces[kind]), kind == QUEEN ? 2 : 3});
        add_ratio(f, popcount(pieces[kind]), kind == PAWN ? 4 : 1.5f);
    }
    add_sparse(f, ARMY + army);
    Bitboard king_zone = p->geometry.around[p->king[!side]];
    king_zone |= forward(!side, king_zone);
    FOR_SQUARES(square, own) {
        int kind = p->kind[square];
        Bitboard here = bit(square), safe = t->safe_squares[square];
        add_place(p, side, square, f);
        if (kind == PAWN) {
            passer = max(passer, add_pawn(t, side, square, f));
        } else {
            ADD(f, MOBILITY, 5 * side + kind - 1, {popcount(safe) >> (kind == QUEEN), 12},
                GRADE(here & p->attacked[side], here & p->by_kind[side][PAWN]),
                FLAG(is_well_placed(p, side, square)));
            mobility += popcount(safe);
            if (kind < KING && p->attacks[square] & king_zone) attackers += 1 + (kind == QUEEN);
        }
        if (!safe) stuck = max(stuck, t->loss[square]);
        tempi += !!(safe & t->on_one[side][kind][1]);
        overloaded += t->second_burden[square] > 0;
        add_piece_tactics(t, side, square, tactics, f);
    }
    int loose = popcount(own & ~(p->attacked[side] | pieces[PAWN] | pieces[KING]));
    const int counts[] = {t->best[side],
                          t->worst[side],
                          t->second_worst[side],
                          stuck,
                          attackers,
                          tempi,
                          overloaded,
                          loose,
                          popcount(own & t->shields),
                          popcount(own & t->discoverers)};
    for (int i = 0; i < LENGTH(counts); i++) add_damped(f, counts[i]);
    add_flag(f, own & t->discovered_checkers);
    add_ratio(f, tactics[side].fork, 2);
    add_ratio(f, mobility, 15);
    add_ratio(f, passer * passer, 25);
    add_ratio(f, popcount(p->attacked[side] & ~p->attacked[!side]), 16);
}

// The material, as it stands and as it would be once the hanging pieces are settled.
static void add_material(const Threats *t, const Tactics *ours, Features *f) {
    const Position *p = &t->position;
    int lead = 0, officers = 0, best = t->best[0], worst = t->worst[0], second = t->second_worst[0];
    for (int kind = PAWN; kind < KING; kind++) {
        int own = popcount(p->pieces[0][kind]), other = popcount(p->pieces[1][kind]);
        lead += VALUE[kind] * (own - other);
        officers += kind == PAWN ? 0 : VALUE[kind] * (own + other);
    }
    int taker = t->taker[0];
    bool meets = best && meets_worst_threat(t, 0, taker, t->prey[taker]);
    bool checks = best && gives_check(t, 0, taker, t->prey[taker]);
    ADD(f, STANDOFF, size_of(best), {size_of(worst), 5}, {size_of(second), 3},
        FLAG(meets || checks), FLAG(p->checkers));
    int settled = lead + max(best - (best && !meets && !checks ? worst : second), -second);
    if (p->checkers) settled = lead + (best ? best : -worst), add_evasions(t, f);
    int netted = lead + max(ours->balance, p->checkers ? -worst : -second);
    add_ratio(f, netted, 4), add_squashed(f, netted, 2);
    add_ratio(f, lead, 4), add_ratio(f, lead + best, 4), add_ratio(f, settled, 4);
    add_squashed(f, lead, 2), add_squashed(f, lead + best, 2), add_squashed(f, settled, 2);
    add_ratio(f, officers - 30, 30);
    add_flag(f, p->checkers), add_flag(f, meets), add_flag(f, checks);
    add_ratio(f, 2 * distance(p->king[0], p->king[1]) - 9, 6);
    Bitboard bishops = p->pieces[0][BISHOP] | p->pieces[1][BISHOP];
    add_flag(f, popcount(bishops & LIGHT_SQUARES) == 1 && popcount(bishops) == 2 &&
                    popcount(p->pieces[0][BISHOP]) == 1);
}

// The size of the most that the side stands to win by anything but a plain capture.
static int menace(const Tactics tactics[2], int side) {
    const Tactics *ours = &tactics[side];
    int won = max(ours->combination, max(ours->discovery, ours->trap));
    return tactics[!side].is_cornered ? 3 : max(size_of(won), ours->fork);
}

static void add_initiative(const Threats *t, const Tactics tactics[2], Features *f) {
    ADD(f, INITIATIVE, min(3, size_of(tactics[0].balance)), {size_of(t->worst[0]), 4},
        {t->position.checkers ? 0 : menace(tactics, 0), 4}, {menace(tactics, 1), 4});
    for (const Tactics *side = tactics; side < tactics + 2; side++) {
        add_damped(f, side->combination), add_damped(f, side->discovery), add_damped(f, side->trap);
        add_ratio(f, side->royal_fork, 2);
        add_damped(f, max(0, side->balance));
    }
}

static void add_board(State *state, const uint8_t *board, Features *f) {
    const Threats *t = &state->threats;
    Tactics *tactics = state->tactics;
    find_threats(&state->threats, board);
    CLEAR(state->tactics);
    for (int side = 0; side < 2; side++)
        add_king(t, side, &tactics[side], f), add_captures(t, side, &tactics[side], f);
    for (int side = 0; side < 2; side++) add_army(t, side, tactics, f);
    add_material(t, tactics, f);
    add_initiative(t, tactics, f);
    add_files(&t->position, f);
}

static void add_move(const State *state, const uint8_t *board, Move move, Features *f) {
    int mover = kind_of(board[move.from]), victim = victim_of(board, move);
    for (int kind = PAWN; kind <= KING; kind++) add_flag(f, mover == kind);
    for (int kind = PAWN; kind < KING; kind++) add_flag(f, victim == kind);
    add_flag(f, move.code == CASTLES);
    add_flag(f, move.code == OURS + QUEEN);
    add_flag(f, move.code && move.code < OURS + QUEEN);
    add_ratio(f, rank_of(move.to) - rank_of(move.from), 3);
    add_damped(f, state->parent_loss[move.from]);
}

static void init(void *state) { init_position(&((State *)state)->threats.position); }

static void describe(void *memory, const uint8_t *board, int size, Features *f) {
    State *state = memory;
    (void)size;
    add_board(state, board, f);
    copy_bytes(state->parent_loss, state->threats.loss, sizeof(state->parent_loss));
}

static void describe_child(void *state, const uint8_t *board, Move move, const uint8_t *child,
                           Features *f, Features *move_features) {
    add_board(state, child, f);
    add_move(state, board, move, move_features);
}

const FeatureSet chess_tokens_1 = {
    .name = "chess-tokens-1",
    .game = &chess,
    .dimensions = {TOKENS_1_END, 88, 0, 16},
    .most_active = 160,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe,
    .describe_child = describe_child,
};

// chess-nnue-2 adds features of tactics, and of endings.

static void add_more(const Threats *t, const uint8_t *board, Features *features) {
    Features local = *features, *f = &local; // A copy can stay in registers.
    Bitboard mate_guards[2];
    FOR_UNROLLED(int side = 0; side < 2; side++) {
        add_attacks(&t->position, side, f);
        add_x_rays(&t->position, side, f);
        add_damped(f, add_tensions(t, side, f));
        add_ratio(f, add_guarded_forks(t, side, f), 2);
        mate_guards[!side] = add_checks(t, side, f);
    }
    add_answers(t, mate_guards[0], f);
    add_en_passant(&t->position, board, f);
    add_endgame(&t->position, f);
    add_mating_net(&t->position, f);
    *features = local;
}

static void describe_2(void *state, const uint8_t *board, int size, Features *f) {
    describe(state, board, size, f);
    add_more(&((State *)state)->threats, board, f);
}

static void describe_child_2(void *state, const uint8_t *board, Move move, const uint8_t *child,
                             Features *f, Features *move_features) {
    describe_child(state, board, move, child, f, move_features);
    add_more(&((State *)state)->threats, child, f);
    ADD(move_features, MOVE_FROM, kind_of(board[move.from]), {move.from, 64});
    ADD(move_features, MOVE_TO, kind_of(board[move.from]), {move.to, 64});
}

const FeatureSet chess_nnue_2 = {
    .name = "chess-nnue-2",
    .game = &chess,
    .dimensions = {NNUE_2_END, 104, MOVE_FEATURES_END, 16},
    .families = {FAMILIES(BOARD_FAMILIES), FAMILIES(MOVE_FAMILIES)},
    .most_active = 640,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe_2,
    .describe_child = describe_child_2,
};
