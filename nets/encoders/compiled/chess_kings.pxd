cdef class Kings(Pawns):
    cdef Bits castling
    cdef int[2] cornered

    cdef Bits _blockers(self, int side) noexcept
    @cython.locals(safe=Bits)
    cdef void _describe_evasions(self) noexcept
    @cython.locals(straight=Bits, diagonal=Bits, close=Bits, is_lined=bint)
    cdef void _describe_king(self, int side) noexcept
    @cython.locals(fewest=int, checker=int, can_block=bint, answers=int)
    cdef void _describe_tightest_check(self, int side, Bits close) noexcept
    @cython.locals(file=int)
    cdef void _describe_shelter(self, int side) noexcept
