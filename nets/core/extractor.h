// Lists the features of a board and of its children. This is where the no-search line is held:
// outside teacher/, only `extract_children` calls a game's `play`, and always on the given board.
#ifndef EXTRACTOR_H
#define EXTRACTOR_H

#include "feature_set.h"

// Children are taken in chunks, so that with their parent they are at most this many rows.
enum { MOST_ROWS = 72, MOST_CHILDREN = MOST_ROWS - 1, MOST_MOVE_ACTIVE = 32 };

typedef struct {
    uint16_t indices[MOST_ACTIVE];
    int count;
} ActiveList;

// Row 0 is the board itself, and the later rows are its children.
struct Extractor {
    const FeatureSet *set;
    void *state;
    const uint8_t *board;
    int size;
    ActiveList sparse[MOST_ROWS], move_sparse[MOST_ROWS];
    float dense[MOST_ROWS][MOST_DENSE], move_dense[MOST_ROWS][MOST_DENSE];
    uint8_t child[LARGEST_BOARD];
    ActiveList shared;
    int16_t *tally; // By feature; all zeros between calls.
};

Extractor *place_extractor(Arena *arena, const FeatureSet *set);
bool extract_board(Extractor *extractor, const uint8_t *board, int size);
bool extract_children(Extractor *extractor, const Move *moves, int count);

// These append bags to `sparse` and fill its rows from `row` on. They are false if it is full.
void start_rows(SparseRows *sparse);
bool append_row(const ActiveList *active, SparseRows *sparse, int row);
bool append_children(Extractor *extractor, int count, SparseRows *sparse, int row);

#endif
