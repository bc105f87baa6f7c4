// Stands in for nets/core/gpu/instructions.h, and with LAUNCHER for the driver. Each thread of a
// warp is a coroutine, which runs until it must wait for the others.
#include "basics.h"

#define GPU_INSTRUCTIONS_H
#define KERNEL

int thread_in_warp(void), warp_in_grid(void);
const int32_t *exchange(int32_t value);

INLINE void sync_warp(void) { exchange(0); }
INLINE void converge(void) { exchange(0); }
INLINE int32_t shuffle(int32_t value, int thread) { return exchange(value)[thread]; }

INLINE uint32_t ballot(bool flag) {
    const int32_t *flags = exchange(flag);
    uint32_t bits = 0;
    for (int i = 0; i < 32; i++) bits |= (uint32_t)flags[i] << i;
    return bits;
}

INLINE int32_t add_products(uint32_t inputs, uint32_t weights, int32_t sum) {
    for (int at = 0; at < 32; at += 8) sum += (uint8_t)(inputs >> at) * (int8_t)(weights >> at);
    return sum;
}

#ifdef LAUNCHER
#include <ucontext.h>

void play_games(void *launch);

static ucontext_t scheduler, threads[32];
static void *resumed[32][5], *scheduling[5], *argument;
static char stacks[32][1 << 17];
static int32_t values[2][32];
static int thread, warp, turn, ended;

int thread_in_warp(void) { return thread; }
int warp_in_grid(void) { return warp; }

static __attribute__((noinline)) void jump(void **place) { __builtin_longjmp(place, 1); }

const int32_t *exchange(int32_t value) {
    values[turn % 2][thread] = value;
    if (!__builtin_setjmp(resumed[thread])) jump(scheduling);
    return values[!(turn % 2)];
}

static void run(void) {
    play_games(argument);
    ended++, jump(scheduling);
}

static __attribute__((noinline)) void resume(void) {
    if (__builtin_setjmp(scheduling)) return;
    if (turn) jump(resumed[thread]);
    getcontext(&threads[thread]);
    threads[thread].uc_stack = (stack_t){.ss_sp = stacks[thread], .ss_size = sizeof(stacks[0])};
    makecontext(&threads[thread], run, 0);
    swapcontext(&scheduler, &threads[thread]);
}

// False if some threads of a warp ended while others waited for them.
bool launch(void *address, int warps) {
    argument = address;
    for (warp = 0; warp < warps; warp++) {
        // The order changes, so that a missing barrier shows.
        for (turn = ended = 0; !ended; turn++)
            for (int i = 0; i < 32; i++) thread = turn % 3 ? i : 31 - i, resume();
        if (ended < 32) return false;
    }
    return true;
}
#endif
