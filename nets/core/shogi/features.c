// The shogi feature sets. Each piece is described from its own side.
#include "mate_threats.h"
#include "move_features.h"

static const uint8_t MATERIAL[16] = {0, 1, 3, 4, 5, 8, 10, 6, 0, 7, 6, 6, 6, 11, 13, 0};
static const uint8_t LOSS_SIZE[] = {0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4};

// What one pass over a side sums up.
typedef struct {
    int worst, second_worst, material;
    int trapped;      // The worth of its best piece that can be attacked and has nowhere to go.
    int pressure;     // The weight of the attack on its king.
    int fewest_leaks; // The flights that the tightest check would leave to its king.
} Summary;

typedef struct {
    Threats threats;
    Summary sides[2];
    int parent_loss[CELLS];
} State;

INLINE int content(const Position *p, int side, int square) {
    return p->cells[square] ? 1 + (side_of(p->cells[square]) != side) : 0;
}

INLINE int size_of(int aims) { return aims >> LARGE & 255 ? 2 : !!(aims & 255); }

INLINE void add_king(const Threats *t, int side, Summary *summary, Features *f) {
    const Position *p = &t->position;
    int pressure = 0, holes = 0, officers = 0, leaks = t->leaks[!side][0];
    FOR_UNROLLED(int way = 0; way < 8; way++) {
        int square = next(p, side, (unsigned)way, p->king[side]),
            place = 5 * side + min(way, 8 - way);
        if (square == OFF_BOARD) continue;
        int attack = attackers(p, !side, square), defence = attackers(p, side, square) - 1;
        pressure += attack, holes += attack > defence;
        ADD(f, RING, place, {content(p, side, square), 3}, {attack, 4}, {defence, 3},
            FLAG(t->held[!side] & ~(1 << PAWN)));
        square = next(p, side, (unsigned)way, square);
        if (attackers(p, !side, square))
            ADD(f, OUTER_RING, place, {content(p, side, square), 3},
                {attackers(p, !side, square) - 1, 3}, {attackers(p, side, square), 3});
    }
    for (int kind = PAWN; kind < KING; kind++) {
        officers += kind == PAWN ? 0 : p->hands[!side][kind];
        leaks = min(leaks, p->hands[!side][kind] ? t->leaks[!side][kind] : 3);
    }
    int flights = popcount((unsigned)t->flights[side]);
    summary->pressure = pressure + holes, summary->fewest_leaks = leaks;
    ADD(f, SIEGE, 4 * side + leaks, {flights, 4}, {holes, 4}, {(officers + 1) / 2, 4},
        FLAG(p->hands[!side][GOLD]));
    const int counts[] = {flights, pressure, holes, officers, holes * officers};
    for (int i = 0; i < LENGTH(counts); i++) add_damped(f, counts[i]);
    add_flag(f, !leaks);
    add_ratio(f, 3 - leaks, 3);
    add_ratio(f, 8 - relative_rank(side, p->king[side]), 3);
}

INLINE void add_hand(const Threats *t, int side, Summary sides[2], Features *f) {
    const Position *p = &t->position;
    const int *hand = p->hands[side];
    for (int kind = PAWN; kind < KING; kind++) {
        int count = hand[kind], who = 7 * side + kind - 1, leaks = t->leaks[side][kind];
        int aim = t->drop_aims[side] & THRICE << kind, fork = t->drop_forks[side] & THRICE << kind;
        sides[side].material += count * MATERIAL[kind];
        add_damped(f, count);
        if (count) ADD(f, HAND, who, {count - 1, 5}, {(sides[!side].pressure + 2) / 3, 4});
        if (count || fork) ADD(f, DROP, who, {size_of(fork), 3}, {size_of(aim), 3}, FLAG(count));
        if ((count && t->drop_checks[side] >> kind & 1) || !leaks)
            ADD(f, DROP_CHECK, who, GRADE(aim >> CHECK, aim >> CHECK && fork), {leaks, 4},
                FLAG(count));
    }
    int held = t->held[side] * THRICE;
    add_ratio(f, size_of(t->drop_forks[side] & held), 2);
    add_damped(f, popcount((unsigned)(t->drop_aims[side] & held) >> CHECK));
    add_damped(f, hand[BISHOP] || hand[ROOK] ? t->invasions[side] : 0);
    FOR_BITS(file, ~(unsigned)p->pawn_files[side] & 0x1FF)
        ADD(f, OPEN_FILE, 9 * side + (int)(side ? 8 - file : file), {hand[PAWN], 3},
            FLAG(p->pawn_files[!side] >> file & 1),
            {magnitude(file_of(p->king[!side]) - (int)file), 3});
}

