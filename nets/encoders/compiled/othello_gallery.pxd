cdef int _WIDTH

cdef class Gallery(Portrait):
    cdef Bits[64] flipped
    cdef int[64] lines

    @cython.locals(own=Bits, other=Bits, rest=Bits, flipped=Bits, square=int, is_pass=int, move=int)
    cpdef void hang(
        self,
        const unsigned char[:, ::1] cells,
        const long long[:, ::1] moves,
        const long long[::1] owners,
        float[:, ::1] boards,
        float[:, ::1] after,
    )
