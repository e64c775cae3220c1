"""The lasso's weighted least squares, by coordinate descent (Friedman and others 2010)."""
from libc.math cimport fabs
from libcpp.vector cimport vector

cdef enum:
    MOST_SWEEPS = 1000


cdef inline double product(const double* a, const double* b, Py_ssize_t size) noexcept nogil:
    """Four sums run side by side, which is quicker than one."""
    cdef double first = 0, second = 0, third = 0, fourth = 0
    cdef Py_ssize_t i = 0
    while i + 4 <= size:
        first += a[i] * b[i]
        second += a[i + 1] * b[i + 1]
        third += a[i + 2] * b[i + 2]
        fourth += a[i + 3] * b[i + 3]
        i += 4
    while i < size:
        first += a[i] * b[i]
        i += 1
    return (first + second) + (third + fourth)


def descend(const double[:, ::1] columns, double[::1] residuals, const double[::1] penalties,
            double[::1] terms, double tolerance):
    """Minimise half the squared `residuals` plus the `penalties` times the sizes of the `terms`.

    `residuals` are those of the terms as they come, and both are updated. It ends when no term
    of a whole sweep moves the fitted values by more than `tolerance` in their sum of squares.
    """
    cdef Py_ssize_t width = columns.shape[0], rows = columns.shape[1], i, j
    cdef vector[double] squares = vector[double](width)
    cdef double pull, change, largest
    cdef bint is_whole = True
    with nogil:
        for j in range(width):
            squares[j] = product(&columns[j, 0], &columns[j, 0], rows)
        for _ in range(MOST_SWEEPS):
            largest = 0
            for j in range(width):
                if squares[j] == 0 or (terms[j] == 0 and not is_whole):
                    continue
                pull = product(&columns[j, 0], &residuals[0], rows) + squares[j] * terms[j]
                if fabs(pull) <= penalties[j]:
                    change = -terms[j]
                else:
                    pull -= penalties[j] if pull > 0 else -penalties[j]
                    change = pull / squares[j] - terms[j]
                if change != 0:
                    terms[j] += change
                    for i in range(rows):
                        residuals[i] -= change * columns[j, i]
                    largest = max(largest, squares[j] * change * change)
            if is_whole and largest <= tolerance:
                break
            is_whole = largest <= tolerance  # until then, only the terms in use are swept
