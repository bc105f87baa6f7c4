// The whole interface of the core: NNUE features, the accumulator and the layers.
//
// The core allocates nothing, keeps no global state and needs no C library. The caller owns every
// buffer, and one Net or Extractor serves one thread at a time. Boards, moves and weights are
// checked, so whatever they hold, nothing is read or written out of bounds.
#ifndef ONEPLY_H
#define ONEPLY_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define API __declspec(dllexport)
#else
#define API __attribute__((visibility("default")))
#endif

enum { BAD_BOARD = -1, BAD_MOVE = -2, BAD_SIZE = -3, NOT_FINITE = -4 };

// Boards and moves are in the form that nets/packing gives them, seen from the side to move.
typedef struct {
    uint16_t from, to, code;
} Move;

// 0 on any processor; on x86-64, 3 with AVX2 and 4 with AVX-512, as in -march=x86-64-v3.
API int oneply_cpu_level(void);

// Feature sets

typedef struct {
    int32_t sparse, dense;           // Of a board.
    int32_t move_sparse, move_dense; // Of a move itself.
} Dimensions;

// A run of sparse features that are numbered in mixed radix. The first digit is the side, and has a
// radix of 1 where there is none. The radices end with zeros.
typedef struct {
    int32_t start, radices[7];
} Family;

typedef struct FeatureSet FeatureSet;

// They are numbered from 0. NULL is past the last.
API const FeatureSet *oneply_feature_set(int number);
API const char *oneply_feature_set_name(const FeatureSet *set);
API const Dimensions *oneply_dimensions(const FeatureSet *set);
// The list ends with one that has no digits. It is NULL if the set does not tell its families.
API const Family *oneply_families(const FeatureSet *set, int is_of_moves);

// Playing

typedef struct Net Net;

// The bytes of zeroed memory that oneply_net_init needs, or 0 if there can be no such net.
API size_t oneply_net_size(const FeatureSet *set, int is_gated, int channels, int width,
                           int blocks);
API Net *oneply_net_init(void *memory, const FeatureSet *set, int is_gated, int channels, int width,
                         int blocks);

// Copies in one tensor, numbered as in nets/nnue.py. Its size tells whether it holds 32-bit floats,
// 16-bit floats, or 8-bit integers that come with one 32-bit scale a row. The rows whose scale
// is 0 may then all be left out.
API int oneply_net_load(Net *net, int tensor, const void *data, size_t size, const void *scales,
                        size_t scales_size);

// Judges a board and the boards that these moves lead to, and returns how many boards that was.
// `log_policy` gets one number a move. `wdl` gets the mover's chances of a win, a draw and a loss:
// first on the board itself, and then after each move.
API int oneply_evaluate(Net *net, const uint8_t *board, int size, const Move *moves, int count,
                        float *log_policy, float *wdl);

// Training

// Bags of sparse features. Bag b holds the entries from offsets[b] to offsets[b + 1], and bag 0 is
// empty. Each row of the batch is the sum of two bags: its own, and one shared with its siblings.
typedef struct {
    int32_t *indices;
    float *counts;
    int32_t *offsets;
    int32_t (*rows)[2];
    int32_t bags;
    int32_t capacity; // Of entries.
} SparseRows;

typedef struct Extractor Extractor;

API size_t oneply_extractor_size(const FeatureSet *set);
API Extractor *oneply_extractor_init(void *memory, const FeatureSet *set);

// The features of `count` boards and then of the boards that their moves lead to, and those of the
// moves themselves. Board i has moves[first[i]] to moves[first[i + 1] - 1]. The offsets need room
// for 2 * rows + 2 numbers. BAD_SIZE means that the entries did not fit.
API int oneply_extract(Extractor *extractor, const uint8_t *boards, int size, int count,
                       const Move *moves, const int32_t *first, SparseRows *sparse, float *dense,
                       SparseRows *move_sparse, float *move_dense);

// The feature transformer on a table of floats, and its gradient, which is added to `table`.
// `scratch` has room for one row. `sparse` must come from oneply_extract.
API void oneply_accumulate(const SparseRows *sparse, int rows, const float *table, int channels,
                           float *sums, float *scratch);
API void oneply_accumulate_backward(const SparseRows *sparse, int rows, float *table, int channels,
                                    const float *gradients, float *scratch);

// A layer's weights as torch has them, and where their gradients are added. Rows are padded to a
// multiple of 16 inputs, and `to_weights` has 12 spare rows.
typedef struct {
    float *weights, *to_weights, *to_biases;
} LayerGradient;

// The feature transformer and the trunk of a gated net in one pass, which is about twice as fast as
// torch. The net gives the layers and `table` the first weights. `saved` must start as zeros, with
// room for oneply_saved_size floats; that is 0 for a net that only torch can train.
API size_t oneply_saved_size(const Net *net, int rows);
API void oneply_trunk(Net *net, const SparseRows *sparse, const float *dense, int rows,
                      const float *table, float *saved, float *hidden);
// Takes only the `chosen` rows, and `to_hidden` has just those. `gradients` has an entry for each
// layer of network.h, though only the trunk's are used.
API void oneply_trunk_backward(Net *net, const SparseRows *sparse, const float *dense, int rows,
                               float *to_table, float *saved, const int32_t *chosen,
                               int chosen_count, const float *to_hidden,
                               const LayerGradient *gradients);

// The built-in teacher, which searches. No engine calls it.

enum { MOST_CANDIDATES = 16, MOST_PLIES = 512 };

typedef struct {
    int32_t candidates; // Of each position: the moves that are searched.
    int32_t nodes;      // The boards that are judged after each of them, at least.
    int32_t max_plies;
    int32_t refutation_plies; // How far a mistake of the net's is followed.
    float noise;              // The share of the moves that are any candidate.
    float td_lambda;          // What a deeper value counts against the one that it corrects.
    uint64_t seed;
    const float *worth_of_score; // For each score from -30,000 to 30,000.
    // A strong player's moves from the board, which the game follows as far as they go.
    const Move *line;
    int32_t line_length;
} SearchOptions;

// With room for `max_plies` positions, and in the last two for `candidates` moves of each.
typedef struct {
    uint8_t *boards;
    int32_t *counts;
    float *values;
    Move *moves;
    float *worths;
} Labels;

typedef struct Teacher Teacher;

// The bytes of zeroed memory that oneply_teacher_init needs, or 0 if it cannot teach such a net.
API size_t oneply_teacher_size(const FeatureSet *set);
// The bytes of the game's quick evaluation, or 0 if it has none. That is Othello's patterns, as
// floats, or another engine's NNUE, as its file has it from the first bias on.
API size_t oneply_teacher_weights_size(const FeatureSet *set);
// With `weights`, which must outlive it, the teacher searches with those and not with the net.
API Teacher *oneply_teacher_init(void *memory, const FeatureSet *set, void *weights);

// 0 if the game's quick evaluation is not one of patterns.
API size_t oneply_pattern_count(const FeatureSet *set);
// Improves the patterns by games against themselves. `nodes` is as in SearchOptions.
API void oneply_learn_patterns(Teacher *teacher, int games, int nodes, float rate, uint64_t seed);

// The net plays one game from the board. It returns how many positions were labelled.
API int oneply_teach(Teacher *teacher, Net *net, const uint8_t *board, int size,
                     const SearchOptions *options, const Labels *labels);

#endif
