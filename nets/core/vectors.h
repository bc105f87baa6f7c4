// The widest vector that this build may use. The compiler turns it into AVX-512, AVX2, SSE2, NEON
// or WebAssembly SIMD.
#ifndef VECTORS_H
#define VECTORS_H

#include "basics.h"

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

typedef float Vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));

// Rows of weights and activations are padded to a whole number of the widest vectors.
enum { PADDING = 16 };
INLINE int padded(int size) { return (size + PADDING - 1) / PADDING * PADDING; }

#endif
