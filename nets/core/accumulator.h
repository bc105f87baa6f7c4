// The feature transformer: each row's accumulator is the sum of its features' weights.
#ifndef ACCUMULATOR_H
#define ACCUMULATOR_H

#include "oneply.h"

// In play the weights are 16-bit integers, which halves the memory that a move reads. Their sums
// are exact, so a board's answer does not depend on its siblings.
typedef struct {
    int16_t *weights;
    int rows, channels, stride;
    float scale;
} Table;

void accumulate(const Table *table, const SparseRows *sparse, int rows, float *sums,
                float *scratch);

#endif
