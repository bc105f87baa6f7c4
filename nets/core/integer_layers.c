#include "integer_layers.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

typedef int32_t Pair __attribute__((may_alias));
typedef int16_t Pairs __attribute__((vector_size(4 * LANES), may_alias));

// A dot product is at most the product of two Euclidean norms, so with these it fits in 32 bits.
enum { WEIGHTS_NORM = 32000, INPUTS_NORM = 66000, LARGEST_VALUE = 32000 };

INLINE float scale_of(const float *values, int width, float norm) {
    Vector squares = {0};
    for (const Vector *v = (const Vector *)values; v < (const Vector *)(values + width); v++)
        squares += *v * *v;
    float total = 1e-30f;
    FOR_UNROLLED(int i = 0; i < LANES; i++) total += squares[i];
    // In this order, `larger` keeps what is not a number.
    return larger(peak_of(values, width) / LARGEST_VALUE, __builtin_sqrtf(total) / norm);
}

// Unlike a cast, this is defined for what is not finite. The scale carries that to the output.
INLINE int16_t rounded(float x) {
    int32_t bits;
    x += 0x1.8p23f;
    copy_bytes(&bits, &x, 4);
    return (int16_t)bits;
}

void quantise(Matrix from, int rows, Quantised to) {
    for (int row = 0; row < rows; row++) {
        const float *restrict values = row_of(from, row);
        int16_t *restrict integers = to.values + row * to.stride;
        const float factor = 1 / (to.scales[row] = scale_of(values, to.stride, INPUTS_NORM));
        for (int i = 0; i < to.stride; i++) integers[i] = rounded(values[i] * factor);
    }
}

void set_integer_weights(Linear *layer, int output, float *weights) {
    const int width = padded(layer->inputs);
    for (int i = layer->inputs; i < width; i++) weights[i] = 0;
    const float factor = 1 / (layer->scales[output] = scale_of(weights, width, WEIGHTS_NORM));
    int16_t *pair = layer->integers + output / PADDING * PADDING * width + output % PADDING * 2;
    for (int i = 0; i < width; i += 2, pair += 2 * PADDING)
        pair[0] = rounded(weights[i] * factor), pair[1] = rounded(weights[i + 1] * factor);
}

#if HAS_INTEGER_LAYERS
INLINE Integers dot_pairs(Pairs a, Pairs b) {
#if LANES == 16
    return (Integers)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif LANES == 8
    return (Integers)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (Integers)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
#endif
}

// ROWS rows from `row`, and PADDING outputs from `at`.
INLINE void tile(const Linear *layer, Quantised input, int row, int at, Combine combine, Matrix y) {
    const ptrdiff_t pairs = input.stride / 2;
    const Pair *x = (const Pair *)input.values + row * pairs, *end = x + pairs;
    const Pairs *w = (const Pairs *)(layer->integers + at * input.stride);
    const Vector *scales = (const Vector *)(layer->scales + at);
    const Vector *biases = (const Vector *)(layer->biases + at);
    Integers sums[ROWS][VECTORS] = {0};
    for (; x < end; x++, w += VECTORS)
        FOR_UNROLLED(int r = 0; r < ROWS; r++)
            FOR_UNROLLED(int v = 0; v < VECTORS; v++)
                sums[r][v] += dot_pairs((Pairs)((Integers){0} + x[r * pairs]), w[v]);
    FOR_UNROLLED(int r = 0; r < ROWS; r++)
        FOR_UNROLLED(int v = 0; v < VECTORS; v++) {
            Vector sum = __builtin_convertvector(sums[r][v], Vector) * input.scales[row + r];
            put((Vector *)(row_of(y, row + r) + at) + v, sum * scales[v] + biases[v], combine);
        }
}

void integer_linear(const Linear *layer, Quantised input, int rows, Combine combine,
                    Matrix output) {
    for (int at = 0; at < layer->outputs; at += PADDING)
        for (int row = 0; row < rows; row += ROWS) tile(layer, input, row, at, combine, output);
}
#endif
