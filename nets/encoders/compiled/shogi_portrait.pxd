cdef int _PLACE, _TO_THEIR_KING, _TO_OWN_KING, _PAIR, _DANGER, _MOBILITY, _CHANCE, _RING
cdef int _TRAP, _BREACH, _DROP_CHECK
cdef int _OUTER_RING, _HAND, _DROP, _FILE, _SIEGE, _STANDOFF, _CHECKER, _END, _SLOTS, _NUMBERS

cdef class Portrait(Threats):
    cdef int[16] sort, material
    cdef int[13] loss_class
    cdef int[2] worst, second_worst, wealth, pressure, trapped

    cdef void paint(self) noexcept
    cdef bint _is_in_check(self, int side) noexcept
    cdef int _fewest_leaks(self, int side) noexcept
    cdef void _describe_whole(self) noexcept
    cdef int _content(self, int side, int square) noexcept
    @cython.locals(holes=int)
    cdef void _describe_king(self, int side) noexcept
    cdef int _size(self, int aim) noexcept
    @cython.locals(can_check=bint)
    cdef void _describe_hand(self, int side) noexcept
    @cython.locals(checks=int, loose=int, worst=int, second_worst=int, loss=int, mobility=int)
    cdef void _describe_army(self, int side) noexcept
    cdef void _describe_place(self, int side, int square) noexcept
    cdef void _describe_tactics(self, int side, int square) noexcept
    @cython.locals(is_pawn_chain=bint)
    cdef void _describe_neighbours(self, int side, int square) noexcept
