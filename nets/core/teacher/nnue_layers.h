// The integer arithmetic of other engines' NNUEs. The file that includes this gives CHANNELS.
#ifndef TEACHER_NNUE_LAYERS_H
#define TEACHER_NNUE_LAYERS_H

#include "../vectors.h"

// Unsigned, because the sums of an absurd net may wrap around.
typedef uint16_t Shorts __attribute__((vector_size(4 * LANES), aligned(2), may_alias));
enum {
    SHORTS = 2 * LANES,
    TILE = CHANNELS < 16 * SHORTS ? CHANNELS / SHORTS : 16,
    MOST_CHANGES = 64
};

// The rows of the feature transformer that turn one board's accumulator into another's.
typedef struct {
    const int16_t *rows[2][MOST_CHANGES]; // To subtract, and to add.
    int counts[2];
} Changes;

INLINE void add_change(Changes *changes, bool is_added, const int16_t *row) {
    changes->rows[is_added][changes->counts[is_added]++] = row;
}

INLINE void apply_changes(const Changes *changes, const int16_t *from, int16_t *to) {
    for (int at = 0; at < CHANNELS; at += TILE * SHORTS) {
        Shorts tile[TILE];
        FOR_UNROLLED(int v = 0; v < TILE; v++) tile[v] = ((const Shorts *)(from + at))[v];
        FOR_UNROLLED(int is_added = 0; is_added < 2; is_added++)
            for (int i = 0; i < changes->counts[is_added]; i++) {
                const Shorts *row = (const Shorts *)(changes->rows[is_added][i] + at);
                FOR_UNROLLED(int v = 0; v < TILE; v++)
                    tile[v] = is_added ? tile[v] + row[v] : tile[v] - row[v];
            }
        FOR_UNROLLED(int v = 0; v < TILE; v++) ((Shorts *)(to + at))[v] = tile[v];
    }
}

// A layer keeps each output's weights for four inputs together, and those for all outputs in a row.
#define LAYER(inputs, outputs)                                                                     \
    struct {                                                                                       \
        int32_t biases[outputs];                                                                   \
        int8_t weights[(inputs) / 4][outputs][4];                                                  \
    }
#define SHAPE_OF(layer)                                                                            \
    (layer).biases, **(layer).weights, 4 * LENGTH((layer).weights), LENGTH((layer).biases)

typedef LAYER(32, 32) SecondLayer;
typedef LAYER(32, 1) LastLayer;

// A file has the biases, and then each output's weights. Gives what follows them.
static const uint8_t *read_layer(const uint8_t *file, int32_t *biases, int8_t *weights, int inputs,
                                 int outputs) {
    for (int output = 0; output < outputs; output++, file += 4) {
        copy_bytes(&biases[output], file, 4);
        biases[output] = clamp(biases[output], -(1 << 24), 1 << 24);
    }
    for (int output = 0; output < outputs; output++)
        for (int input = 0; input < inputs; input += 4, file += 4)
            copy_bytes(weights + input * outputs + 4 * output, file, 4);
    return file;
}

INLINE void multiply(const uint8_t *input, int32_t *sums, const int32_t *biases,
                     const int8_t *weights, int inputs, int outputs) {
#ifdef __AVX2__
    // No compiler finds the instruction that multiplies bytes. Most inputs are 0, and are skipped.
    typedef char Bytes __attribute__((vector_size(32), aligned(1), may_alias));
    typedef short Pairs __attribute__((vector_size(32)));
    typedef int Fours __attribute__((vector_size(32), aligned(1), may_alias));
    typedef float Signs __attribute__((vector_size(32)));
    typedef int Four __attribute__((aligned(1), may_alias));
    if (outputs % 8 == 0) {
        Fours tile[4];
        FOR_UNROLLED(int v = 0; v < outputs / 8; v++) tile[v] = ((const Fours *)biases)[v];
        for (int at = 0; at < inputs; at += 256, input += 256, weights += 256 * outputs) {
            uint64_t active = 0;
            FOR_UNROLLED(int v = 0; v < min(8, inputs / 32); v++)
                active |=
                    (uint64_t)__builtin_ia32_movmskps256((Signs)(((const Fours *)input)[v] > 0))
                    << 8 * v;
            for (; active; active &= active - 1) {
                int four = __builtin_ctzll(active);
                Bytes x = (Bytes)((Fours){0} + ((const Four *)input)[four]);
                const Bytes *row = (const Bytes *)(weights + 4 * four * outputs);
                FOR_UNROLLED(int v = 0; v < outputs / 8; v++)
                    tile[v] += __builtin_ia32_pmaddwd256(__builtin_ia32_pmaddubsw256(x, row[v]),
                                                         (Pairs){0} + 1);
            }
        }
        FOR_UNROLLED(int v = 0; v < outputs / 8; v++) ((Fours *)sums)[v] = tile[v];
        return;
    }
#endif
    for (int output = 0; output < outputs; output++) sums[output] = biases[output];
    for (int at = 0; at < inputs; at += 4, input += 4, weights += 4 * outputs)
        if (outputs == 1 || input[0] | input[1] | input[2] | input[3])
            for (int output = 0; output < outputs; output++)
                FOR_UNROLLED(int i = 0; i < 4; i++)
                    sums[output] += input[i] * weights[4 * output + i];
}

INLINE uint8_t clipped(int32_t sum) { return (uint8_t)clamp(sum >> 6, 0, 127); }

INLINE uint16_t clipped_sum(int16_t sum) { return (uint16_t)(sum < 0 ? 0 : sum > 127 ? 127 : sum); }

// A stack has the layers `first`, `second` and `last`. In a file a hash comes before it.
#define read_stack(file, stack)                                                                    \
    read_layer(                                                                                    \
        read_layer(read_layer((file) + 4, SHAPE_OF((stack).first)), SHAPE_OF((stack).second)),     \
        SHAPE_OF((stack).last))

// The last two layers of a stack, from the 32 inputs of the second.
INLINE int run_last_layers(uint8_t *hidden, const SecondLayer *second, const LastLayer *last) {
    int32_t sums[32];
    multiply(hidden, sums, SHAPE_OF(*second));
    for (int i = 0; i < 32; i++) hidden[i] = clipped(sums[i]);
    multiply(hidden, sums, SHAPE_OF(*last));
    return sums[0];
}

// A bit for each of up to 64 cells that differs.
INLINE uint64_t differences(const uint8_t *one, const uint8_t *other, int count) {
    uint64_t bits = 0;
    FOR_UNROLLED(int at = 0; at < count; at += 8) {
        uint64_t a, b;
        copy_bytes(&a, one + at, 8), copy_bytes(&b, other + at, 8);
        // Cells are below 128, so the sum carries into a cell's top bit and no further.
        uint64_t tops = ((a ^ b) + 0x7F7F7F7F7F7F7F7F) & 0x8080808080808080;
        bits |= tops * 0x0002040810204081 >> 56 << at;
    }
    return bits;
}

#endif