INLINE void add_place(const Position *p, int side, int square, bool is_pressed, Features *f) {
    int piece = piece_on(p, square), who = 11 * side + SORT[piece];
    int ours = p->king[side], theirs = p->king[!side], rank = relative_rank(side, square);
    // The side's own king may be missing, and is then one file past the edge.
    int wing = side ? (8 - file_of(ours)) / 3 : file_of(ours) / 3;
    ADD(f, PLACE, who, {side ? 80 - square : square, 81}, {wing, 3});
    int across = magnitude(file_of(square) - file_of(theirs)),
        up = rank - relative_rank(side, theirs);
    if (max(across, up) <= 4 || CLASS[piece] >= MAJOR)
        ADD(f, TO_THEIR_KING, who, {up + 4, 13}, {across, 7});
    across = magnitude(file_of(square) - file_of(ours)), up = rank - relative_rank(side, ours);
    if (piece != KING && magnitude(up) <= 3 && across <= (piece == PAWN ? 1 : 4))
        ADD(f, TO_OWN_KING, who, {up + 3, 7}, {across, 5}, FLAG(is_pressed));
}

INLINE void add_tactics(const Threats *t, int side, int square, Summary *summary, Features *f) {
    const Position *p = &t->position;
    int piece = piece_on(p, square), who = 11 * side + SORT[piece], loss = t->loss[square];
    int hunters = attackers(p, !side, square), defenders = attackers(p, side, square);
    int moves = t->safe_moves[square], aims = t->aims[square];
    if (hunters) {
        int hunter = cheapest(p->force[!side][square]), away = distance(square, p->king[side]);
        ADD(f, DANGER, who, {LOSS_SIZE[loss] - (loss > 4), 4}, {hunter, 5}, FLAG(defenders),
            FLAG(moves));
        if (away <= 2)
            ADD(f, BREACH, 4 * side + CLASS[piece], {hunter, 4}, {hunters - 1, 3},
                {defenders - 1, 3}, {away - 1, 2});
    }
    int drops = harriers(t, side, square);
    if (drops) {
        ADD(f, TRAP, who, GRADE(drops & 1 << PAWN, drops & 1), {moves, 3}, FLAG(defenders));
        if (!moves) summary->trapped = max(summary->trapped, WORTH[piece]);
    }
    if (CLASS[piece] >= 2 || !defenders || p->pinned[square])
        ADD(f, MOBILITY, who, {moves, 10}, FLAG(defenders), {p->pinned[square], 3});
    if (aims || t->can_promote[square])
        ADD(f, CHANCE, who, {size_of(aims), 3}, {size_of(t->forks[square]), 3}, FLAG(aims >> CHECK),
            FLAG(t->can_promote[square]), FLAG(loss));
}

INLINE void add_army(const Threats *t, int side, Summary *s, Features *f) {
    const Position *p = &t->position;
    int mobility = 0, forks = 0, checks = 0, promotions = 0, loose = 0, stuck = 0;
    FOR_PIECES(square, p, side) {
        int piece = piece_on(p, square), loss = t->loss[square];
        s->material += MATERIAL[piece];
        add_place(p, side, square, s->pressure > 1, f);
        if (piece == KING) continue;
        add_tactics(t, side, square, s, f);
        s->second_worst = max(s->second_worst, min(loss, s->worst)), s->worst = max(s->worst, loss);
        mobility += CLASS[piece] == MAJOR ? t->safe_moves[square] : 0;
        forks |= t->forks[square];
        checks += !!(t->aims[square] >> CHECK);
        promotions += t->can_promote[square];
        loose += piece > PAWN && !attackers(p, side, square);
        stuck = max(stuck, t->safe_moves[square] ? 0 : loss);
    }
    add_ratio(f, s->worst, 5);
    const int counts[] = {s->worst, s->second_worst, stuck, s->trapped, checks, promotions, loose};
    for (int i = 0; i < LENGTH(counts); i++) add_damped(f, counts[i]);
    add_ratio(f, mobility, 12);
    add_ratio(f, size_of(forks), 2);
    add_ratio(f, p->piece_count[side] - 18, 6);
    add_ratio(f, t->invasions[side], 8);
}

// The material, as it stands and as it would be once the hanging pieces are settled.
static void add_material(const Threats *t, const Summary sides[2], Features *f) {
    const Position *p = &t->position;
    int lead = sides[0].material - sides[1].material, gain = sides[1].worst;
    int worst = sides[0].worst, second = sides[0].second_worst;
    bool in_check = attackers(p, 1, p->king[0]);
    ADD(f, STANDOFF, LOSS_SIZE[gain], {LOSS_SIZE[worst], 5}, {LOSS_SIZE[second], 3}, FLAG(in_check),
        FLAG(!sides[1].fewest_leaks), FLAG(!sides[0].fewest_leaks));
    if (in_check)
        ADD(f, CHECKER, cheapest(p->force[1][p->king[0]]), {popcount((unsigned)t->flights[0]), 4},
            GRADE(p->behind_king[0], p->behind_king[0] && t->held[0]),
            {popcount((unsigned)t->held[1] & ~(1u << PAWN)), 4});
    int settled = lead + 2 * max(gain - (gain || in_check ? worst : second), -second);
    add_ratio(f, lead, 16), add_ratio(f, lead + 2 * gain, 16), add_ratio(f, settled, 16);
    add_squashed(f, lead + 2 * gain, 12), add_squashed(f, settled, 12);
    add_flag(f, in_check);
}

