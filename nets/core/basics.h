// What the C library would give, since the core is built without one.
#ifndef BASICS_H
#define BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#ifdef __SANITIZE_ADDRESS__
#define FOR_UNROLLED for
#elif defined(__clang__)
#define FOR_UNROLLED(...) _Pragma("clang loop unroll(full)") for (__VA_ARGS__)
#else
#define FOR_UNROLLED(...) _Pragma("GCC unroll 16") for (__VA_ARGS__)
#endif
#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define copy_bytes __builtin_memcpy
#define copy_floats(to, from, count) copy_bytes(to, from, sizeof(float) * (size_t)(count))
#define clear_bytes(memory, size) __builtin_memset(memory, 0, size)
#define CLEAR(object) clear_bytes(&(object), sizeof(object))

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }
INLINE int clamp(int x, int low, int high) { return max(low, min(x, high)); }
INLINE int magnitude(int x) { return x < 0 ? -x : x; }
INLINE int popcount(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE float larger(float a, float b) { return a > b ? a : b; }
INLINE float smaller(float a, float b) { return a < b ? a : b; }
INLINE bool is_finite(float x) { return __builtin_fabsf(x) < __builtin_inff(); }

INLINE float float_from_bits(uint32_t bits) {
    float x;
    copy_bytes(&x, &bits, 4);
    return x;
}

// The largest magnitude. Compared as integers, what is not a number is the largest of all.
INLINE float peak_of(const float *values, int count) {
    uint32_t peak = 0;
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        copy_bytes(&bits, values + i, 4);
        peak = (bits & 0x7FFFFFFF) > peak ? bits & 0x7FFFFFFF : peak;
    }
    return float_from_bits(peak);
}

// For x <= 0, as in a softmax.
INLINE float exponential(float x) {
    x = larger(x, -80);
    int power = (int)(x * 1.44269504f - 0.5f);
    float rest = x - (float)power * 0.693147181f, series = 1;
    FOR_UNROLLED(int term = 7; term > 0; term--) series = 1 + series * rest * (1.0f / (float)term);
    return series * float_from_bits((uint32_t)(power + 127) << 23);
}

// For x >= 1.
INLINE float logarithm(float x) {
    uint32_t bits;
    copy_bytes(&bits, &x, 4);
    float fraction = float_from_bits((bits & 0x7FFFFF) | 0x3F800000);
    float z = (fraction - 1) / (fraction + 1), series = 0;
    FOR_UNROLLED(int term = 13; term > 0; term -= 2) series = 1.0f / (float)term + series * z * z;
    return 2 * z * series + (float)((int)(bits >> 23) - 127) * 0.693147181f;
}

// Hands out parts of the caller's memory. With no memory it only adds up the size.
typedef struct {
    char *memory;
    size_t size;
} Arena;

INLINE void *take(Arena *arena, size_t size) {
    char *part = arena->memory ? arena->memory + arena->size : NULL;
#ifdef __SANITIZE_ADDRESS__
    // A gap after each part lets AddressSanitizer see an overflow into the next.
    // Memory that was mapped anew may still have the gaps of an earlier net.
    if (part) __asan_unpoison_memory_region(part, size);
    if (part) __asan_poison_memory_region(part + size, 64);
    size += 64;
#endif
    arena->size += (size + 63) & ~(size_t)63;
    return part;
}

// Parts start on cache lines, so the memory needs ALIGNMENT more bytes than they add up to.
enum { ALIGNMENT = 64 };
INLINE Arena arena_in(void *memory) {
    return (Arena){(char *)memory + (-(uintptr_t)memory & 63), 0};
}

#endif
