"""Regularised solutions for a batch of covariance matrices, each given by a triangular root."""
from libc.stdint cimport int64_t


cdef extern from "ridges.h" nogil:
    cdef struct RidgeSystems:
        const double* roots
        const double* scales
        const double* sides
        const double* ridges
        int64_t count
        int64_t rank
        int64_t dim
        int64_t ridge_count
        double* solutions
        double* traces

    void solve_ridges(const RidgeSystems* given) except +


def fill_solutions(const double[:, :, ::1] roots, const double[::1] scales,
                   const double[:, ::1] sides, const double[::1] ridges,
                   double[:, :, ::1] solutions, double[::1] traces):
    """Solve (R'R + ridge I) w = side, for R the upper triangle of root * scales.

    `roots` is (systems, rank, dim), and `solutions` (systems, ridges, dim). `traces` gets those of
    R'R. Each system must be positive definite, and well scaled.
    """
    cdef RidgeSystems given = RidgeSystems(
        &roots[0, 0, 0], &scales[0], &sides[0, 0], &ridges[0], roots.shape[0], roots.shape[1],
        roots.shape[2], ridges.shape[0], &solutions[0, 0, 0], &traces[0])
    with nogil:
        solve_ridges(<const RidgeSystems*>&given)
