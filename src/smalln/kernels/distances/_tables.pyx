"""Parzen and nearest-neighbour votes for each query row, from one pass over its distances.

A vote is the share of the decision that goes to the second class: 0, 1, or 1/2 for a tie. Queries
go in small groups, so memory grows only as the number of training rows.

The pass is in single precision, with a bound on its error. What that leaves in doubt is done again
in double precision, from differences, so every vote is that of double precision.
"""
from libc.math cimport INFINITY, M_LN2, exp, exp2, expm1, fabs, ldexp, log2, sqrt
from libc.stdint cimport int64_t
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Watch, close_watch, open_watch, run_tasks


cdef extern from "distances.h" nogil:
    enum:
        PANEL
        QUERIES
        FLOAT_CUT
        DOUBLE_CUT

    void rough_distances(const float* queries, const float* panels, int64_t features,
                         int64_t slots, int64_t stride, float* out)
    void group_minima(const float* values, int64_t count, int64_t groups, float* least)
    float reach_of(const float* values, int64_t count, int64_t k)
    int64_t places_within(const float* values, int64_t count, float reach, int64_t* places)
    double crude_sum(const float* values, int64_t count, float least, float rate)
    void exact_distances(const double* query, const double* rows, int64_t features,
                         const int64_t* places, int64_t count, double* out)
    void sort_into(const double* values, int64_t count, double* sorted)
    double float_sum "kernel_sum" (const float* values, int64_t count, float least, float rate)
    double double_sum "kernel_sum" (const double* values, int64_t count, double least, double rate)


cdef double SAME_DISTANCE = 1e-12  # squared distances this close, relatively, are equal
cdef double SAME_SCORE = 1e-13  # likewise for the two classes' Parzen scores
cdef double UNSETTLED = -1


cdef cppclass Scratch:
    vector[float] queries
    vector[float] rough
    vector[float] minima
    vector[double] exact
    vector[int64_t] places
    vector[double] near[2]  # candidate neighbours' distances, by class


cdef cppclass Pass:
    # The first class's rows come first. In the panels they sit in slots: the first class, then from
    # starts[1] the second, each padded to whole panels with rows at infinity.
    const double* rows
    const double* centre
    vector[float] panels  # less the centre
    double radius  # the greatest length in them
    int64_t starts[3]
    int64_t sizes[2]
    int64_t features
    const double* queries
    int64_t query_count
    bint leave_out  # whether the queries are the rows
    double priors[2]
    vector[double] rates  # Parzen weights are 2^(-rate * squared distance)
    vector[int64_t] ks
    int64_t largest_k
    double* votes  # (queries, rates then ks)
    vector[Scratch] scratch
    Watch* watch


cdef struct Query:
    const double* point
    const float* rough  # its squared distance from each slot
    double length  # from the centre; infinite if `rough` is of no use
    int64_t own  # the slot that it leaves out, or -1


cdef inline int64_t slot_of(Pass* task, int64_t row) noexcept nogil:
    return row if row < task.sizes[0] else row - task.sizes[0] + task.starts[1]


cdef double pack(Pass* task, const double* point, float scale, float* column,
                 int64_t stride) noexcept nogil:
    """Write a point's squared length and scaled coordinates down a column; return its length."""
    cdef double square = 0, value
    cdef int64_t j
    for j in range(task.features):
        value = max(min(point[j] - task.centre[j], 1e12), -1e12)
        column[(1 + j) * stride] = scale * <float>value
        square += value * value
    column[0] = <float>square
    return sqrt(square) if square < 1e24 and task.features < 500_000 else INFINITY


cdef inline double doubt(Pass* task, const Query* query, double square) noexcept nogil:
    """The most that a rough squared distance is off, where it or the true one is up to `square`.

    Rounding costs a share of (|query| + |row|)^2, and |row| is at most |query| + their distance.
    """
    cdef double share = 1.25 * (task.features + 12) * 2.0 ** -24, length = query.length
    return 1e-30 + share * min((length + task.radius) ** 2, 8 * length ** 2 + 2 * max(square, 0))


