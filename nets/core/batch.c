// The features of a batch of training positions.
#include "extractor.h"

int oneply_extract(Extractor *e, const uint8_t *boards, int size, int count, const Move *moves,
                   const int32_t *first, SparseRows *sparse, float *dense, SparseRows *move_sparse,
                   float *move_dense) {
    const size_t width = (size_t)e->set->dimensions.dense,
                 move_width = (size_t)e->set->dimensions.move_dense;
    start_rows(sparse), start_rows(move_sparse);
    for (int board = 0; board < count; board++) {
        if (!extract_board(e, boards + (size_t)board * (size_t)size, size)) return BAD_BOARD;
        if (!append_row(&e->sparse[0], sparse, board)) return BAD_SIZE;
        copy_floats(dense + (size_t)board * width, e->dense[0], width);
        for (int move = first[board]; move < first[board + 1];) {
            int children = min(MOST_CHILDREN, first[board + 1] - move);
            if (!extract_children(e, moves + move, children)) return BAD_MOVE;
            if (!append_children(e, children, sparse, count + move)) return BAD_SIZE;
            for (int row = 1; row <= children; row++, move++) {
                if (!append_row(&e->move_sparse[row], move_sparse, move)) return BAD_SIZE;
                copy_floats(dense + (size_t)(count + move) * width, e->dense[row], width);
                copy_floats(move_dense + (size_t)move * move_width, e->move_dense[row], move_width);
            }
        }
    }
    return 0;
}
