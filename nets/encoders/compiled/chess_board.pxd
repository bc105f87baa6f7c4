cimport cython

ctypedef unsigned long long Bits

cdef Bits _ALL, _DE_BRUIJN, _PAIRS, _NIBBLES, _OCTETS, _ONES
cdef int PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING

cdef class Board:
    cdef Bits[64] bit, jumps, around, pin_line, pinner, attacks
    cdef Bits[8][64] rays
    cdef Bits[2][64] pawn_attacks
    cdef Bits[2][6] pieces, by_kind
    cdef Bits[2] own, attacked, twice, by_army, guarded
    cdef Bits occupied, checkers, answers
    cdef int[64] unhashed, kind
    cdef int[4] shifts
    cdef int[6] value
    cdef int[2] king

    cdef int lowest(self, Bits squares) noexcept
    cdef int count(self, Bits squares) noexcept
    cdef Bits ray(self, int direction, int square, Bits occupied) noexcept
    cdef Bits slides(self, int first, int square, Bits occupied) noexcept
    cdef Bits sliders(self, int side, int direction) noexcept
    cdef Bits forward(self, int side, Bits squares) noexcept
    cdef void survey(self) noexcept
    cdef void _find_pins(self, int side) noexcept
    cdef void _map_attacks(self, int side) noexcept
    @cython.locals(attacks=Bits)
    cdef Bits _attacks_from(self, int side, int kind, int square, Bits occupied) noexcept
    cdef int exchange(self, int source, int target, int side) noexcept
    cdef int _retaken(self, int side, int target, int stake, Bits occupied) noexcept