cdef double careful_vote(Pass* task, const double* excess, const double* weights,
                         double rate) noexcept nogil:
    """The Parzen vote when the scores are too close for the vector code to call."""
    cdef double sums[2]
    cdef double base[2]
    cdef double farthest = 0, t, size, lead, term, lost, total
    cdef int64_t i
    cdef int c
    for i in range(task.starts[2]):
        if farthest < excess[i] < INFINITY:
            farthest = excess[i]
    # Under a wide kernel all weights are near 1; what tells the classes apart is the shortfall.
    cdef bint wide = farthest * rate < 1
    for c in range(2):
        sums[c] = lost = 0
        for i in range(task.starts[c], task.starts[c + 1]):
            if excess[i] < INFINITY:
                t = -excess[i] * rate * M_LN2
                # Kahan's sum, whose error does not grow with the rows.
                term = (expm1(t) if wide else exp(t)) - lost
                total = sums[c] + term
                lost = (total - sums[c]) - term
                sums[c] = total
        sums[c] *= weights[c]
        base[c] = task.priors[c] if wide and weights[c] > 0 else 0
    lead = (base[1] - base[0]) + (sums[1] - sums[0])
    size = fabs(sums[0] + sums[1])
    return 0.5 if fabs(lead) <= SAME_SCORE * size else lead > 0


cdef double screened_vote(Pass* task, const Query* query, const float* nearest,
                          const double* weights, double rate) noexcept nogil:
    """The Parzen vote from the rough distances, or UNSETTLED. `nearest` is each class's least."""
    cdef int c, ahead = nearest[1] < nearest[0]
    cdef float least = nearest[ahead]
    cdef double gap = <double>nearest[not ahead] - least, bits, margin
    cdef double spill = ldexp(2 * task.starts[2] * (weights[0] + weights[1]), -FLOAT_CUT)
    cdef double scores[2]
    cdef int64_t count
    # Under a narrow kernel, the nearest row alone outweighs the other class.
    bits = rate * (gap - 2 * doubt(task, query, nearest[not ahead]))
    if bits > 1 and bits > 1 + log2(task.priors[not ahead] / weights[ahead]):
        return ahead
    bits = rate * doubt(task, query, least + 2 * FLOAT_CUT / rate)
    if not (bits < 4 and 1e-25 < rate < 1e25):
        return UNSETTLED
    margin = exp2(2 * bits)
    for precise in range(2):
        for c in range(2):
            count = task.starts[c + 1] - task.starts[c]
            scores[c] = weights[c] * (
                float_sum(query.rough + task.starts[c], count, least, <float>rate) if precise
                else crude_sum(query.rough + task.starts[c], count, least, <float>rate))
        c = scores[1] > scores[0]
        if scores[c] > (scores[not c] + spill) * margin * (1.00005 if precise else 1.062):
            return c
    return UNSETTLED


cdef int exact_excess(Pass* task, Scratch* scratch, const Query* query) except -1 nogil:
    """Each slot's squared distance less the least. The nearest row then has weight 1."""
    cdef double least = INFINITY
    cdef int64_t i
    cdef int c
    scratch.exact.assign(task.starts[2], INFINITY)
    cdef double* excess = scratch.exact.data()
    for c in range(2):
        exact_distances(query.point, task.rows + c * task.sizes[0] * task.features, task.features,
                        <const int64_t*>NULL, task.sizes[c], excess + task.starts[c])
    if query.own >= 0:
        excess[query.own] = INFINITY
    for i in range(task.starts[2]):
        least = min(least, excess[i])
    for i in range(task.starts[2]):
        excess[i] = excess[i] - least if excess[i] > least * (1 + SAME_DISTANCE) else 0
    return 0


cdef double exact_vote(Pass* task, const double* excess, const double* weights,
                       double rate) noexcept nogil:
    cdef double spill = ldexp(2 * task.starts[2] * (weights[0] + weights[1]), -DOUBLE_CUT)
    cdef double scores[2]
    cdef int c
    for c in range(2):
        scores[c] = weights[c] * double_sum(excess + task.starts[c],
                                            task.starts[c + 1] - task.starts[c], 0.0, rate)
    if fabs(scores[1] - scores[0]) > 2e-11 * (scores[0] + scores[1]) + spill:
        return scores[1] > scores[0]
    return careful_vote(task, excess, weights, rate)


