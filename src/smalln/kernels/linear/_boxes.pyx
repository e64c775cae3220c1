"""Branch and bound over boxes of linear rules.

A rule is a vector u, and gets row v right when u.v > 0. Up to scale, every u lies on a face of the
cube [-1, 1]^rank. A face is halved along each free coordinate in turn; a box is dropped when the
rows that it surely gets wrong already weigh as much as the best rule's errors.

Every region of rules with the same errors has a corner where rank - 1 independent rows have margin
zero, so a box with fewer undecided rows is dropped too. Where halving cannot tell the undecided
rows apart (they are dependent, or nearly), the box becomes a *knot* for exact arithmetic to settle.

Work goes in waves of boxes that all start from the same best rule and hand back what they do not
finish, so the result and the step count do not depend on the number of threads.
"""
from libc.math cimport fabs, ldexp
from libc.stdint cimport int32_t, int64_t
from libcpp.queue cimport priority_queue
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Watch, close_watch, open_watch, run_tasks


cdef extern from "box_split.h" nogil:
    cdef struct Undecided:
        double* low
        double* high
        int32_t* row
        int count
        int32_t wrong
        int32_t errors

    void keep_row(Undecided& to, double low, double high, int32_t row, int32_t weight, double sure)
    void split_box(const Undecided& box, const double* column, const int32_t* weights,
                   double width, double sure, Undecided* halves)


cdef enum:
    MAX_HALVINGS = 36  # of one coordinate; finer boxes would drown in rounding error
    PADDING = 8  # entries that the vector code may write past a list's end
    NODE_STEPS = 16  # what a split costs beyond its rows
    ROW_PRICE = 2  # the budget's steps for one step here, which is one row of one split
    SHORT_WAVE = 64  # boxes; a long search takes more, so that starting threads costs it little
    MAX_WAVE = 2048
    MAX_QUOTA = 1 << 22


cdef cppclass Box:
    vector[double] centre
    int face  # the coordinate held at +1 or -1
    int depth  # splits so far
    int stall  # splits since a row was last decided
    int32_t wrong
    int32_t errors


cdef cppclass Job:
    # One box of a wave, and what came of it.
    Box box
    int64_t steps
    int32_t best
    vector[double] rule  # a centre with `best` errors, if this job found one
    vector[Box] unfinished
    vector[pair[int32_t, vector[int32_t]]] knots


cdef cppclass Stack:
    # One thread's lists of undecided rows.
    vector[double] low
    vector[double] high
    vector[int32_t] row


cdef cppclass Wave:
    const double* columns  # (rank, n); each row of the problem has 1-norm at most 1
    const int32_t* weights
    int rank
    int n
    double slack  # bounds the error of any margin, rounding here included
    int64_t quota  # steps after which a job hands back its boxes
    vector[Job] jobs
    vector[Stack] stacks
    Watch* watch


cdef inline void place(Undecided* rows, Stack* stack, size_t start) noexcept nogil:
    rows.low = stack.low.data() + start
    rows.high = stack.high.data() + start
    rows.row = stack.row.data() + start


