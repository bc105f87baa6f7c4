#include "extractor.h"

Extractor *place_extractor(Arena *arena, const FeatureSet *set) {
    Extractor *extractor = take(arena, sizeof(Extractor));
    void *state = take(arena, set->state_size);
    int16_t *tally = take(arena, sizeof(int16_t) * (size_t)set->dimensions.sparse);
    if (extractor) {
        extractor->set = set, extractor->state = state, extractor->tally = tally;
        set->init(state);
    }
    return extractor;
}

size_t oneply_extractor_size(const FeatureSet *set) {
    Arena arena = {NULL, ALIGNMENT};
    place_extractor(&arena, set);
    return arena.size;
}

Extractor *oneply_extractor_init(void *memory, const FeatureSet *set) {
    Arena arena = arena_in(memory);
    return place_extractor(&arena, set);
}

static Features features_in(ActiveList *active, int most, float *dense) {
    return (Features){active->indices, active->indices + most, dense};
}

// An index past the table would be a feature set's bug, and must still not reach memory.
static void close_list(ActiveList *active, const Features *features, int dimension) {
    const uint16_t last = (uint16_t)(dimension - 1);
    int count = active->count = (int)(features->next - active->indices);
    for (int i = 0; i < count; i++)
        active->indices[i] = active->indices[i] < last ? active->indices[i] : last;
}

bool extract_board(Extractor *e, const uint8_t *board, int size) {
    const FeatureSet *set = e->set;
    if (!set->game->is_board(board, size)) return false;
    e->board = board, e->size = size;
    Features features = features_in(&e->sparse[0], set->most_active, e->dense[0]);
    set->describe(e->state, board, size, &features);
    close_list(&e->sparse[0], &features, set->dimensions.sparse);
    return true;
}

bool extract_children(Extractor *e, const Move *moves, int count) {
    const FeatureSet *set = e->set;
    for (int row = 1; row <= count; row++) {
        if (!set->game->play(e->board, e->size, moves[row - 1], e->child)) return false;
        Features child = features_in(&e->sparse[row], set->most_active, e->dense[row]);
        Features move = features_in(&e->move_sparse[row], MOST_MOVE_ACTIVE, e->move_dense[row]);
        set->describe_child(e->state, e->board, moves[row - 1], e->child, &child, &move);
        close_list(&e->sparse[row], &child, set->dimensions.sparse);
        close_list(&e->move_sparse[row], &move, set->dimensions.move_sparse);
    }
    return true;
}

void start_rows(SparseRows *sparse) {
    sparse->bags = 1;
    sparse->offsets[0] = sparse->offsets[1] = 0;
}

static bool has_room(const SparseRows *sparse, int entries) {
    return entries < sparse->capacity - sparse->offsets[sparse->bags];
}

static int close_bag(SparseRows *sparse, int end) {
    sparse->offsets[sparse->bags + 1] = end;
    return sparse->bags++;
}

static int append_bag(const ActiveList *active, SparseRows *sparse) {
    int start = sparse->offsets[sparse->bags];
    for (int i = 0; i < active->count; i++)
        sparse->indices[start + i] = active->indices[i], sparse->counts[start + i] = 1;
    return close_bag(sparse, start + active->count);
}

bool append_row(const ActiveList *active, SparseRows *sparse, int row) {
    if (!has_room(sparse, active->count)) return false;
    sparse->rows[row][0] = append_bag(active, sparse);
    sparse->rows[row][1] = 0;
    return true;
}

static void add_to_tally(int16_t *restrict tally, const ActiveList *active, int step) {
    for (int i = 0, count = active->count; i < count; i++) tally[active->indices[i]] += step;
}

// Moves what the tally holds for these features into entries.
static int drain_tally(int16_t *restrict tally, const ActiveList *active, SparseRows *sparse,
                       int end) {
    int32_t *restrict indices = sparse->indices;
    float *restrict counts = sparse->counts;
    for (int i = 0, length = active->count; i < length; i++) {
        int index = active->indices[i], count = tally[index];
        tally[index] = 0;
        indices[end] = index, counts[end] = (float)count;
        end += count != 0;
    }
    return end;
}

// The features that most of three siblings have. A sample of three finds nearly all that they
// share.
static void find_shared(Extractor *e, int count) {
    const ActiveList *sample[] = {&e->sparse[1], &e->sparse[(count + 1) / 2], &e->sparse[count]};
    int shared = 0;
    for (int s = 0; s < 3; s++) add_to_tally(e->tally, sample[s], 1);
    for (int s = 0; s < 2; s++)
        for (int i = 0; i < sample[s]->count && shared < MOST_ACTIVE; i++) {
            int index = e->shared.indices[shared] = sample[s]->indices[i];
            bool is_common = e->tally[index] >= 2;
            e->tally[index] -= 3 * is_common;
            shared += is_common;
        }
    for (int s = 0; s < 3; s++)
        for (int i = 0; i < sample[s]->count; i++) e->tally[sample[s]->indices[i]] = 0;
    e->shared.count = shared;
}

// Siblings share most features, so each row holds only its difference from one shared bag.
bool append_children(Extractor *e, int count, SparseRows *sparse, int row) {
    if (!count) return true;
    find_shared(e, count);
    if (!has_room(sparse, e->shared.count)) return false;
    int shared = append_bag(&e->shared, sparse);
    for (const ActiveList *child = e->sparse + 1; child <= e->sparse + count; child++, row++) {
        if (!has_room(sparse, child->count + e->shared.count)) return false;
        add_to_tally(e->tally, child, 1);
        add_to_tally(e->tally, &e->shared, -1);
        int end = drain_tally(e->tally, child, sparse, sparse->offsets[sparse->bags]);
        sparse->rows[row][0] = close_bag(sparse, drain_tally(e->tally, &e->shared, sparse, end));
        sparse->rows[row][1] = shared;
    }
    return true;
}
