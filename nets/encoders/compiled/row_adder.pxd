cimport cython

cdef class RowAdder:
    cdef int[640] changed

    @cython.locals(listed=int, kept=int)
    cdef int _compare(self, const int[:, ::1] tokens, Py_ssize_t board, int[::1] surplus) noexcept
    @cython.locals(token=Py_ssize_t, times=float, column=Py_ssize_t, place=int)
    cpdef void total(
        self,
        const int[:, ::1] tokens,
        const float[:, ::1] table,
        float[:, ::1] sums,
        int[::1] surplus,
    )
    @cython.locals(token=Py_ssize_t, times=float, column=Py_ssize_t, place=int, board=Py_ssize_t)
    cpdef void spread(
        self,
        const int[:, ::1] tokens,
        float[:, ::1] gradients,
        float[:, ::1] table,
        int[::1] surplus,
    )