// The pieces ahead of it, aslant on either side, and to one side.
INLINE void add_neighbours(const Position *p, int side, int square, Features *f) {
    int own = p->cells[square];
    FOR_UNROLLED(int turn = 7; turn < 11; turn++) {
        int way = turn & 7, cell = p->cells[next(p, side, (unsigned)way, square)];
        if (cell && cell != WALL && !(piece_of(own) == PAWN && cell == own))
            ADD(f, PAIR, 11 * side + SORT[piece_of(own)],
                {11 * (side_of(cell) != side) + SORT[piece_of(cell)], 22}, {min(way, 8 - way), 3});
    }
}

static void add_board(State *state, const uint8_t *board, Features *features) {
    const Threats *t = &state->threats;
    Features local = *features, *f = &local; // A copy can stay in registers.
    find_threats(&state->threats, board);
    CLEAR(state->sides);
    FOR_UNROLLED(int side = 0; side < 2; side++) add_king(t, side, &state->sides[side], f);
    FOR_UNROLLED(int side = 0; side < 2; side++)
        add_hand(t, side, state->sides, f), add_army(t, side, &state->sides[side], f);
    add_material(t, state->sides, f);
    FOR_UNROLLED(int side = 0; side < 2; side++)
        FOR_PIECES(square, &t->position, side) add_neighbours(&t->position, side, square, f);
    *features = local;
}

static void init(void *state) { init_threats(&((State *)state)->threats); }

static void describe(void *memory, const uint8_t *board, int size, Features *f) {
    State *state = memory;
    (void)size;
    add_board(state, board, f);
    copy_bytes(state->parent_loss, state->threats.loss, sizeof(state->parent_loss));
}

static void describe_child(void *memory, const uint8_t *board, Move move, const uint8_t *child,
                           Features *f, Features *move_features) {
    State *state = memory;
    add_board(state, child, f);
    add_move(&state->threats, board, move, state->parent_loss[move.from], move_features);
}

const FeatureSet shogi_tokens_1 = {
    .name = "shogi-tokens-1",
    .game = &shogi,
    .dimensions = {TOKENS_1_END, 66, MOVE_FEATURES_END, 32},
    .most_active = 192,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe,
    .describe_child = describe_child,
};

// shogi-nnue-2 adds to those features.

// What each slider meets, and which of the other side's pieces stands behind that.
INLINE void add_x_rays(const Position *p, int side, Features *f) {
    FOR_PIECES(square, p, side) {
        int piece = piece_on(p, square);
        FOR_BITS(direction, SLIDES[piece]) {
            int met[2], at = square;
            for (int i = 0; i < 2; met[i++] = p->cells[at]) do
                    at = next(p, side, direction, at);
                while (!p->cells[at]);
            bool sees_theirs = met[1] != WALL && side_of(met[1]) != side;
            if (met[0] != WALL && (sees_theirs || side_of(met[0]) != side))
                ADD(f, X_RAY, 3 * side + (piece == LANCE ? 0 : (piece & 7) - BISHOP + 1),
                    {11 * (side_of(met[0]) != side) + SORT[piece_of(met[0])], 22},
                    {sees_theirs ? SORT[piece_of(met[1])] : 11, 12});
        }
    }
}

static void add_more(const Threats *t, Features *features) {
    Features local = *features, *f = &local;
    FOR_UNROLLED(int side = 0; side < 2; side++)
        add_x_rays(&t->position, side, f), add_mate_threats(t, side, f);
    *features = local;
}

static void describe_2(void *state, const uint8_t *board, int size, Features *f) {
    describe(state, board, size, f);
    add_more(&((State *)state)->threats, f);
}

static void describe_child_2(void *state, const uint8_t *board, Move move, const uint8_t *child,
                             Features *f, Features *move_features) {
    describe_child(state, board, move, child, f, move_features);
    add_more(&((State *)state)->threats, f);
}

const FeatureSet shogi_nnue_2 = {
    .name = "shogi-nnue-2",
    .game = &shogi,
    .dimensions = {NNUE_2_END, 77, MOVE_FEATURES_END, 32},
    .families = {FAMILIES(BOARD_FAMILIES), FAMILIES(MOVE_FAMILIES)},
    .most_active = 640,
    .state_size = sizeof(State),
    .init = init,
    .describe = describe_2,
    .describe_child = describe_child_2,
};
