#include "accumulator.h"

#include "vectors.h"

typedef int16_t Shorts __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

typedef struct {
    const void *weights;
    bool is_float;
    int channels;
} Weights;

INLINE Vector load(Weights table, size_t at) {
    if (table.is_float) return *(const Vector *)((const float *)table.weights + at);
    Shorts shorts = *(const Shorts *)((const int16_t *)table.weights + at);
    return __builtin_convertvector(__builtin_convertvector(shorts, Integers), Vector);
}

// By an engine's next move, other programs have pushed its table out of the cache.
enum { ENTRIES_AHEAD = 12, CACHE_LINE = 64 };

INLINE void prefetch_row(Weights table, const SparseRows *sparse, int entry) {
    if (entry >= sparse->offsets[sparse->bags]) return;
    const size_t size = sizeof(int16_t) * (size_t)table.channels;
    const char *row = (const char *)table.weights + (size_t)sparse->indices[entry] * size;
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch(row + at);
}

// Takes the channels from `at` in tiles of so many vectors, which stay in registers.
INLINE int sum_tiles(Weights table, const SparseRows *sparse, int bag, const float *start,
                     float *sum, int at, int vectors) {
    for (; at + vectors * LANES <= table.channels; at += vectors * LANES) {
        Vector tile[12];
        FOR_UNROLLED(int v = 0; v < vectors; v++)
            tile[v] = start ? *(const Vector *)(start + at + v * LANES) : (Vector){0};
        for (int entry = sparse->offsets[bag]; entry < sparse->offsets[bag + 1]; entry++) {
            size_t row = (size_t)sparse->indices[entry] * (size_t)table.channels + (size_t)at;
            if (!at && !table.is_float) prefetch_row(table, sparse, entry + ENTRIES_AHEAD);
            FOR_UNROLLED(int v = 0; v < vectors; v++)
                tile[v] += sparse->counts[entry] * load(table, row + (size_t)(v * LANES));
        }
        FOR_UNROLLED(int v = 0; v < vectors; v++) *(Vector *)(sum + at + v * LANES) = tile[v];
    }
    return at;
}

INLINE void sum_bag(Weights table, const SparseRows *sparse, int bag, const float *start,
                    float *sum) {
    int at = sum_tiles(table, sparse, bag, start, sum, 0, 12);
    at = sum_tiles(table, sparse, bag, start, sum, at, 6);
    at = sum_tiles(table, sparse, bag, start, sum, at, 4);
    at = sum_tiles(table, sparse, bag, start, sum, at, 2);
    at = sum_tiles(table, sparse, bag, start, sum, at, 1);
    // Only a table that is being trained has no padding.
    for (; table.is_float && at < table.channels; at++) {
        const float *column = (const float *)table.weights + at;
        sum[at] = start ? start[at] : 0;
        for (int entry = sparse->offsets[bag]; entry < sparse->offsets[bag + 1]; entry++)
            sum[at] += sparse->counts[entry] * column[sparse->indices[entry] * table.channels];
    }
}

INLINE void sum_rows(Weights table, const SparseRows *sparse, int rows, float *sums,
                     float *shared) {
    for (int row = 0; row < rows; row++, sums += table.channels) {
        if (!row || sparse->rows[row][1] != sparse->rows[row - 1][1])
            sum_bag(table, sparse, sparse->rows[row][1], NULL, shared);
        sum_bag(table, sparse, sparse->rows[row][0], shared, sums);
    }
}

void accumulate(const Table *table, const SparseRows *sparse, int rows, float *sums,
                float *scratch) {
    sum_rows((Weights){table->weights, false, table->stride}, sparse, rows, sums, scratch);
    const float scale = table->scale;
    for (int i = 0, count = rows * table->stride; i < count; i++) sums[i] *= scale;
}

void oneply_accumulate(const SparseRows *sparse, int rows, const float *table, int channels,
                       float *sums, float *scratch) {
    sum_rows((Weights){table, true, channels}, sparse, rows, sums, scratch);
}

INLINE void add_scaled(float *restrict sum, const float *restrict row, float times, int channels) {
    for (int i = 0; i < channels; i++) sum[i] += times * row[i];
}

static void spread(const SparseRows *sparse, int bag, float *table, int channels,
                   const float *gradient) {
    for (int entry = sparse->offsets[bag]; entry < sparse->offsets[bag + 1]; entry++) {
        float *weights = table + (size_t)sparse->indices[entry] * (size_t)channels;
        add_scaled(weights, gradient, sparse->counts[entry], channels);
    }
}

void oneply_accumulate_backward(const SparseRows *sparse, int rows, float *table, int channels,
                                const float *gradients, float *shared) {
    for (int row = 0; row < rows; row++, gradients += channels) {
        int bag = sparse->rows[row][1];
        if (!row || bag != sparse->rows[row - 1][1])
            clear_bytes(shared, sizeof(float) * (size_t)channels);
        spread(sparse, sparse->rows[row][0], table, channels, gradients);
        add_scaled(shared, gradients, 1, channels);
        if (row + 1 == rows || bag != sparse->rows[row + 1][1])
            spread(sparse, bag, table, channels, shared);
    }
}
