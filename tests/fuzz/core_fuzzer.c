// A libFuzzer target for every entry point of the core. Each buffer is exactly as large as oneply.h
// asks, so that AddressSanitizer sees any overflow.
#include <stdlib.h>
#include <string.h>

#include "oneply.h"

enum { MOST_SETS = 16, CHANNELS = 6 };

static const uint8_t *input, *end;

static int next(void) { return input < end ? *input++ : 0; }

static void *bytes(size_t size) {
    uint8_t *copy = calloc(size, 1);
    for (size_t i = 0; i < size && input < end; i++) copy[i] = *input++;
    return copy;
}

static SparseRows room_for(int rows, int entries) {
    return (SparseRows){malloc(4 * entries),
                        malloc(4 * entries),
                        malloc(4 * (2 * rows + 2)),
                        malloc(8 * rows),
                        0,
                        entries};
}

static void release(SparseRows *sparse) {
    free(sparse->indices), free(sparse->counts), free(sparse->offsets), free(sparse->rows);
}

// Random bytes would hardly ever be a board, so most inputs list pieces on a nearly empty one.
static uint8_t *make_board(char game, int *size) {
    int side = 5 + next() % 18, kinds = game == 'c' ? 16 : game == 's' ? 32 : 4;
    *size = game == 's' ? 95 : game == 'g' ? side * side + 4 : 64;
    if (next() == 255) return bytes(*size = next() + next());
    uint8_t *board = calloc(*size, 1);
    if (game == 'c') board[next() % 64] = 6, board[next() % 64] = 12;
    for (int pieces = next(); pieces; pieces--)
        board[(next() * 2 + pieces % 2) % *size] = next() % kinds;
    return board;
}

static void train(const FeatureSet *set, Extractor *extractor, uint8_t *board, int size,
                  Move *moves, int count) {
    const Dimensions *d = oneply_dimensions(set);
    int rows = count + 1;
    SparseRows sparse = room_for(rows, next() * 64), move_sparse = room_for(count, next() * 8);
    float *dense = malloc(4 * rows * d->dense), *move_dense = malloc(4 * count * d->move_dense);
    if (!oneply_extract(extractor, board, size, 1, moves, (int32_t[]){0, count}, &sparse, dense,
                        &move_sparse, move_dense)) {
        float *table = calloc(d->sparse, 4), *sums = malloc(4 * rows), scratch;
        oneply_accumulate(&sparse, rows, table, 1, sums, &scratch);
        oneply_accumulate_backward(&sparse, rows, table, 1, sums, &scratch);
        free(table), free(sums);
    }
    release(&sparse), release(&move_sparse), free(dense), free(move_dense);
}

static void teach(Teacher *teacher, Net *net, uint8_t *board, int size) {
    static float worth_of_score[60001];
    const Move line = {next(), next(), next()};
    SearchOptions options = {next() % 5, next() % 32, next() % 4,     next() % 3, 0.1f,
                             0.9f,       next(),      worth_of_score, &line,      next() % 2};
    int plies = options.max_plies, moves = plies * options.candidates;
    Labels labels = {malloc(plies * size), malloc(4 * plies), malloc(4 * plies),
                     malloc(sizeof(Move) * moves), malloc(4 * moves)};
    oneply_teach(teacher, net, board, size, &options, &labels);
    free(labels.boards), free(labels.counts), free(labels.values), free(labels.moves);
    free(labels.worths);
}

static void load(Net *net) {
    int tensor = (int8_t)next();
    size_t size = next() * (1 + next() % 4), scales_size = next() % 2 * next();
    void *data = bytes(size), *scales = bytes(scales_size);
    oneply_net_load(net, tensor, data, size, scales, scales_size);
    free(data), free(scales);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    static Net *nets[MOST_SETS][2];
    static Extractor *extractors[MOST_SETS];
    static Teacher *teachers[MOST_SETS][2];
    input = data, end = data + length;
    int number = next() % MOST_SETS, is_gated = next() % 2, size, count = next() % 100;
    const FeatureSet *set = oneply_feature_set(number);
    if (!set) return -1;
    oneply_net_size(set, is_gated, 4 * (int8_t)next(), 9 * (int8_t)next(), (int8_t)next());
    Net **net = &nets[number][is_gated];
    if (!*net) {
        void *memory = calloc(oneply_net_size(set, is_gated, CHANNELS, 5, 1), 1);
        *net = oneply_net_init(memory, set, is_gated, CHANNELS, 5, 1);
        size_t count = is_gated * oneply_teacher_weights_size(set);
        if (oneply_teacher_size(set))
            teachers[number][is_gated] = oneply_teacher_init(calloc(oneply_teacher_size(set), 1),
                                                             set, count ? calloc(count, 1) : NULL);
        if (count) oneply_learn_patterns(teachers[number][is_gated], 50, 1, 0.005f, 0);
    }
    if (!extractors[number])
        extractors[number] = oneply_extractor_init(calloc(oneply_extractor_size(set), 1), set);

    uint8_t *board = make_board(oneply_feature_set_name(set)[0], &size);
    Move *moves = malloc(sizeof(Move) * count);
    for (int i = 0, is_repeated = next() % 2; i < count; i++)
        moves[i] = i && is_repeated ? moves[0] : (Move){next(), next() * (1 + next() % 2), next()};
    float *log_policy = malloc(4 * count), *wdl = malloc(12 * (count + 1));
    oneply_evaluate(*net, board, size, moves, count, log_policy, wdl);
    train(set, extractors[number], board, size, moves, count);
    if (teachers[number][is_gated]) teach(teachers[number][is_gated], *net, board, size);
    load(*net);
    free(board), free(moves), free(log_policy), free(wdl);
    return 0;
}
