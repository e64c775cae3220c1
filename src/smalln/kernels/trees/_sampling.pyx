"""An unbiased estimate of the number of labelings that trees realise.

Draw a random tree, and let P be the chance of drawing any tree that gives the same labeling. Each
labeling then adds 1 to the mean of 1 / P, which is therefore their number.

A node of n rows and l > 1 leaves stays a leaf with chance 1 / n. Otherwise it takes at random a
feature, one of that feature's cuts, and one of the l - 1 ways to share the leaves. Only *tidy*
trees count, which keeps the sum for P short, and every labeling has one: a node is a leaf if its
labels are all the same, and a side that was given one leaf takes every further row that it can.
"""
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Watch, close_watch, open_watch


cdef struct Table:
    const int32_t* ranks  # (features, rows)
    const int32_t* order
    int rows
    int features
    uint8_t* labels
    const double* uniforms  # the next to use


cdef cppclass Node:
    vector[uint8_t] holds  # by row
    int size
    int ones


cdef inline void put(Table* table, Node* node, int row, int change) noexcept nogil:
    node.holds[row] += change
    node.size += change
    node.ones += change * table.labels[row]


cdef inline bint pure(Node* node) noexcept nogil:
    return node.ones == 0 or node.ones == node.size


cdef int cuts_of(Table* table, Node* node, int feature) noexcept nogil:
    cdef const int32_t* order = table.order + <size_t>feature * table.rows
    cdef const int32_t* ranks = table.ranks + <size_t>feature * table.rows
    cdef int place, cuts = -1, last = -1
    if ranks[order[table.rows - 1]] == table.rows - 1:  # no ties
        return node.size - 1
    for place in range(table.rows):
        if node.holds[order[place]]:
            cuts += ranks[order[place]] != last
            last = ranks[order[place]]
    return cuts


cdef int peel(Table* table, Node* node, int feature, bint from_top) noexcept nogil:
    """Take the most rows of one label that a cut can take from an end; return their number."""
    cdef const int32_t* order = table.order + <size_t>feature * table.rows
    cdef const int32_t* ranks = table.ranks + <size_t>feature * table.rows
    cdef int place, row, last = -1, end = 0, before = node.size
    for place in range(table.rows):
        row = order[table.rows - 1 - place if from_top else place]
        if node.holds[row]:
            if last >= 0 and ranks[row] != ranks[last]:
                end = place
            if last >= 0 and table.labels[row] != table.labels[last]:
                break
            last = row
    for place in range(end):
        row = order[table.rows - 1 - place if from_top else place]
        put(table, node, row, -<int>node.holds[row])
    return before - node.size


cdef double chance(Table* table, Node* node, int leaves) except -1 nogil:
    """That of drawing, at this node, a tidy tree with its labels."""
    cdef double overall = 0, total, low_chance
    cdef int feature, share, place, row, last
    cdef const int32_t* ranks
    cdef Node low, high
    if pure(node):
        return 0.5 if leaves == 1 else 0.5 / node.size
    if leaves == 1:
        return 0
    for feature in range(table.features):
        total = 0
        for from_top in range(1 if leaves == 2 else 2):
            high = node[0]
            if peel(table, &high, feature, from_top):
                total += 0.5 * chance(table, &high, leaves - 1)
        ranks = table.ranks + <size_t>feature * table.rows
        for share in range(2, leaves - 1):
            high, last = node[0], -1
            low.holds.assign(table.rows, 0)
            low.size = low.ones = 0
            for place in range(table.rows):
                row = table.order[<size_t>feature * table.rows + place]
                if not node.holds[row]:
                    continue
                if not pure(&low) and not pure(&high) and ranks[row] != ranks[last]:
                    low_chance = chance(table, &low, share)
                    if low_chance == 0:
                        break  # more rows cannot make it fit
                    total += low_chance * chance(table, &high, leaves - share)
                put(table, &low, row, 1)
                put(table, &high, row, -1)
                last = row
        if total:
            overall += total / cuts_of(table, node, feature)
    return overall * (1 - 1.0 / node.size) / table.features / (leaves - 1)


cdef inline int pick(Table* table, int choices) noexcept nogil:
    cdef double uniform = table.uniforms[0]
    table.uniforms += 1
    return <int>(uniform * choices)


cdef int draw(Table* table, Node* node, int leaves) except -1 nogil:
    """Label the node's rows by a random tree; return whether it is tidy."""
    cdef int feature, wanted, share, place, row, last = -1, side
    cdef const int32_t* ranks
    cdef Node sides[2]
    cdef Node rest
    if leaves == 1 or pick(table, node.size) == 0:
        side = pick(table, 2)
        node.ones = side * node.size
        for row in range(table.rows):
            table.labels[row] = side if node.holds[row] else table.labels[row]
        return True
    feature, share = pick(table, table.features), 1 + pick(table, leaves - 1)
    wanted = cuts_of(table, node, feature)
    if wanted == 0:
        return False
    wanted, ranks = 1 + pick(table, wanted), table.ranks + <size_t>feature * table.rows
    sides[0].holds.assign(table.rows, 0)
    sides[0].size = sides[0].ones = 0
    sides[1] = node[0]
    for place in range(table.rows):
        row = table.order[<size_t>feature * table.rows + place]
        if node.holds[row]:
            wanted -= ranks[row] != last
            if wanted < 0:
                break
            put(table, &sides[0], row, 1)
            put(table, &sides[1], row, -1)
            last = ranks[row]
    if not draw(table, &sides[0], share) or not draw(table, &sides[1], leaves - share):
        return False
    node.ones = sides[0].ones + sides[1].ones
    if 1 < share < leaves - 1:
        return not pure(&sides[0]) and not pure(&sides[1])
    side, rest = share > 1, node[0]
    return not pure(node) and peel(table, &rest, feature, side) == sides[side].size


def fill_estimates(const int32_t[:, ::1] ranks, const int32_t[:, ::1] order, int leaves,
                   const double[:, ::1] uniforms, double[::1] estimates, budget):
    """One estimate for each row of `uniforms`, which holds 6 numbers in [0, 1) for each leaf.

    `ranks` and `order` are (features, rows), for distinct rows.
    """
    cdef vector[uint8_t] labels = vector[uint8_t](ranks.shape[1])
    cdef Table table = Table(&ranks[0, 0], &order[0, 0], ranks.shape[1], ranks.shape[0],
                             labels.data(), NULL)
    cdef Node root
    cdef Watch watch
    cdef Py_ssize_t i
    root.holds.assign(table.rows, 1)
    root.size, root.ones = table.rows, 0
    open_watch(&watch, budget)
    with nogil:
        for i in range(estimates.shape[0]):
            table.uniforms = &uniforms[i, 0]
            estimates[i] = 1 / chance(&table, &root, leaves) if draw(&table, &root, leaves) else 0
            if watch.spend(0):
                break
    close_watch(&watch, budget)
