cdef int PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING, HORSE, DRAGON, WALL, OFF_BOARD

cdef class Board(TokenRow):
    cdef int[2][10][82] step
    cdef int[16][10] reach, ways
    cdef int[16] worth, caste
    cdef int[5] caste_worth
    cdef int[82] cells, pinned
    cdef int[2][8] hands
    cdef int[2] king, pawn_files, men_count, behind_king
    cdef int[2][81] men
    cdef int[2][82] attacks, force

    cdef void survey(self) noexcept
    cdef void _map_attacks(self, int side, int square) noexcept
    @cython.locals(is_theirs=int)
    cdef void _look_through(self, int side, int way, int screen, int unit) noexcept
    cdef int least(self, int force) noexcept
    cdef int exchange(self, int stake, int takers, int defenders) noexcept
