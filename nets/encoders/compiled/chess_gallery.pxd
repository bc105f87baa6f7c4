cdef int _WIDTH, _OWN_CASTLING_ROOK, _EN_PASSANT, _CASTLES

cdef class Gallery(Portrait):
    cdef int[64] cells, losses

    cdef void _set_up(self, int turn) noexcept
    @cython.locals(short=int)
    cdef void _play(self, int source, int target, int code) noexcept
    cpdef void hang(
        self,
        const unsigned char[:, ::1] cells,
        const long long[:, ::1] moves,
        const long long[::1] owners,
        float[:, ::1] boards,
        float[:, ::1] after,
    )
