"""Logistic regression on a batch of small samples."""
from libc.stdint cimport int64_t, uint8_t
from libcpp cimport bool


cdef extern from "logistic.h" nogil:
    cdef struct LogisticSamples:
        const float* X
        const double* y
        const double* weights
        const double* start
        int64_t count
        int64_t width
        int64_t rows
        bool ridge
        double* terms
        uint8_t* moving

    void fit_samples(const LogisticSamples* given) except +


def fill_fits(const float[:, :, ::1] X, const double[:, ::1] y, const double[::1] weights,
              const double[::1] start, bint ridge, double[:, ::1] terms, uint8_t[::1] moving):
    """`X` is (samples, terms, rows). `moving` gets whether a fit had not settled at its end."""
    cdef LogisticSamples given = LogisticSamples(
        &X[0, 0, 0], &y[0, 0], &weights[0], &start[0], X.shape[0], X.shape[1], X.shape[2], ridge,
        &terms[0, 0], &moving[0])
    with nogil:
        fit_samples(<const LogisticSamples*>&given)
