// The forward pass, on a board and its children together.
#include "network.h"

// From the extractor's rows to `hidden` and `values`.
static void judge_boards(Net *net, int rows) {
    const Linear *layers = net->layers;
    Matrix dense = {net->extractor->dense[0], MOST_DENSE};
    const Activations *a = &net->activations;
    accumulate(&net->table, &net->sparse, rows, a->accumulators.values, net->scratch);
    run_trunk(net, a, dense, rows);
    linear(&layers[VALUE], net->activations.hidden, rows, STORE, net->values);
    linear(&layers[DIRECT_VALUE], dense, rows, ADD_TO, net->values);
}

// From `hidden` and the moves' own features to `corrections`.
static void judge_moves(Net *net, int rows) {
    const Linear *layers = net->layers;
    Extractor *extractor = net->extractor;
    start_rows(&net->sparse);
    for (int row = 0; row < rows; row++)
        append_row(&extractor->move_sparse[row], &net->sparse, row);
    accumulate(&net->move_table, &net->sparse, rows, net->move_hidden.values, net->scratch);
    linear(&layers[MOVE_CONTEXT], net->activations.hidden, 1, STORE, net->context);
    for (int row = 1; row < rows; row++)
        for (int i = 0; i < net->context.stride; i++)
            row_of(net->move_hidden, row)[i] += net->context.values[i];
    Matrix dense = {extractor->move_dense[0], MOST_DENSE};
    linear(&layers[MOVE_DENSE], dense, rows, ADD_TO, net->move_hidden);
    linear(&layers[MOVE_BOARD], net->activations.hidden, rows, ADD_THEN_RELU, net->move_hidden);
    linear(&layers[MOVE_OUTPUT], net->move_hidden, rows, STORE, net->corrections);
}

static void to_chances(float lead, float draw, float *wdl) {
    float peak = larger(__builtin_fabsf(lead) / 2, draw);
    float logits[] = {lead / 2, draw, -lead / 2}, total = 0;
    for (int i = 0; i < 3; i++) total += wdl[i] = exponential(logits[i] - peak);
    for (int i = 0; i < 3; i++) wdl[i] /= total;
}

static void log_softmax(float *logits, int count) {
    float peak = -__builtin_inff(), total = 0;
    for (int i = 0; i < count; i++) peak = larger(peak, logits[i]);
    for (int i = 0; i < count; i++) total += exponential(logits[i] -= peak);
    for (int i = 0; i < count; i++) logits[i] -= logarithm(total);
}

int oneply_evaluate(Net *net, const uint8_t *board, int size, const Move *moves, int count,
                    float *log_policy, float *wdl) {
    Extractor *extractor = net->extractor;
    if (count < 0) return BAD_MOVE;
    if (!extract_board(extractor, board, size)) return BAD_BOARD;
    int done = 0;
    do {
        int children = min(MOST_CHILDREN, count - done), rows = children + 1;
        if (children && !extract_children(extractor, moves + done, children)) return BAD_MOVE;
        start_rows(&net->sparse);
        append_row(&extractor->sparse[0], &net->sparse, 0);
        append_children(extractor, children, &net->sparse, 1);
        judge_boards(net, rows);
        if (children) judge_moves(net, rows);
        for (int row = 0; row < rows; row++) {
            // A child's lead is the opponent's.
            float lead = row_of(net->values, row)[0] * (row ? -1 : 1);
            float draw = row_of(net->values, row)[1];
            float correction = row ? *row_of(net->corrections, row) : 0;
            if (!is_finite(lead * lead + draw * draw + correction * correction)) return NOT_FINITE;
            float *chances = row ? wdl + 3 * (done + row) : wdl;
            to_chances(lead, draw, chances);
            if (!row) continue;
            log_policy[done + row - 1] = worth_of(chances, lead) / SOFTNESS + correction;
        }
        done += children;
    } while (done < count);
    log_softmax(log_policy, count);
    return 1 + done;
}
