// The trunk, from the accumulators to the last hidden layer, and its gradient for training.
#include "network.h"

// Training keeps each block's activations apart. In play `step` is 0, and they share one place.
INLINE Matrix of_block(Matrix first, const Activations *a, int block) {
    return (Matrix){first.values + block * a->step, first.stride};
}

INLINE void run_block_layer(const Linear *layer, const Activations *a, Matrix hidden, int rows,
                            Combine combine, Matrix output) {
    if (HAS_INTEGER_LAYERS && a->integers.values)
        integer_linear(layer, a->integers, rows, combine, output);
    else
        linear(layer, hidden, rows, combine, output);
}

void run_trunk(const Net *net, const Activations *a, Matrix dense, int rows) {
    const Linear *layers = net->layers;
    if (net->is_gated) {
        for (int row = 0, half = layers[NARROW].inputs; row < rows; row++) {
            const float *signal = row_of(a->accumulators, row), *gate = signal + half;
            float *restrict product = row_of(a->products, row);
            for (int i = 0; i < half; i++) product[i] = larger(signal[i], 0) * gate[i];
        }
        linear(&layers[STEM], dense, rows, STORE, a->hidden);
        linear(&layers[NARROW], a->products, rows, ADD_THEN_RELU, a->hidden);
    } else {
        linear(&layers[STEM], dense, rows, ADD_THEN_RELU, a->accumulators);
        linear(&layers[NARROW], a->accumulators, rows, RELU, a->hidden);
    }
    for (int block = 0, count = rows * a->hidden.stride; block < net->blocks; block++) {
        Matrix hidden = of_block(a->hidden, a, block), signal = of_block(a->signal, a, block);
        Matrix gate = of_block(a->gate, a, block);
        const Linear *pair = &layers[FIRST_BLOCK + 2 * block];
        if (a->integers.values) quantise(hidden, rows, a->integers);
        run_block_layer(pair, a, hidden, rows, RELU, signal);
        if (net->is_gated) run_block_layer(pair + 1, a, hidden, rows, STORE, gate);
        float *next = hidden.values + a->step;
        for (int i = 0; i < count; i += LANES) {
            Vector update = *(Vector *)(signal.values + i);
            if (net->is_gated) update *= *(Vector *)(gate.values + i);
            *(Vector *)(next + i) = *(Vector *)(hidden.values + i) + update;
        }
    }
}

// The floats that one chunk of MOST_ROWS rows saves for the backward pass.
static size_t chunk_size(const Net *net) {
    const Activations *a = &net->activations;
    int row =
        a->accumulators.stride + a->products.stride + (3 * net->blocks + 1) * a->hidden.stride;
    return (size_t)MOST_ROWS * (size_t)row;
}

static Activations saved_chunk(const Net *net, float *saved, int first_row) {
    Activations a = net->activations;
    Matrix *parts[] = {&a.accumulators, &a.products, &a.hidden, &a.signal, &a.gate};
    saved += (size_t)(first_row / MOST_ROWS) * chunk_size(net);
    for (int i = 0; i < LENGTH(parts); saved += MOST_ROWS * parts[i++]->stride)
        parts[i]->values = saved;
    a.step = 3 * MOST_ROWS * a.hidden.stride, a.integers.values = NULL;
    return a;
}

static void copy_rows(Matrix from, int rows, int width, Matrix to) {
    for (int row = 0; row < rows; row++) copy_floats(row_of(to, row), row_of(from, row), width);
}

static Matrix rows_from(const float *values, int first_row, int width) {
    return (Matrix){(float *)values + (size_t)first_row * (size_t)width, width};
}

// In a matrix with padding, which the kernels may read.
static Matrix padded_dense(Net *net, const float *dense, int first_row, int rows) {
    Matrix copy = {net->extractor->dense[0], MOST_DENSE};
    int width = net->layers[STEM].inputs;
    copy_rows(rows_from(dense, first_row, width), rows, width, copy);
    return copy;
}

size_t oneply_saved_size(const Net *net, int rows) {
    if (!net->is_gated || net->table.channels % PADDING) return 0;
    return (size_t)(rows / MOST_ROWS + 3) * chunk_size(net);
}