cdef int parzen_votes(Pass* task, Scratch* scratch, const Query* query,
                      double* votes) except -1 nogil:
    cdef double weights[2]
    cdef float nearest[2]
    cdef bint measured = False
    cdef int64_t size
    cdef size_t r
    cdef int c, i
    for c in range(2):
        size = task.sizes[c] - (task.starts[c] <= query.own < task.starts[c + 1])
        weights[c] = task.priors[c] / size if size else 0
        group_minima(query.rough + task.starts[c], task.starts[c + 1] - task.starts[c],
                     <int64_t>PANEL, scratch.minima.data())
        nearest[c] = INFINITY
        for i in range(PANEL):
            nearest[c] = min(nearest[c], scratch.minima[i])
    for r in range(task.rates.size()):
        votes[r] = UNSETTLED
        if query.length < INFINITY:
            votes[r] = screened_vote(task, query, nearest, weights, task.rates[r])
        if votes[r] == UNSETTLED:
            if not measured:
                exact_excess(task, scratch, query)
                measured = True
            votes[r] = exact_vote(task, scratch.exact.data(), weights, task.rates[r])
    return 0


cdef int gather_neighbours(Pass* task, Scratch* scratch, const Query* query) except -1 nogil:
    """Sort, by class, a superset of the largest_k nearest distances and all that tie with them."""
    cdef int64_t slots = task.starts[2], groups = scratch.minima.size(), found, i
    cdef int64_t* places = scratch.places.data()
    cdef int64_t counts[2]
    cdef double reach
    cdef int c
    # The k-th least of some groups' minima is at least the k-th least distance, and seldom by much.
    group_minima(query.rough, slots, groups, scratch.minima.data())
    reach = reach_of(<const float*>scratch.minima.data(), groups, task.largest_k)
    reach += doubt(task, query, reach)
    reach += doubt(task, query, reach)
    found = places_within(query.rough, slots, <float>min(reach, 1e38), places)
    counts[1] = 0
    for i in range(found):
        c = places[i] >= task.starts[1]
        counts[1] += c
        places[i] -= c * (task.starts[1] - task.sizes[0])
    counts[0] = found - counts[1]
    scratch.exact.resize(slots)
    exact_distances(query.point, task.rows, task.features, <const int64_t*>places, found,
                    scratch.exact.data())
    for c in range(2):
        scratch.near[c].resize(counts[c] + 1)
        sort_into(<const double*>scratch.exact.data() + c * counts[0], counts[c],
                  scratch.near[c].data())
        scratch.near[c][counts[c]] = INFINITY
    return 0


cdef void neighbour_votes(Pass* task, Scratch* scratch, double* votes) noexcept nogil:
    """Rows tied with the k-th neighbour share equally the places that the nearer ones leave."""
    cdef int64_t taken[2]
    cdef int64_t nearer[2]
    cdef int64_t within[2]
    cdef int64_t k, tied, lead
    cdef double kth = 0
    cdef size_t place
    cdef int c
    for c in range(2):
        taken[c] = nearer[c] = within[c] = 0
    for place in range(task.ks.size()):
        k = task.ks[place]
        while taken[0] + taken[1] < k:
            c = scratch.near[1][taken[1]] < scratch.near[0][taken[0]]
            kth = scratch.near[c][taken[c]]
            taken[c] += 1
        for c in range(2):
            while scratch.near[c][nearer[c]] * (1 + SAME_DISTANCE) < kth:
                nearer[c] += 1
            while scratch.near[c][within[c]] <= kth * (1 + SAME_DISTANCE):
                within[c] += 1
        tied = within[0] + within[1] - nearer[0] - nearer[1]
        lead = (tied * (nearer[1] - nearer[0]) + (k - nearer[0] - nearer[1])
                * ((within[1] - nearer[1]) - (within[0] - nearer[0])))
        votes[place] = 0.5 if lead == 0 else lead > 0


