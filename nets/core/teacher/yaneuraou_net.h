// Judges shogi boards with the weights of a K-P-256 net of YaneuraOu's: a feature for each piece on
// its square or in a hand, 256 channels, and two layers of 32.
#ifndef TEACHER_YANEURAOU_NET_H
#define TEACHER_YANEURAOU_NET_H

enum { CHANNELS = 256, IN_HANDS = 90, FEATURES = IN_HANDS + 10 * 2 * 81 };

#include "nnue_layers.h"
#include "shogi_board.h"

typedef struct {
    LAYER(2 * CHANNELS, 32) first;
    SecondLayer second;
    LastLayer last;
} Stack;

// A file from its feature transformer's biases on.
typedef struct {
    int16_t biases[CHANNELS], rows[FEATURES][CHANNELS];
    uint8_t stack[4 + sizeof(Stack)];
} Weights;

// One side's. It says which board it is of, so any can be brought up to date.
typedef struct {
    _Alignas(64) int16_t sums[CHANNELS];
    uint8_t cells[CELLS];
    int hands[2][8];
} Accumulator;

typedef struct {
    const Weights *weights;
    _Alignas(64) Stack stack;
    Accumulator empty;
} Evaluator;

static void init_evaluator(Evaluator *e, const Weights *weights) {
    e->weights = weights;
    read_stack(weights->stack, e->stack);
    copy_bytes(e->empty.sums, weights->biases, sizeof(weights->biases));
    e->empty.cells[OFF_BOARD] = WALL;
}

// The order of the pieces among the features. The small promoted ones count as golds.
static const uint8_t ORDER[16] = {0, 0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8, 0};
// By kind: the first feature of a side's own hand, and how far on the other side's begins.
static const uint8_t HAND_START[8] = {0, 1, 39, 49, 59, 79, 85, 69},
                     HAND_SIZE[8] = {0, 19, 5, 5, 5, 3, 3, 5};

INLINE const Accumulator *updated(const Evaluator *e, const Board *b, int view,
                                  const Accumulator *base, Accumulator *spare) {
    const int16_t (*rows)[CHANNELS] = e->weights->rows;
    Changes changes;
    changes.counts[0] = changes.counts[1] = 0;
    FOR_UNROLLED(int first = 0; first < SQUARES; first += 48)
        for (uint64_t rest = differences(b->cells + first, base->cells + first, 48); rest;
             rest &= rest - 1)
            FOR_UNROLLED(int is_added = 0; is_added < 2; is_added++) {
                int square = first + __builtin_ctzll(rest),
                    cell = (is_added ? b->cells : base->cells)[square];
                int plane = 2 * ORDER[piece_of(cell)] + (side_of(cell) ^ view);
                if (cell)
                    add_change(&changes, is_added,
                               rows[IN_HANDS + SQUARES * plane + (view ? 80 - square : square)]);
            }
    for (int side = 0; side < 2; side++)
        FOR_UNROLLED(int kind = PAWN; kind < KING; kind++) {
            int now = b->hands[side][kind], before = base->hands[side][kind];
            for (int i = min(now, before); i < max(now, before); i++)
                add_change(&changes, now > before,
                           rows[HAND_START[kind] + HAND_SIZE[kind] * (side ^ view) + i]);
        }
    apply_changes(&changes, base->sums, spare->sums);
    copy_bytes(spare->cells, b->cells, CELLS), copy_bytes(spare->hands, b->hands, sizeof(b->hands));
    return spare;
}

// `bases` are each side's latest accumulators, or NULL, and are replaced by this board's.
static int evaluate(Evaluator *e, const Board *b, const Accumulator *bases[2],
                    Accumulator spares[2]) {
    _Alignas(64) uint8_t halves[2][CHANNELS], hidden[32];
    for (int half = 0; half < 2; half++) {
        int view = b->side ^ half;
        bases[view] = updated(e, b, view, bases[view] ? bases[view] : &e->empty, &spares[view]);
        for (int i = 0; i < CHANNELS; i++)
            halves[half][i] = (uint8_t)clipped_sum(spares[view].sums[i]);
    }
    int32_t sums[32];
    multiply((const uint8_t *)halves, sums, SHAPE_OF(e->stack.first));
    for (int i = 0; i < 32; i++) hidden[i] = clipped(sums[i]);
    // The output is in sixteenths of YaneuraOu's units, and 90 of those make a pawn.
    return run_last_layers(hidden, &e->stack.second, &e->stack.last) * 10 / (9 * 16);
}

#endif
