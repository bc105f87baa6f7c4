// The instructions of NVIDIA's GPUs that C has no words for. All 32 threads of a warp must reach
// those that exchange something.
#ifndef GPU_INSTRUCTIONS_H
#define GPU_INSTRUCTIONS_H

#define KERNEL __attribute__((nvptx_kernel))

INLINE int thread_in_warp(void) { return __nvvm_read_ptx_sreg_tid_x() & 31; }

INLINE int warp_in_grid(void) {
    return __nvvm_read_ptx_sreg_ctaid_x() * (__nvvm_read_ptx_sreg_ntid_x() / 32) +
           __nvvm_read_ptx_sreg_tid_x() / 32;
}

INLINE void sync_warp(void) { __nvvm_bar_warp_sync(~0u); }

// `sync_warp` may leave the threads running in separate groups. An aligned instruction joins them.
INLINE void converge(void) {
    sync_warp();
#ifndef NO_MOVM
    int32_t unused;
    __asm__ volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(unused) : "r"(0));
#endif
}

// A bit for each thread whose flag is set.
INLINE uint32_t ballot(bool flag) { return __nvvm_vote_ballot_sync(~0u, flag); }

// That thread's value.
INLINE int32_t shuffle(int32_t value, int thread) {
    return __nvvm_shfl_sync_idx_i32(~0u, value, thread, 31);
}

// Adds the products of four unsigned bytes and four signed ones.
INLINE int32_t add_products(uint32_t inputs, uint32_t weights, int32_t sum) {
    __asm__("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(inputs), "r"(weights));
    return sum;
}

#endif
