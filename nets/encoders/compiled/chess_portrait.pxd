cdef int _SLOTS
cdef Bits _LIGHT_SQUARES

cdef class Portrait(Kings):
    cdef int[2] fork

    cdef void paint(self) noexcept
    cdef int _menace(self, int side) noexcept
    cdef void _describe_initiative(self) noexcept
    @cython.locals(meets=bint, checks=bint, lead=int, officers=int)
    cdef void _describe_whole(self) noexcept
    @cython.locals(attackers=int, tempi=int, overloaded=int)
    cdef void _describe_army(self, int side) noexcept
    cdef void _describe_place(self, int side, int square) noexcept
    @cython.locals(is_placed=bint)
    cdef void _describe_mobility(self, int side, int square) noexcept
