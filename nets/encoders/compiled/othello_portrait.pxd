cdef int _STAGE, _REGION, _ACCESS, _FLIPS, _CHOICE, _SLOTS, _NUMBERS

cdef class Portrait(Discs):
    cdef int[64] kind
    cdef int pattern_count
    cdef int[64][16] patterns
    cdef int[2][64] contents, noise
    cdef Bits odd, small, perilous

    @cython.locals(empties=int, lead=int)
    cdef void paint(self) noexcept
    @cython.locals(base=int, number=int, place=int)
    cdef int _read(self, int pattern, int start, int squares) noexcept
    @cython.locals(disc=int, access=int, middle=int, wing=int, one=int, other=int, wings=int)
    cdef void _describe_patterns(self) noexcept
    @cython.locals(odd_regions=int, size=int, entries=Bits)
    cdef void _describe_regions(self) noexcept
    @cython.locals(quiet=int, calm=int, harvest=int, noise=int, is_perilous=bint, opens_corner=bint)
    cdef void _describe_moves(self, int side) noexcept
    cdef void _describe_discs(self, int side) noexcept
    @cython.locals(noise=int)
    cdef void _describe_access(self) noexcept
