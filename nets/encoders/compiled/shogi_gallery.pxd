cdef int _WIDTH, _MOVE_SLOTS, _LANDING, _LEAVING, _STRIDE, _COVER, _BEARING, _PARTING, _BESIDE

cdef class Gallery(Portrait):
    cdef int[95] packed
    cdef int[8] hand_place
    cdef int[81] losses

    cdef void _set_up(self, int turn) noexcept
    @cython.locals(mover=int, taken=int)
    cdef void _paint_move(self, int source, int target, int code) noexcept
    @cython.locals(who=int, beside=int)
    cdef void _name_move(self, int source, int target, int mover, int promotes) noexcept
    cdef void _name_bearing(self, int who, int square, int side, int family) noexcept
    cpdef void hang(
        self,
        const unsigned char[:, ::1] cells,
        const long long[:, ::1] moves,
        const long long[::1] owners,
        float[:, ::1] boards,
        float[:, ::1] after,
    )
