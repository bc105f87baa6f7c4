cdef int PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING

cdef class Board(Squares):
    cdef Bits[64] jumps, pin_line, pinner, attacks
    cdef Bits[2][64] pawn_attacks
    cdef Bits[2][6][64] empty_reach
    cdef Bits[2][6] pieces, by_kind
    cdef Bits[2] own, attacked, twice, by_army, guarded
    cdef Bits occupied, checkers, answers
    cdef int[64] kind
    cdef int[6] value
    cdef int[2] king

    cdef Bits slides(self, int first, int square, Bits occupied) noexcept
    cdef Bits sliders(self, int side, int direction) noexcept
    cdef Bits reach(self, int side, int kind, int square, Bits occupied) noexcept
    cdef Bits forward(self, int side, Bits squares) noexcept
    cdef void survey(self) noexcept
    cdef void _find_pins(self, int side) noexcept
    cdef void _map_attacks(self, int side) noexcept
    @cython.locals(attacks=Bits)
    cdef Bits _attacks_from(self, int side, int kind, int square, Bits occupied) noexcept
    cdef int exchange(self, int source, int target, int side) noexcept
    cdef int _retaken(self, int side, int target, int stake, Bits occupied) noexcept
