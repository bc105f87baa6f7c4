// What lets the same code run on a GPU, where a few threads of each warp play a game each, and all
// 32 share the long loops. On a processor a warp is one thread, and all of this comes to nothing.
#ifndef WARP_H
#define WARP_H

#include "basics.h"

// Every thread of the warp runs it, so it may write only what all would, outside FOR_PARALLEL.
typedef int (*Task)(void *owner, int number);

#ifdef GPU
#include "gpu/instructions.h"

enum { WARP = 32, MEMORY_A_GAME = 1 << 21, GAMES_A_TABLE = 128 };

int run_in_warp(Task task, void *owner, int number);
// Threads that start on the same code together run it at the cost of one.
void wait_for_warp(void);

// Each game's memory has the same constant tables. Reading its neighbours' keeps them in the cache.
#define SHARED(table)                                                                              \
    ((__typeof__(table))((uintptr_t)(table) & ~(uintptr_t)((GAMES_A_TABLE - 1) * MEMORY_A_GAME)))
#else
enum { WARP = 1 };
INLINE int thread_in_warp(void) { return 0; }
INLINE void sync_warp(void) {}
INLINE int run_in_warp(Task task, void *owner, int number) { return task(owner, number); }
INLINE void wait_for_warp(void) {}
#define SHARED(table) (table)
#endif

// In a task: the threads take the numbers below `count` in turn, and then wait for each other.
#define FOR_PARALLEL(i, count)                                                                     \
    for (int i = thread_in_warp(), end_ = (count); i < end_ || (sync_warp(), false); i += WARP)
#define ONCE FOR_PARALLEL(only_, 1)

#endif
