#include "layers.h"

static const float ZEROS[PADDING];

// ROWS rows and PADDING columns of y = start + x w. A step along a row of x is `x_step`.
INLINE void tile(const float *start, Matrix x, ptrdiff_t x_step, Matrix w, int length,
                 Combine combine, Matrix y) {
    Vector sums[ROWS][VECTORS];
    FOR_UNROLLED(int r = 0; r < ROWS; r++)
        FOR_UNROLLED(int v = 0; v < VECTORS; v++) sums[r][v] = ((const Vector *)start)[v];
    for (int i = 0; i < length; i++, w.values += w.stride, x.values += x_step)
        FOR_UNROLLED(int r = 0; r < ROWS; r++)
            FOR_UNROLLED(int v = 0; v < VECTORS; v++)
                sums[r][v] += x.values[(ptrdiff_t)r * x.stride] * ((const Vector *)w.values)[v];
    FOR_UNROLLED(int r = 0; r < ROWS; r++)
        FOR_UNROLLED(int v = 0; v < VECTORS; v++)
            put((Vector *)row_of(y, r) + v, sums[r][v], combine);
}

INLINE Matrix corner(Matrix matrix, int row, int column) {
    return (Matrix){row_of(matrix, row) + column, matrix.stride};
}

void linear(const Linear *layer, Matrix input, int rows, Combine combine, Matrix output) {
    for (int at = 0; at < layer->outputs; at += PADDING)
        for (int row = 0; row < rows; row += ROWS)
            tile(layer->biases + at, corner(input, row, 0), 1,
                 (Matrix){weight_of(layer, at, 0), PADDING}, layer->inputs, combine,
                 corner(output, row, at));
}

void linear_backward(const Linear *layer, const LayerGradient *parameters, Matrix input, int rows,
                     Matrix gradient, Combine combine, Matrix to_input) {
    Matrix weights = {parameters->weights, padded(layer->inputs)};
    Matrix to_weights = {parameters->to_weights, padded(layer->inputs)};
    for (int at = 0; at < layer->inputs; at += PADDING) {
        for (int output = 0; output < layer->outputs; output += ROWS)
            tile(ZEROS, (Matrix){gradient.values + output, 1}, gradient.stride,
                 corner(input, 0, at), rows, ADD_TO, corner(to_weights, output, at));
        for (int row = 0; to_input.values && row < rows; row += ROWS)
            tile(ZEROS, corner(gradient, row, 0), 1, corner(weights, 0, at), layer->outputs,
                 combine, corner(to_input, row, at));
    }
    float *restrict to_biases = parameters->to_biases;
    for (int row = 0; row < rows; row++)
        for (int i = 0, count = layer->outputs; i < count; i++)
            to_biases[i] += row_of(gradient, row)[i];
}
