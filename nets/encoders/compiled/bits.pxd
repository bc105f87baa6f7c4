ctypedef unsigned long long Bits

cdef Bits ALL, _DE_BRUIJN, _PAIRS, _NIBBLES, _OCTETS, _ONES

cdef class Squares(TokenRow):
    cdef Bits[64] bit, around
    cdef Bits[8][64] rays
    cdef int[64] unhashed
    cdef int[4] shifts

    cdef int lowest(self, Bits squares) noexcept
    cdef int count(self, Bits squares) noexcept
    cdef Bits ray(self, int direction, int square, Bits occupied) noexcept
