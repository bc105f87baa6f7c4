// A linear layer, applied to many boards as one matrix product.
#ifndef LAYERS_H
#define LAYERS_H

#include "oneply.h"
#include "vectors.h"

// The weights are in panels of PADDING outputs, each with a row for every input.
typedef struct {
    float *weights, *biases;
    int inputs, outputs;
    // Some layers also have them as integers, with a row for every pair of inputs and a scale for
    // every output.
    int16_t *integers;
    float *scales;
} Linear;

// There is always room for a multiple of TILE_ROWS rows, so the kernel needs no remainder loop.
typedef struct {
    float *values;
    int stride;
} Matrix;

// A tile of twelve vectors of sums fits in the registers of every instruction set.
enum { TILE_ROWS = 12, VECTORS = PADDING / LANES, ROWS = TILE_ROWS / VECTORS };

INLINE float *row_of(Matrix matrix, int row) { return matrix.values + row * matrix.stride; }

INLINE float *weight_of(const Linear *layer, int output, int input) {
    return layer->weights + (output / PADDING * layer->inputs + input) * PADDING + output % PADDING;
}

// What becomes of the layer's output, and of the value that is already in its place.
typedef enum { STORE, ADD_TO, RELU, ADD_THEN_RELU } Combine;

INLINE void put(Vector *place, Vector sum, Combine combine) {
    if (combine == ADD_TO || combine == ADD_THEN_RELU) sum += *place;
    *place = sum;
    if (combine == RELU || combine == ADD_THEN_RELU) *place = (Vector)((Integers)sum & ~(sum < 0));
}

void linear(const Linear *layer, Matrix input, int rows, Combine combine, Matrix output);

// From the gradient of the output, adds to those of the weights and the biases. If `to_input` has
// values, it combines the input's gradient with them.
void linear_backward(const Linear *layer, const LayerGradient *parameters, Matrix input, int rows,
                     Matrix gradient, Combine combine, Matrix to_input);

#endif