void oneply_trunk(Net *net, const SparseRows *sparse, const float *dense, int count,
                  const float *table, float *saved, float *hidden) {
    SparseRows chunk = *sparse;
    for (int first = 0, width = net->layers[NARROW].outputs; first < count; first += MOST_ROWS) {
        int rows = min(MOST_ROWS, count - first);
        Activations a = saved_chunk(net, saved, first);
        chunk.rows = sparse->rows + first;
        oneply_accumulate(&chunk, rows, table, net->table.channels, a.accumulators.values,
                          net->scratch);
        run_trunk(net, &a, padded_dense(net, dense, first, rows), rows);
        copy_rows(of_block(a.hidden, &a, net->blocks), rows, width,
                  rows_from(hidden, first, width));
    }
}

// `to` holds the gradients of the activations, and starts with that of the last hidden layer.
static void run_backward(const Net *net, const LayerGradient *gradients, const Activations *a,
                         Matrix dense, int rows, const Activations *to) {
    const Linear *layers = net->layers;
    const int count = rows * a->hidden.stride;
    const float *to_hidden = to->hidden.values;
    for (int block = net->blocks - 1; block >= 0; block--) {
        const float *signal = of_block(a->signal, a, block).values;
        const float *gate = of_block(a->gate, a, block).values;
        float *restrict to_signal = to->signal.values, *restrict to_gate = to->gate.values;
        for (int i = 0; i < count; i++) {
            to_signal[i] = (float)(signal[i] > 0) * to_hidden[i] * gate[i];
            to_gate[i] = to_hidden[i] * signal[i];
        }
        for (int is_gate = 0, at = FIRST_BLOCK + 2 * block; is_gate < 2; is_gate++, at++)
            linear_backward(&layers[at], &gradients[at], of_block(a->hidden, a, block), rows,
                            is_gate ? to->gate : to->signal, ADD_TO, to->hidden);
    }
    for (int i = 0; i < count; i++) to->hidden.values[i] *= (float)(a->hidden.values[i] > 0);
    linear_backward(&layers[STEM], &gradients[STEM], dense, rows, to->hidden, STORE, (Matrix){0});
    linear_backward(&layers[NARROW], &gradients[NARROW], a->products, rows, to->hidden, STORE,
                    to->products);
    for (int row = 0, half = layers[NARROW].inputs; row < rows; row++) {
        const float *sums = row_of(a->accumulators, row), *to_product = row_of(to->products, row);
        float *restrict to_sums = row_of(to->accumulators, row);
        for (int i = 0; i < half; i++)
            to_sums[i] = (float)(sums[i] > 0) * to_product[i] * sums[half + i];
        for (int i = 0; i < half; i++) to_sums[half + i] = to_product[i] * larger(sums[i], 0);
    }
}

INLINE void copy_row(Matrix from, int row, Matrix to, int to_row) {
    copy_floats(row_of(to, to_row), row_of(from, row), from.stride);
}

// All that the backward pass reads of one row.
static void copy_saved(const Net *net, const Activations *from, int row, const Activations *to,
                       int to_row) {
    copy_row(from->accumulators, row, to->accumulators, to_row);
    copy_row(from->products, row, to->products, to_row);
    // A block's signal and gate follow its hidden layer.
    for (int part = 0; part < max(1, 3 * net->blocks); part++)
        copy_row(from->hidden, part * MOST_ROWS + row, to->hidden, part * MOST_ROWS + to_row);
}

void oneply_trunk_backward(Net *net, const SparseRows *sparse, const float *dense, int count,
                           float *to_table, float *saved, const int32_t *chosen, int chosen_count,
                           const float *to_hidden, const LayerGradient *gradients) {
    const Activations *to = &net->activations, a = saved_chunk(net, saved, count + MOST_ROWS);
    const int width = net->layers[NARROW].outputs, inputs = net->layers[STEM].inputs;
    SparseRows chunk = *sparse;
    chunk.rows = net->sparse.rows;
    for (int first = 0; first < chosen_count; first += MOST_ROWS) {
        int rows = min(MOST_ROWS, chosen_count - first);
        for (int i = 0; i < rows; i++) {
            int row = clamp(chosen[first + i], 0, count - 1);
            Activations from = saved_chunk(net, saved, row);
            copy_saved(net, &from, row % MOST_ROWS, &a, i);
            copy_floats(net->extractor->dense[i], rows_from(dense, row, inputs).values, inputs);
            copy_bytes(chunk.rows[i], sparse->rows[row], sizeof(*chunk.rows));
        }
        copy_rows(rows_from(to_hidden, first, width), rows, width, to->hidden);
        run_backward(net, gradients, &a, (Matrix){net->extractor->dense[0], MOST_DENSE}, rows, to);
        oneply_accumulate_backward(&chunk, rows, to_table, net->table.channels,
                                   to->accumulators.values, net->scratch);
    }
}
