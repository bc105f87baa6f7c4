cdef class Tactics(Threats):
    cdef int[10] worth_class
    cdef int[2] best, taker, worst, victim, second_worst
    cdef int[64] burden, charge, second_burden
    cdef Bits[2][6] checking
    cdef int[2] balance, combination, discovery, trap, royal_fork

    cdef int _class_of(self, int pawns) noexcept
    cdef void find_tactics(self) noexcept
    cdef void _sum_up_exchanges(self, int side) noexcept
    @cython.locals(found=Bits)
    cdef Bits _attackers(self, int side, int target) noexcept
    cdef void _find_burdens(self, int side) noexcept
    cdef int _abandoned(self, int side, int guard, Bits traded) noexcept
    cdef int _follow_up(self, int side, int taker, int prey) noexcept
    @cython.locals(is_met=bint)
    cdef int _left_hanging(self, int side, int taker, int prey) noexcept
    @cython.locals(checks=bint, by_discovery=bint, best_token=int)
    cdef void _describe_captures(self, int side) noexcept
    @cython.locals(won=int)
    cdef int _discovered(self, int side, int square) noexcept
    @cython.locals(fewest=int, hunter=int)
    cdef void _describe_trap(self, int side, int target) noexcept
    @cython.locals(royal=bint, discovered=int)
    cdef void _describe_tactics(self, int side, int square, int fork) noexcept
