"""The search over cones of linear rules, which is in native/cone_search.h."""
from libc.math cimport ldexp
from libc.stdint cimport int8_t, int32_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Watch, close_watch, open_watch


cdef extern from "cone_search.h" nogil:
    const int LARGEST_RANK "MOST_RANK"

    cdef struct Points:
        const double* directions
        const uint64_t* limbs
        const int8_t* signs
        const int32_t* weights
        int rows
        int rank
        int width
        double doubt

    cdef struct Facet:
        int32_t row
        int32_t side

    cdef cppclass Engine "ConeSearch":
        Engine(const Points& points) except +
        bint finished()
        bint overflowed()
        vector[vector[Facet]] outline()
        int advance(int best, int threads, Watch* watch) except +


MOST_RANK = LARGEST_RANK


cdef class ConeSearch:
    """The search for one labeling, of rank 3 to `MOST_RANK`. The first rows must span all.

    Each row comes times the sign of its class, in two forms. `directions` is (n, rank), of 1-norm
    at most 1 and within `error` of the truth in that norm. `limbs` is (n, rank, width), the sizes
    of exact integers with these `signs`; every determinant of them must fit that width.
    """
    cdef object arrays
    cdef unique_ptr[Engine] engine

    def __init__(self, const double[:, ::1] directions, const uint64_t[:, :, ::1] limbs,
                 const int8_t[:, ::1] signs, const int32_t[::1] weights, double error):
        cdef int rank = directions.shape[1]
        # A determinant is at most the product of its rows' norms, and has under rank^2 roundings.
        cdef double doubt = 1.01 * rank * error + ldexp(rank * rank, -52)
        self.arrays = (directions, limbs, signs, weights)
        self.engine.reset(new Engine(Points(
            &directions[0, 0], &limbs[0, 0, 0], &signs[0, 0], &weights[0], weights.shape[0], rank,
            limbs.shape[2], doubt)))

    @property
    def finished(self):
        return self.engine.get().finished()

    def advance(self, int best, budget, int threads):
        """Run one wave in search of a rule with errors below `best`.

        Returns the least errors so far and, if this wave found them, their cone: for each corner,
        the (row, side) of its facets. Raises OverflowError at a cone of more than 64 facets.
        """
        cdef Watch watch
        cdef int errors
        cdef vector[vector[Facet]] corners
        open_watch(&watch, budget)
        with nogil:
            errors = self.engine.get().advance(best, threads, &watch)
        close_watch(&watch, budget)
        if self.engine.get().overflowed():
            raise OverflowError
        if errors < best:
            corners = self.engine.get().outline()
        return errors, [[(facet.row, facet.side) for facet in corner] for corner in corners]
