"""Slice sampling along fixed directions, within a cone. See draw.py for the density."""

from libc.math cimport INFINITY, log, sqrt
from libc.stdint cimport uint64_t

cdef double WINDOW = 8  # the first interval, in deviations of the prior
cdef int MOST_TRIES = 200  # by then the interval has shrunk to the present point


def sweep(
    double[::1] point,
    double[::1] slack,
    const double[:, ::1] directions,
    const double[:, ::1] slopes,
    const double[::1] mean,
    const double[::1] precision,
    double power,
    double margin,
    int sweeps,
    uint64_t seed,
):
    """Move `point` along each direction in turn, `sweeps` times.

    `slack` holds the point's value on each row, and `slopes` each direction's. The first coordinate
    is the intercept; the last is raised to `power` in the density.
    """
    cdef Py_ssize_t line
    with nogil:
        for _ in range(sweeps):
            for line in range(directions.shape[0]):
                step(
                    point, slack, &directions[line, 0], &slopes[line, 0],
                    &mean[0], &precision[0], power, margin, &seed,
                )


cdef void step(
    double[::1] point,
    double[::1] slack,
    const double* direction,
    const double* slope,
    const double* mean,
    const double* precision,
    double power,
    double margin,
    uint64_t* state,
) noexcept nogil:
    cdef Py_ssize_t i, size = point.shape[0], rows = slack.shape[0]
    cdef double curve = 0, pull = 0, norm = 0, cross = 0, stretch = 0, rise = 0, fall = 0
    cdef double t, gain, least, ratio
    for i in range(size):
        curve += precision[i] * direction[i] * direction[i]
        pull += precision[i] * direction[i] * (point[i] - mean[i])
    for i in range(1, size):
        norm += point[i] * point[i]
        cross += point[i] * direction[i]
        stretch += direction[i] * direction[i]
    for i in range(rows):
        ratio = slope[i] / slack[i]
        rise, fall = max(rise, ratio), min(fall, ratio)

    cdef double width = WINDOW / sqrt(curve)
    cdef double low = -width * uniform(state)
    cdef double high = low + width
    cdef double level = log(uniform(state))

    # The walls only reject. An interval that was cut to them would make `t` depend on the point,
    # and the chain would blow rounding up into another draw on another processor.
    for _ in range(MOST_TRIES):
        t = low + (high - low) * uniform(state)
        gain = -t * (pull + curve * t / 2)
        if power > 0:
            ratio = 1 + t * direction[size - 1] / point[size - 1]
            gain += power * log(ratio) if ratio > 0 else -INFINITY
        if gain > level and t * rise > -1 and t * fall > -1:
            least = INFINITY
            for i in range(rows):
                least = min(least, slack[i] + t * slope[i])
            if least > margin * sqrt(max(norm + t * (2 * cross + t * stretch), 0.0)):
                for i in range(size):
                    point[i] += t * direction[i]
                for i in range(rows):
                    slack[i] += t * slope[i]
                return
        if t < 0:
            low = t
        else:
            high = t


cdef inline double uniform(uint64_t* state) noexcept nogil:
    """SplitMix64, mapped into the open unit interval."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = state[0]
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return (<double>((bits ^ (bits >> 31)) >> 12) + 0.5) / 4503599627370496.0
