// The widest vector that this build may use. The compiler turns it into AVX-512, AVX2, SSE2, NEON
// or WebAssembly SIMD.
#ifndef VECTORS_H
#define VECTORS_H

#include "warp.h"

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

// A GPU reads a vector in one step only if it is aligned, as all those of play and teaching are.
#define VECTOR(size, least_alignment)                                                              \
    __attribute__((vector_size(size), aligned(WARP > 1 ? (size) : (least_alignment)), may_alias))

typedef float Vector VECTOR(4 * LANES, 4);

// Rows of weights and activations are padded to a whole number of the widest vectors.
enum { PADDING = 16 };
INLINE int padded(int size) { return (size + PADDING - 1) / PADDING * PADDING; }

#endif
