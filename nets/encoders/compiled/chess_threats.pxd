cdef class Threats(Board):
    cdef Bits[64] havens, hunters
    cdef int[64] gain, prey, loss, veiled
    cdef int[64][64] exchanges
    cdef Bits[2][6][3] on_one, on_two
    cdef Bits[2][6] safe_reach
    cdef Bits[2] pushes
    cdef Bits shields, discoverers, discovering_check

    cdef void find_threats(self) noexcept
    @cython.locals(lesser=Bits)
    cdef void _find_moves(self, int side) noexcept
    cdef Bits _pushes_of(self, int side, int square) noexcept
    @cython.locals(sound=Bits, is_legal=bint)
    cdef Bits _weigh_captures(self, int side, int square, Bits quiet) noexcept
    cdef int _prize(self, int side, int kind, int target) noexcept
    cdef void _find_screens(self, int side) noexcept
    @cython.locals(size=int)
    cdef void _mark(self, int side, int kind, Bits squares, int prize, bint doubly) noexcept
    @cython.locals(is_stuck=bint)
    cdef void _find_forks(self, int side) noexcept
    @cython.locals(squares=Bits)
    cdef Bits _lines_onto(self, int side, int kind, int target, int prize) noexcept
    @cython.locals(forks=int)
    cdef int fork_size(self, int side, int square) noexcept
