cimport cython

ctypedef Py_ssize_t Index
ctypedef const float[::1] Weights
ctypedef float[::1] Units
ctypedef const float[:, ::1] Rows

cdef Index _INPUT, _BOARD, _SIGNAL, _GATE, _RESULT, _MOVE, _CONTEXT

cdef class TokenLayers:
    cdef Index is_gated, blocks, inner, first_number, first_own, at
    cdef double softness, tilt
    cdef int[1024] active

    @cython.locals(
        a=float, b=float, c=float, d=float, pair=float,
        start=Index, count=Index, place=Index, unit=Index, i=Index, j=Index, k=Index, m=Index,
    )
    cdef void _dense(
        self, Weights weights, Units units, Index source, Index size, Index to, Index width
    ) noexcept
    cdef void _clear(self, Units units, Index start, Index width) noexcept
    cdef void _rectify(self, Units units, Index start, Index width) noexcept
    cdef void _load(self, Units units, Index to, Rows rows, Index row, Index first) noexcept
    cdef void _judge(self, Weights weights, Units units, Rows rows, Rows sums, Index row) noexcept
    @cython.locals(win=double, level=double, loss=double)
    cdef double _worth(self, double lead, double draw)
    @cython.locals(move=Index)
    cpdef void run(
        self,
        Weights weights,
        Units units,
        Rows rows,
        Rows sums,
        Rows moves,
        Rows move_sums,
        const long long[::1] owners,
        float[::1] logits,
        float[:, ::1] results,
    )
