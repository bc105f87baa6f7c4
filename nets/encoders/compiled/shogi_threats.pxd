cdef int LARGE, CHECK, _THRICE

cdef class Threats(Board):
    cdef int[16] like
    cdef int[10] stepping, sliding
    cdef int[13] cheaper
    cdef int[16][8] covers
    cdef int[2][82] way_from_king
    cdef int[82] on_one, on_two, loss, havens, aims, forks, promotes
    cdef int[2] flights, drop_aims, drop_forks, risky_checks, held, invaders
    cdef int[2][8] leaks

    cdef int bits(self, int byte) noexcept
    cdef int rank_for(self, int side, int square) noexcept
    cdef void find_threats(self) noexcept
    cdef void _find_flights(self, int side) noexcept
    @cython.locals(keen=int, aim=int)
    cdef void _find_aims(self, int side) noexcept
    cdef int _safe_kinds(self, int side, int square, int supporters) noexcept
    cdef void _note_check(self, int side, int source, int piece, int square) noexcept
    cdef void _find_drops(self, int side) noexcept
    cdef void _find_moves(self, int side, int square) noexcept
    @cython.locals(is_safe=bint)
    cdef void _weigh_move(self, int side, int square, int target) noexcept
    cdef int distance(self, int one, int other) noexcept
    @cython.locals(found=int, keen=int, kinds=int)
    cdef int harriers(self, int side, int target) noexcept
