// Seeded random numbers.
#ifndef TEACHER_RANDOM_H
#define TEACHER_RANDOM_H

#include "../basics.h"

typedef struct {
    uint64_t state;
} Random;

// SplitMix64.
INLINE uint64_t random_key(Random *random) {
    uint64_t x = random->state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    return (x ^ x >> 27) * 0x94D049BB133111EB;
}

INLINE int random_below(Random *random, int limit) {
    return (int)((random_key(random) >> 32) * (uint64_t)limit >> 32);
}

// Above 0, and at most 1.
INLINE float uniform(Random *random) { return (float)((random_key(random) >> 41) + 1) * 0x1p-23f; }

static inline int highest(const float *numbers, int count) {
    int best = 0;
    for (int i = 1; i < count; i++) best = numbers[i] > numbers[best] ? i : best;
    return best;
}

static inline int draw(Random *random, const float *weights, int count) {
    float total = 0;
    for (int i = 0; i < count; i++) total += weights[i];
    float rest = uniform(random) * total;
    for (int i = 0; i < count; i++)
        if ((rest -= weights[i]) <= 0 && weights[i] > 0) return i;
    return highest(weights, count);
}

#endif
