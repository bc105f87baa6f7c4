cdef int _PLACE, _TO_THEIR_KING, _TO_OWN_KING, _MOBILITY, _STRUCTURE, _PASSER, _DANGER, _CHANCE
cdef int _RING, _CHECKS, _ARMY, _STANDOFF, _EVASIONS, _END, _SLOTS, _NUMBERS
cdef Bits _LIGHT_SQUARES

cdef class Portrait(Threats):
    cdef Bits castling
    cdef int[10] worth_class
    cdef int[2] best, taker, worst, victim, second_worst

    cdef int _class_of(self, int pawns) noexcept
    cdef int _distance(self, int one, int other) noexcept
    cdef void paint(self) noexcept
    cdef void _sum_up_exchanges(self, int side) noexcept
    @cython.locals(meets=bint, checks=bint, lead=int, officers=int)
    cdef void _describe_whole(self) noexcept
    cdef Bits _blockers(self, int side) noexcept
    @cython.locals(safe=Bits)
    cdef void _describe_evasions(self) noexcept
    @cython.locals(straight=Bits, diagonal=Bits, close=Bits, is_lined=bint)
    cdef void _describe_king(self, int side) noexcept
    @cython.locals(attackers=int, tempi=int, overloaded=int)
    cdef void _describe_army(self, int side) noexcept
    cdef void _describe_place(self, int side, int square) noexcept
    @cython.locals(squares=Bits)
    cdef Bits _beside_and_ahead(self, int side, int square) noexcept
    @cython.locals(is_placed=bint)
    cdef void _describe_mobility(self, int side, int square) noexcept
    @cython.locals(is_passed=bint)
    cdef int _describe_pawn(self, int side, int square) noexcept
    cdef int _describe_tactics(self, int side, int square, int fork) noexcept
