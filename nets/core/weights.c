// Lays out a net in the caller's memory, and converts its tensors as they are loaded.
#include "network.h"

static float *floats(Arena *arena, int count) { return take(arena, sizeof(float) * (size_t)count); }

static Table table(Arena *arena, int rows, int channels) {
    int stride = padded(channels);
    int16_t *weights = take(arena, sizeof(int16_t) * (size_t)rows * (size_t)stride);
    return (Table){weights, rows, channels, stride, 0};
}

static Linear layer(Arena *arena, int inputs, int outputs) {
    float *weights = floats(arena, inputs * padded(outputs));
    return (Linear){weights, floats(arena, padded(outputs)), inputs, outputs, NULL, NULL};
}

static Matrix matrix(Arena *arena, int width) {
    return (Matrix){floats(arena, MOST_ROWS * padded(width) + TILE_ROWS), padded(width)};
}

static Quantised quantised(Arena *arena, int rows, int width) {
    if (!HAS_INTEGER_LAYERS || width < NARROWEST_INTEGER_LAYER) return (Quantised){0};
    int16_t *values = take(arena, sizeof(int16_t) * (size_t)(rows * padded(width)));
    return (Quantised){values, floats(arena, rows), padded(width)};
}

static void lay_out(Net *net, Arena *arena, const FeatureSet *set, bool is_gated, int channels,
                    int width, int blocks) {
    const Dimensions *d = &set->dimensions;
    Linear *layers = net->layers;
    int half = width / 2;
    net->extractor = place_extractor(arena, set);
    net->is_gated = is_gated, net->blocks = blocks;
    net->table = table(arena, d->sparse, channels);
    net->move_table = table(arena, d->move_sparse, half);
    layers[STEM] = layer(arena, d->dense, is_gated ? width : channels);
    layers[NARROW] = layer(arena, is_gated ? channels / 2 : channels, width);
    layers[VALUE] = layer(arena, width, 2);
    layers[DIRECT_VALUE] = layer(arena, d->dense, 2);
    layers[MOVE_BOARD] = layer(arena, width, half);
    layers[MOVE_DENSE] = layer(arena, d->move_dense, half);
    layers[MOVE_CONTEXT] = layer(arena, width, half);
    layers[MOVE_OUTPUT] = layer(arena, half, 1);
    for (int i = 0; i < 2 * blocks; i++) {
        Linear *half_block = &layers[FIRST_BLOCK + i];
        *half_block = layer(arena, width, width);
        Quantised weights = quantised(arena, padded(width), width);
        half_block->integers = weights.values, half_block->scales = weights.scales;
    }

    SparseRows *sparse = &net->sparse;
    sparse->capacity = 2 * (MOST_ROWS + 1) * MOST_ACTIVE;
    sparse->indices = take(arena, sizeof(int32_t) * (size_t)sparse->capacity);
    sparse->counts = floats(arena, sparse->capacity);
    sparse->offsets = take(arena, sizeof(int32_t) * (MOST_ROWS + 3));
    sparse->rows = take(arena, sizeof(*sparse->rows) * MOST_ROWS);
    Activations *a = &net->activations;
    a->accumulators = matrix(arena, channels), a->products = matrix(arena, channels / 2);
    a->hidden = matrix(arena, width), a->signal = matrix(arena, width),
    a->gate = matrix(arena, width), a->integers = quantised(arena, MOST_ROWS, width);
    net->move_hidden = matrix(arena, half), net->context = matrix(arena, half);
    net->values = matrix(arena, 2), net->corrections = matrix(arena, 1);
    net->scratch = floats(arena, MOST_WIDTH);
}

_Static_assert(sizeof(Net) < 3900, "On Windows a frame with a Net in it must stay within a page.");

size_t oneply_net_size(const FeatureSet *set, int is_gated, int channels, int width, int blocks) {
    if (channels < 1 || channels > MOST_CHANNELS || (is_gated && channels % 2)) return 0;
    if (width < 2 || width > MOST_WIDTH || blocks < 0 || blocks > MOST_BLOCKS) return 0;
    Arena arena = {NULL, ALIGNMENT};
    Net unused;
    take(&arena, sizeof(Net));
    lay_out(&unused, &arena, set, is_gated, channels, width, blocks);
    return arena.size;
}

Net *oneply_net_init(void *memory, const FeatureSet *set, int is_gated, int channels, int width,
                     int blocks) {
    if (!oneply_net_size(set, is_gated, channels, width, blocks)) return NULL;
    Arena arena = arena_in(memory);
    Net *net = take(&arena, sizeof(Net));
    lay_out(net, &arena, set, is_gated, channels, width, blocks);
    return net;
}

