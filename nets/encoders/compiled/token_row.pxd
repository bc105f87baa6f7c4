cimport cython

cdef class TokenRow:
    cdef float[320] row
    cdef int slots, slot, column, token

    cdef void _begin(self, int slots) noexcept
    cdef void _reserve(self, int slots) noexcept
    cdef void _digit(self, int digit, int base) noexcept
    cdef void _grade(self, bint somewhat, bint fully) noexcept
    cdef void _emit(self, int family) noexcept
    cdef void _number(self, double number) noexcept
    cdef void _damped(self, int count) noexcept
