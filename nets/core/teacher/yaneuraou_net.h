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
}

// The order of the pieces among the features. The small promoted ones count as golds.
static const uint8_t ORDER[16] = {0, 0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8, 0};
// In the order of a packed hand: the first feature of a side's own, and how far on the other's is.
static const uint8_t HAND_START[] = {1, 39, 49, 59, 69, 79, 85},
                     HAND_SIZE[] = {19, 5, 5, 5, 5, 3, 3};

INLINE void add_changes(const Evaluator *e, int view, int place, const int cells[2],
                        Changes *changes) {
    const int16_t (*rows)[CHANNELS] = e->weights->rows;
    if (place < SQUARES) {
        FOR_UNROLLED(int is_added = 0; is_added < 2; is_added++) {
            int cell = cells[is_added], plane = 2 * ORDER[piece_of(cell)] + (side_of(cell) ^ view);
            if (cell)
                add_change(changes, is_added,
                           rows[IN_HANDS + SQUARES * plane + (view ? 80 - place : place)]);
        }
        return;
    }
    const int side = (place - SQUARES) / 7, kind = (place - SQUARES) % 7;
    for (int i = min(cells[0], cells[1]); i < max(cells[0], cells[1]); i++)
        add_change(changes, cells[1] > cells[0],
                   rows[HAND_START[kind] + HAND_SIZE[kind] * (side ^ view) + i]);
}

// `bases` are each side's latest accumulators, or NULL, and are replaced by this board's.
static int evaluate(Evaluator *e, const Board *b, const Accumulator *bases[2],
                    Accumulator spares[2]) {
    _Alignas(64) uint8_t halves[2][CHANNELS], hidden[32];
    // Both sides' accumulators are always of the same board.
    const uint8_t *before = (bases[0] ? bases[0] : &e->empty)->cells;
    Changes changes[2];
    CLEAR(changes[0].counts), CLEAR(changes[1].counts);
    FOR_SQUARES(place, ((Bitboard){differences(b->cells, before, 64),
                                   differences(b->cells + 64, before + 64, CELLS - 64)}))
        FOR_UNROLLED(int view = 0; view < 2; view++)
            add_changes(e, view, place, (const int[]){before[place], b->cells[place]},
                        &changes[view]);
    for (int view = 0; view < 2; view++) {
        apply_changes(&changes[view], (bases[view] ? bases[view] : &e->empty)->sums,
                      spares[view].sums);
        bases[view] = &spares[view];
        for (int i = 0; i < CHANNELS; i++)
            halves[b->side ^ view][i] = (uint8_t)clipped_sum(spares[view].sums[i]);
    }
    copy_bytes(spares[0].cells, b->cells, CELLS);
    int32_t sums[32];
    multiply((const uint8_t *)halves, sums, SHAPE_OF(e->stack.first));
    for (int i = 0; i < 32; i++) hidden[i] = clipped(sums[i]);
    // The output is in sixteenths of YaneuraOu's units, and 90 of those make a pawn.
    return run_last_layers(hidden, &e->stack.second, &e->stack.last) * 10 / (9 * 16);
}

#endif