typedef struct {
    const uint8_t *data, *scales;
    size_t size, scales_size;
    bool omits_zeros; // The rows whose scale is 0 are not in `data`.
} Tensor;

INLINE float scale_of(Tensor tensor, int row) {
    float scale;
    copy_bytes(&scale, tensor.scales + 4 * row, 4);
    return scale;
}

// The bytes of one weight, or 0 if the tensor has another shape.
static size_t weight_size(Tensor *tensor, int rows, int columns) {
    size_t count = (size_t)rows * (size_t)columns;
    if (!tensor->scales_size)
        return tensor->size == 4 * count ? 4 : tensor->size == 2 * count ? 2 : 0;
    if (tensor->scales_size != 4 * (size_t)rows) return 0;
    tensor->omits_zeros = tensor->size < count;
    for (int row = 0; tensor->omits_zeros && row < rows; row++)
        count -= scale_of(*tensor, row) == 0 ? (size_t)columns : 0;
    return tensor->size == count;
}

INLINE float from_half(uint32_t half) {
    uint32_t bits = (half & 0x7FFF) << 13, exponent = half & 0x7C00;
    float normal = float_from_bits(bits + (exponent == 0x7C00 ? 224u << 23 : 112u << 23));
    float size = normal + (exponent ? 0 : normal - 0x1p-14f);
    return half & 0x8000 ? -size : size;
}

// Reads the next row, and moves `data` past it. Gives the largest magnitude.
static float read_row(Tensor *tensor, size_t bytes, int row, int columns, float *restrict values) {
    const uint8_t *data = tensor->data;
    if (tensor->omits_zeros && scale_of(*tensor, row) == 0) {
        clear_bytes(values, sizeof(float) * (size_t)columns);
        return 0;
    }
    tensor->data += (size_t)columns * bytes;
    if (bytes == 4) {
        copy_bytes(values, data, 4 * (size_t)columns);
    } else if (bytes == 2) {
        for (int i = 0; i < columns; i++) {
            uint16_t half;
            copy_bytes(&half, data + 2 * i, 2);
            values[i] = from_half(half);
        }
    } else {
        const float scale = scale_of(*tensor, row);
        for (int i = 0; i < columns; i++) values[i] = scale * (int8_t)data[i];
    }
    return peak_of(values, columns);
}

static int load_table(Table *table, Tensor tensor, float *values) {
    const int channels = table->channels;
    size_t bytes = weight_size(&tensor, table->rows, channels);
    if (!bytes) return BAD_SIZE;
    float peak = 1e-6f;
    Tensor first_pass = tensor;
    for (int row = 0; row < table->rows; row++) {
        float largest = read_row(&first_pass, bytes, row, channels, values);
        if (!is_finite(largest)) return NOT_FINITE;
        peak = larger(peak, largest);
    }
    table->scale = peak / 32000;
    for (int row = 0; row < table->rows; row++) {
        int16_t *weights = table->weights + (size_t)row * (size_t)table->stride;
        read_row(&tensor, bytes, row, channels, values);
        for (int i = 0; i < channels; i++)
            weights[i] =
                (int16_t)(values[i] * (32000 / peak) + __builtin_copysignf(0.5f, values[i]));
    }
    return 0;
}

static int load_layer(Linear *layer, bool is_bias, Tensor tensor, float *values) {
    int rows = is_bias ? 1 : layer->outputs, columns = is_bias ? layer->outputs : layer->inputs;
    size_t bytes = weight_size(&tensor, rows, columns);
    if (!bytes) return BAD_SIZE;
    for (int row = 0; row < rows; row++) {
        if (!is_finite(read_row(&tensor, bytes, row, columns, values))) return NOT_FINITE;
        for (int i = 0; i < columns; i++)
            *(is_bias ? layer->biases + i : weight_of(layer, row, i)) = values[i];
        if (!is_bias && layer->integers) set_integer_weights(layer, row, values);
    }
    return 0;
}

int oneply_net_load(Net *net, int number, const void *data, size_t size, const void *scales,
                    size_t scales_size) {
    Tensor tensor = {data, scales, size, scales_size, false};
    if (number < 0 || number >= 2 + 2 * (FIRST_BLOCK + 2 * net->blocks)) return BAD_SIZE;
    if (number < 2)
        return load_table(number ? &net->move_table : &net->table, tensor, net->scratch);
    return load_layer(&net->layers[number / 2 - 1], number % 2, tensor, net->scratch);
}
