cdef class Pawns(Tactics):
    cdef int _distance(self, int one, int other) noexcept
    @cython.locals(squares=Bits)
    cdef Bits _beside_and_ahead(self, int side, int square) noexcept
    cdef int _first_pawn(self, int owner, int side, int square) noexcept
    cdef void _describe_files(self) noexcept
    @cython.locals(is_passed=bint)
    cdef int _describe_pawn(self, int side, int square) noexcept
