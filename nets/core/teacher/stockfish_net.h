// Judges chess boards with the weights of Stockfish 15's net: HalfKAv2 features, mirrored, 1,024
// channels, and a small stack of layers for each number of pieces.
#ifndef TEACHER_STOCKFISH_NET_H
#define TEACHER_STOCKFISH_NET_H

enum { CHANNELS = 1024, FEATURES = 32 * 11 * 64, STACKS = 8 };

#include "chess_moves.h"
#include "nnue_layers.h"

typedef struct {
    LAYER(CHANNELS, 16) first;
    SecondLayer second;
    LastLayer last;
} Stack;

// A file from its feature transformer's biases on.
typedef struct {
    int16_t biases[CHANNELS], rows[FEATURES][CHANNELS];
    uint32_t material[FEATURES][STACKS];
    uint8_t stacks[STACKS][4 + sizeof(Stack)];
} Weights;

// One side's. It says which board it is of, so any with the same king can be brought up to date.
typedef struct {
    _Alignas(64) int16_t sums[CHANNELS];
    uint32_t material[STACKS];
    uint8_t cells[64];
    int king;
} Accumulator;

typedef struct {
    const Weights *weights;
    _Alignas(64) Stack stacks[STACKS];
    // A king's move changes every feature. These are the latest two for each of its squares.
    Accumulator by_king[64][2];
} Evaluator;

static void init_evaluator(Evaluator *e, const Weights *weights) {
    e->weights = weights;
    for (int i = 0; i < STACKS; i++) read_stack(weights->stacks[i], e->stacks[i]);
    for (int i = 0; i < 2 * 64; i++) {
        copy_bytes(e->by_king[i / 2][i % 2].sums, weights->biases, sizeof(weights->biases));
        e->by_king[i / 2][i % 2].king = i / 2;
    }
}

INLINE int feature_of(int king, int cell, int square) {
    int mirror = king & 4 ? 0 : 7, bucket = 4 * (7 - rank_of(king)) + 7 - file_of(king ^ mirror);
    return 64 * (11 * bucket + min(10, 2 * kind_of(cell) + (cell >= THEIRS))) + (square ^ mirror);
}

// The view's accumulator, made from `base` if that can serve, and then in `spare`.
INLINE Accumulator *updated(Evaluator *e, const Board *b, int view, const Accumulator *base,
                            Accumulator *spare) {
    const uint8_t *cells = b->cells[view];
    const int king = king_of(b, view) ^ 56 * view;
    if (!base || base->king != king) {
        Accumulator *two = e->by_king[king];
        base = spare = two + (popcount(differences(cells, two[1].cells, 64)) <
                              popcount(differences(cells, two[0].cells, 64)));
    }
    Changes changes;
    uint32_t material[STACKS];
    changes.counts[0] = changes.counts[1] = 0;
    copy_bytes(material, base->material, sizeof(material));
    FOR_SQUARES(square, differences(cells, base->cells, 64))
        FOR_UNROLLED(int is_added = 0; is_added < 2; is_added++) {
            int cell = (is_added ? cells : base->cells)[square];
            if (!cell) continue;
            int feature = feature_of(king, cell, square);
            add_change(&changes, is_added, e->weights->rows[feature]);
            for (int i = 0; i < STACKS; i++)
                material[i] +=
                    is_added ? e->weights->material[feature][i] : -e->weights->material[feature][i];
        }
    apply_changes(&changes, base->sums, spare->sums);
    copy_bytes(spare->material, material, sizeof(material));
    copy_bytes(spare->cells, cells, 64);
    spare->king = king;
    return spare;
}

// The output is in sixteenths of Stockfish's units, and about three of those make its centipawn.
enum { A_CENTIPAWN = 48 };

// `bases` are each side's latest accumulators, or NULL, and are replaced by this board's.
static int evaluate(Evaluator *e, const Board *b, const Accumulator *bases[2],
                    Accumulator spares[2]) {
    const int number = min(STACKS - 1, (popcount(occupied_of(b)) - 1) / 4);
    const Stack *stack = &e->stacks[number];
    _Alignas(64) uint8_t products[2][CHANNELS / 2], hidden[32] = {0};
    uint32_t material = 0;
    for (int half = 0; half < 2; half++) {
        int view = b->side ^ half;
        const Accumulator *a = bases[view] = updated(e, b, view, bases[view], &spares[view]);
        for (int i = 0; i < CHANNELS / 2; i++)
            products[half][i] = (uint8_t)((uint16_t)(clipped_sum(a->sums[i]) *
                                                     clipped_sum(a->sums[CHANNELS / 2 + i])) >>
                                          7);
        material += half ? -a->material[number] : a->material[number];
    }
    int32_t first[16];
    multiply((const uint8_t *)products, first, SHAPE_OF(stack->first));
    for (int i = 0; i < 15; i++) {
        int size = min(magnitude(first[i]), 1 << 14);
        hidden[i] = (uint8_t)min(127, size * size >> 19), hidden[15 + i] = clipped(first[i]);
    }
    int last = run_last_layers(hidden, &stack->second, &stack->last);
    // The first layer's last output skips the others.
    int skipping = (int)((int64_t)first[15] * 600 * 16 / (127 * 64));
    return ((int32_t)material / 2 + last + skipping) / A_CENTIPAWN;
}

#endif
