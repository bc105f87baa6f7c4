cimport cython

cdef class RowAdder:
    cdef int blank

    @cython.locals(token=Py_ssize_t)
    cpdef void add(
        self, const int[:, ::1] tokens, const float[:, ::1] gradients, float[:, ::1] table
    )