cdef int vote_for_group(void* context, int index, int worker) except -1 nogil:
    cdef Pass* task = <Pass*>context
    cdef Scratch* scratch = &task.scratch[worker]
    cdef int64_t slots = task.starts[2], first = <int64_t>index * QUERIES, q
    cdef int64_t count = min(<int64_t>QUERIES, task.query_count - first)
    cdef int64_t stride = slots + 16  # rows a power of two apart would share places in the cache
    cdef size_t width = task.rates.size() + task.ks.size()
    cdef Query queries[QUERIES]
    cdef double* votes
    scratch.rough.resize(QUERIES * stride + 16)
    scratch.places.resize(slots)
    scratch.minima.resize(min(slots, (task.largest_k // 8 + 1) * PANEL))
    scratch.queries.resize(QUERIES * (1 + task.features))
    cdef float* rough = aligned(scratch.rough.data())
    for q in range(count):
        queries[q].point = task.queries + (first + q) * task.features
        queries[q].length = pack(task, queries[q].point, -2, &scratch.queries[q], QUERIES)
        queries[q].rough = rough + q * stride
        queries[q].own = slot_of(task, first + q) if task.leave_out else -1
    rough_distances(<const float*>scratch.queries.data(), <const float*>aligned(task.panels.data()),
                    task.features, slots, stride, rough)
    for q in range(count):
        votes = task.votes + (first + q) * width
        if task.leave_out:
            rough[q * stride + queries[q].own] = INFINITY
        if not task.ks.empty():
            gather_neighbours(task, scratch, &queries[q])
            neighbour_votes(task, scratch, votes + task.rates.size())
        if not task.rates.empty():
            parzen_votes(task, scratch, &queries[q], votes)
    task.watch.spend(0)
    return 0


cdef inline float* aligned(float* start) noexcept nogil:
    """The next cache line, at most 16 floats on."""
    return <float*>((<size_t>start + 63) // 64 * 64)


cdef int fill_panels(Pass* task) except -1 nogil:
    cdef int64_t size = (1 + task.features) * PANEL, row, slot
    task.panels.assign(task.starts[2] // PANEL * size + 16, 0)
    cdef float* panels = aligned(task.panels.data())
    for slot in range(task.starts[2]):
        panels[slot // PANEL * size + slot % PANEL] = INFINITY
    task.radius = 0
    for row in range(task.sizes[0] + task.sizes[1]):
        slot = slot_of(task, row)
        task.radius = max(task.radius, pack(task, task.rows + row * task.features, 1,
                                            panels + slot // PANEL * size + slot % PANEL, PANEL))
    return 0


def fill_votes(const double[:, ::1] rows, sizes, const double[::1] centre,
               const double[:, ::1] queries, priors, rates, ks, double[:, ::1] votes, budget,
               int threads):
    """Fill `votes`, (queries, rates then ks). Without queries, each row is decided by the others.

    `rows` are the first class's and then the second's, with these `sizes`; each coordinate is
    within 2 of the `centre`. `ks` ascend, and leave enough rows to choose from.
    """
    cdef Pass task
    cdef Watch watch
    first, second = [(size + PANEL - 1) // PANEL * PANEL for size in sizes]
    task.rows, task.centre, task.features = &rows[0, 0], &centre[0], rows.shape[1]
    task.sizes, task.priors, task.starts = sizes, priors, [0, first, first + second]
    task.leave_out = queries is None
    task.queries = task.rows if task.leave_out else &queries[0, 0]
    task.query_count, task.votes = votes.shape[0], &votes[0, 0]
    task.rates, task.ks, task.largest_k = rates, ks, max(ks, default=0)
    task.scratch.resize(threads)
    task.watch = &watch
    open_watch(&watch, budget)
    with nogil:
        fill_panels(&task)
        run_tasks(vote_for_group, &task, (task.query_count + QUERIES - 1) // QUERIES, threads,
                  &watch)
    close_watch(&watch, budget)
