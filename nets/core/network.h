// The architecture. nets/training/models/nnue.py is the same net in torch.
#ifndef NETWORK_H
#define NETWORK_H

#include "accumulator.h"
#include "extractor.h"
#include "integer_layers.h"

enum { MOST_BLOCKS = 40, MOST_CHANNELS = 512, MOST_WIDTH = 1024 };

// In the order of their tensors, which follow those of the two tables.
enum {
    STEM,         // From the dense features.
    NARROW,       // From the accumulator.
    VALUE,        // To the lead and the draw's logit,
    DIRECT_VALUE, // which the dense features also reach directly.
    MOVE_BOARD,   // The move's head hears from the child,
    MOVE_DENSE,   // from the move's own dense features
    MOVE_CONTEXT, // and from the parent.
    MOVE_OUTPUT,  // To a correction of the move's logit.
    FIRST_BLOCK,  // Each residual block has a layer and a gate.
    MOST_LAYERS = FIRST_BLOCK + 2 * MOST_BLOCKS
};

typedef struct {
    Matrix accumulators, products, hidden, signal, gate;
    int step;           // From one block's last three to the next's.
    Quantised integers; // Of `hidden`. Training has none, since its gradients are those of floats.
} Activations;

struct Net {
    Extractor *extractor;
    bool is_gated;
    int blocks;
    Table table, move_table;
    Linear layers[MOST_LAYERS];
    SparseRows sparse;
    Activations activations;
    Matrix values, move_hidden, context, corrections;
    float *scratch;
};

// As in nets/move_worth.py.
static const float SOFTNESS = 0.04f, TILT = 0.1f;

INLINE float inverse_sinh(float x) {
    return __builtin_copysignf(logarithm(__builtin_fabsf(x) + __builtin_sqrtf(x * x + 1)), x);
}

// `lead` is the log of the odds of a win against a loss.
INLINE float worth_of(const float *wdl, float lead) {
    return wdl[0] + wdl[1] / 2 + TILT * inverse_sinh(lead);
}

void run_trunk(const Net *net, const Activations *activations, Matrix dense, int rows);

#endif
