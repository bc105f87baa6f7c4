cdef int _WIDTH

cdef class Gallery(Portrait):
    cdef int[95] packed
    cdef int[8] hand_place
    cdef int[81] losses

    cdef void _set_up(self, int turn) noexcept
    @cython.locals(mover=int, taken=int)
    cdef void _paint_move(self, int source, int target, int code) noexcept
    cdef int _distance(self, int one, int other) noexcept
    cpdef void hang(
        self,
        const unsigned char[:, ::1] cells,
        const long long[:, ::1] moves,
        const long long[::1] owners,
        float[:, ::1] boards,
        float[:, ::1] after,
    )
