// The built-in teacher on a GPU, for one feature set. training/distill/gpu_teacher.py launches it.
#include "../network.h"

typedef struct {
    Teacher *teacher;
    Net *net;
} Player;

typedef struct {
    SearchOptions options;
    Labels labels;
    const uint8_t *board;
    int32_t size, plies;
} GameToPlay;

typedef struct {
    char *memory;  // Zeroed at first, and aligned for SHARED.
    char *student; // A copy of a net's memory on the processor, from its first cache line.
    void *weights;
    GameToPlay *games;
    int32_t count, started, players_a_warp;
    int32_t shape[4]; // As oneply_net_init takes it.
    int32_t quorum;
} Launch;

INLINE uintptr_t shuffle_address(uintptr_t address, int thread) {
    return (uintptr_t)shuffle((int32_t)(address >> 32), thread) << 32 |
           (uint32_t)shuffle((int32_t)address, thread);
}

static volatile int QUORUM;
// Every thread comes here, from wherever it is in its search, and all do the tasks that any
// brought. One with no task stays until the others wait too, or if it has no game, until they all
// have none.
static __attribute__((noinline)) int meet(Task task, void *owner, int number, bool is_waiting) {
    for (int result = 0;;) {
        converge();
        const uint32_t asking = ballot(task), waiting = ballot(is_waiting);
        for (uint32_t rest = asking; rest; rest &= rest - 1) {
            const int thread = __builtin_ctz(rest);
            const Task theirs = (Task)shuffle_address((uintptr_t)task, thread);
            const int answer =
                theirs((void *)shuffle_address((uintptr_t)owner, thread), shuffle(number, thread));
            result = thread == thread_in_warp() ? answer : result;
        }
        sync_warp();
        if (task || (is_waiting ? !asking || popcount(waiting) >= QUORUM : !asking && !waiting))
            return result;
    }
}

int run_in_warp(Task task, void *owner, int number) { return meet(task, owner, number, false); }

void wait_for_warp(void) { meet(NULL, NULL, 0, true); }

// Its net is NULL if a game needs more memory than it has.
static void init_player(Player *player, const Launch *launch) {
    const FeatureSet *set = oneply_feature_set(0);
    const int32_t *shape = launch->shape;
    Arena weights = {NULL, 0}, scratch = {NULL, ALIGNMENT};
    take(&scratch, oneply_teacher_size(set));
    const size_t before_net = scratch.size;
    place_net(&weights, &scratch, set, shape[0], shape[1], shape[2], shape[3]);
    if (scratch.size > MEMORY_A_GAME) return;
    weights = (Arena){launch->student, 0}, scratch = (Arena){(char *)player, before_net};
    player->teacher = oneply_teacher_init(player + 1, set, launch->weights);
    player->net = place_net(&weights, &scratch, set, shape[0], shape[1], shape[2], shape[3]);
}

// A launch with no games sets up the players, as the first must.
KERNEL void play_games(Launch *launch) {
    QUORUM = launch->quorum;
    const size_t number = (size_t)(warp_in_grid() * launch->players_a_warp + thread_in_warp());
    Player *player = (Player *)(launch->memory + number * MEMORY_A_GAME);
    if (thread_in_warp() < launch->players_a_warp) {
        if (!launch->count) init_player(player, launch);
        for (int i;
             (i = __atomic_fetch_add(&launch->started, 1, __ATOMIC_RELAXED)) < launch->count;) {
            GameToPlay *game = &launch->games[i];
            game->plies = !player->net ? BAD_SIZE
                                       : oneply_teach(player->teacher, player->net, game->board,
                                                      game->size, &game->options, &game->labels);
        }
    }
    meet(NULL, NULL, 0, false);
}
