// A linear layer in 16-bit integers, for processors that multiply them twice as fast as floats.
#ifndef INTEGER_LAYERS_H
#define INTEGER_LAYERS_H

#include "layers.h"

#if defined(__SSE2__) || defined(__wasm_simd128__)
#define HAS_INTEGER_LAYERS 1
#else
#define HAS_INTEGER_LAYERS 0
#endif

// With narrower blocks, a board would be under 5% quicker, which is not worth the rounding.
enum { NARROWEST_INTEGER_LAYER = 128 };

// A matrix of 16-bit integers, with a scale for each row.
typedef struct {
    int16_t *values;
    float *scales;
    int stride;
} Quantised;

// Fills the first rows of `to`, which is as wide as `from`.
void quantise(Matrix from, int rows, Quantised to);

// From the weights of one output, which are followed by room for their padding.
void set_integer_weights(Linear *layer, int output, float *weights);

// As `linear`, for a layer that has integer weights.
void integer_linear(const Linear *layer, Quantised input, int rows, Combine combine, Matrix output);

#endif
