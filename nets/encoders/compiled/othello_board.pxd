cdef Bits CORNERS, RIM, X_SQUARES, _NOT_FIRST_FILE, _NOT_LAST_FILE

cdef class Discs(Squares):
    cdef Bits[2] discs, playable, stable
    cdef Bits[4] landings, anchored
    cdef Bits[2][8] ends
    cdef Bits empty
    cdef int turned_lines

    cdef Bits up(self, int line, Bits squares) noexcept
    cdef Bits down(self, int line, Bits squares) noexcept
    cdef Bits beside(self, Bits squares) noexcept
    cdef Bits _run_up(self, int line, Bits starts, Bits through) noexcept
    cdef Bits _run_down(self, int line, Bits starts, Bits through) noexcept
    @cython.locals(empty=Bits, unfilled=Bits, own=Bits, other=Bits, above=Bits, below=Bits)
    cdef void survey(self) noexcept
    @cython.locals(known=Bits, grown=Bits)
    cdef void _find_stable(self, int side) noexcept
    @cython.locals(flipped=Bits, other=Bits)
    cdef Bits flips(self, int side, int square) noexcept
    @cython.locals(known=Bits, grown=Bits)
    cdef Bits region(self, int square) noexcept