cdef int is_knot(Wave* wave, const Undecided* rows, int depth, int stalled_rounds) except -1 nogil:
    """Whether halving is no way to settle these rows, judged by their numerical rank."""
    cdef int rank = wave.rank, count = rows.count, i, j, step, top = 0
    cdef vector[double] matrix = vector[double](<size_t>count * rank)
    cdef vector[double] pivot_row = vector[double](rank)
    cdef double pivot = 0, factor
    for i in range(count):
        for j in range(rank):
            matrix[i * rank + j] = wave.columns[<size_t>j * wave.n + rows.row[i]]
    for step in range(rank):
        pivot = 0
        for i in range(count * rank):
            if fabs(matrix[i]) > pivot:
                pivot, top = fabs(matrix[i]), i
        if step < rank - 1 and pivot <= ldexp(1, -6 - depth // (rank - 1)):
            return True  # they share a line or more: the boxes along it would keep doubling
        if step == rank - 1:
            break
        for j in range(rank):
            pivot_row[j] = matrix[top - top % rank + j] / matrix[top]
        for i in range(count):
            factor = matrix[i * rank + top % rank]
            for j in range(rank):
                matrix[i * rank + j] -= factor * pivot_row[j]
    return pivot <= 16 * wave.slack and stalled_rounds >= 4  # they share a point


cdef int explore(Wave* wave, Job* job, Stack* stack, size_t used, const Undecided* rows,
                 int depth, int stall) except -1 nogil:
    """Search the box at job.box.centre depth first; `used` entries of the stack are taken."""
    cdef int free = wave.rank - 1, axis, first, half, turn
    cdef size_t room = rows.count + PADDING
    cdef Undecided halves[2]
    cdef double middle, width
    cdef bint knot

    if rows.errors < job.best:
        job.best = rows.errors
        job.rule = job.box.centre
    if rows.wrong >= job.best or rows.count < free:
        return 0
    if job.steps > wave.quota or used + 2 * room > stack.row.size():
        job.box.depth, job.box.stall = depth, stall
        job.box.wrong, job.box.errors = rows.wrong, rows.errors
        job.unfinished.push_back(job.box)
        return 0
    knot = depth >= MAX_HALVINGS * free
    if not knot and stall >= 2 * free and stall % free == 0:
        job.steps += rows.count * wave.rank * wave.rank
        knot = is_knot(wave, rows, depth, stall // free)
    if knot:
        job.knots.resize(job.knots.size() + 1)
        job.knots.back().first = rows.wrong
        job.knots.back().second.assign(rows.row, rows.row + rows.count)
        return 0

    axis = depth % free
    axis += axis >= job.box.face
    width = 1.0 / (<int64_t>1 << (depth // free))
    place(&halves[0], stack, used)
    place(&halves[1], stack, used + room)
    split_box(rows[0], wave.columns + <size_t>axis * wave.n, wave.weights, width,
              2 * wave.slack, halves)
    job.steps += rows.count + NODE_STEPS

    middle = job.box.centre[axis]
    first = halves[1].errors + halves[1].wrong < halves[0].errors + halves[0].wrong
    for turn in range(2):
        half = first ^ turn
        if halves[half].wrong < job.best:
            job.box.centre[axis] = middle + (half - 0.5) * width
            explore(wave, job, stack, used + 2 * room, &halves[half], depth + 1,
                    stall + 1 if halves[half].count == rows.count else 0)
    job.box.centre[axis] = middle
    return 0


cdef int run_job(void* context, int index, int worker) except -1 nogil:
    cdef Wave* wave = <Wave*>context
    cdef Job* job = &wave.jobs[index]
    cdef Stack* stack = &wave.stacks[worker]
    cdef int n = wave.n, free = wave.rank - 1, i, j, place_of_axis
    cdef size_t size = <size_t>(2 * min(wave.rank, 8) + 4) * n + 2048
    cdef const double* column
    cdef double* low
    cdef double* high
    cdef double reach, centre
    cdef Undecided rows

    stack.low.resize(size)
    stack.high.resize(size)
    stack.row.resize(size)
    low, high = stack.low.data(), stack.high.data()
    for i in range(n):
        low[i], high[i] = -wave.slack, wave.slack
    for j in range(wave.rank):
        column, centre, reach = wave.columns + <size_t>j * n, job.box.centre[j], 0
        if j != job.box.face:
            place_of_axis = j - (j > job.box.face)
            reach = ldexp(1, -((job.box.depth + free - 1 - place_of_axis) // free))
        for i in range(n):
            low[i] += centre * column[i] - reach * fabs(column[i])
            high[i] += centre * column[i] + reach * fabs(column[i])
    place(&rows, stack, 0)
    rows.count = rows.wrong = rows.errors = 0
    for i in range(n):
        keep_row(rows, low[i], high[i], i, wave.weights[i], 2 * wave.slack)

    explore(wave, job, stack, rows.count + PADDING, &rows, job.box.depth, job.box.stall)
    job.steps += <int64_t>n * (1 + wave.rank // 4)
    wave.watch.spend(ROW_PRICE * job.steps)
    return 0


cdef class BoxSearch:
    """The search for one labeling.

    `columns` is (rank, n), rank >= 2: the rows times the sign of their class, each with 1-norm at
    most 1 and within `error` of its true direction in that norm.
    """
    cdef const double[:, ::1] columns
    cdef const int32_t[::1] weights
    cdef Wave wave
    cdef vector[Box] boxes
    cdef priority_queue[pair[int64_t, int64_t]] queue  # (-promise, -place in `boxes`)
    cdef int64_t steps

    def __init__(self, const double[:, ::1] columns, const int32_t[::1] weights, double error):
        cdef Box box
        cdef int rank = columns.shape[0], side
        self.columns, self.weights = columns, weights
        self.wave.columns, self.wave.weights = &columns[0, 0], &weights[0]
        self.wave.rank, self.wave.n = rank, columns.shape[1]
        # Margins stay within about 1, and each split or coordinate rounds them at most thrice.
        self.wave.slack = error + ldexp((MAX_HALVINGS + 3) * rank, -52)
        box.depth = box.stall = box.wrong = box.errors = 0
        for side in range(2 * rank):
            box.face = side // 2
            box.centre.assign(rank, 0)
            box.centre[box.face] = 1 - 2 * (side % 2)
            self.push(box)

    cdef int push(self, Box& box) except -1:
        self.queue.push(pair[int64_t, int64_t](-box.errors, -<int64_t>self.boxes.size()))
        self.boxes.push_back(box)
        return 0

    @property
    def finished(self):
        return self.queue.empty()

    def advance(self, int32_t best, budget, int threads):
        """Run one wave in search of a rule with errors below `best`.

        Returns the least errors so far, the rule if this wave found it (else None), and the knots
        as (weight surely wrong, undecided rows).
        """
        cdef Watch watch
        cdef Wave* wave = &self.wave
        cdef Box* box
        cdef Job* job
        cdef int64_t restart = <int64_t>wave.n * wave.rank
        cdef int64_t most = min(max(self.steps >> 18, <int>SHORT_WAVE), <int>MAX_WAVE)
        cdef size_t i, k, size = min(2 * wave.rank + self.steps // (16 * restart), most)

        wave.quota = max(4 * restart, 2000, min(self.steps // 64, <int>MAX_QUOTA))
        wave.jobs.clear()
        while wave.jobs.size() < size and not self.queue.empty():
            box = &self.boxes[-self.queue.top().second]
            self.queue.pop()
            if box.wrong < best:
                wave.jobs.resize(wave.jobs.size() + 1)
                job = &wave.jobs.back()
                job.box, job.best, job.steps = box[0], best, 0
        threads = min(threads, most) if wave.quota > 10000 else 1
        if wave.stacks.size() < <size_t>threads:
            wave.stacks.resize(threads)
        wave.watch = &watch
        open_watch(&watch, budget)
        with nogil:
            run_tasks(run_job, wave, wave.jobs.size(), threads, &watch)
        close_watch(&watch, budget)
        self.steps += watch.spent() // ROW_PRICE

        rule, knots = None, []
        for i in range(wave.jobs.size()):
            if wave.jobs[i].best < best:
                best, rule = wave.jobs[i].best, wave.jobs[i].rule
        for i in range(wave.jobs.size()):
            job = &wave.jobs[i]
            for k in range(job.unfinished.size()):
                if job.unfinished[k].wrong < best:
                    self.push(job.unfinished[k])
            for k in range(job.knots.size()):
                if job.knots[k].first < best:
                    knots.append((job.knots[k].first, tuple(job.knots[k].second)))
        return best, rule, knots
