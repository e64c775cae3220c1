"""The labelings that trees realise.

The family of a set of rows and a number of leaves is the union, over cuts and ways to share the
leaves, of the products of the two sides' families. A labeling and its complement are stored once,
as the one with 0 on the set's first row. The families that the root needs are listed from the top
down, then built from the fewest leaves up, each level in parallel.
"""
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Meter, Watch, close_watch, open_watch, run_tasks


cdef extern from "label_set.h" nogil:
    enum: MAPPED_ROWS

    cdef cppclass LabelSet:
        vector[uint64_t] members
        void setup(int words, int rows) except +
        size_t size()
        const uint64_t* at(size_t place)
        void clear() except +
        int64_t find(const uint64_t* key)
        void add(const uint64_t* key) except +
        void add_products(const vector[uint64_t]& firsts, const vector[uint64_t]& seconds,
                          const uint64_t* rest) except +

cdef extern from "label_union.h" nogil:
    cdef cppclass LabelUnion:
        void add(vector[uint64_t]* firsts, vector[uint64_t]* seconds, const uint64_t* rest,
                 int words) except +
        int products()
        int parts()
        void sort(int index) except +
        size_t count(int part) except +

cdef extern from * nogil:
    int popcount "__builtin_popcountll" (uint64_t word)


MOST_ROWS_FOR_ERRORS = MAPPED_ROWS

cdef enum:
    # What is stored is charged far above its time, so that the budget bounds memory too.
    HASHED_WORD_STEPS = 200
    FAMILY_STEPS = 2000


cdef cppclass Families:
    const int32_t* ranks  # (features, rows)
    const int32_t* order
    int rows
    int features
    int words
    int64_t product_steps
    vector[LabelSet] subsets  # by number of leaves: the sets of rows whose family is needed
    vector[vector[vector[uint64_t]]] built  # by number of leaves, then place in `subsets`
    vector[uint64_t] constant  # the family of one leaf
    vector[LabelSet] scratch  # by thread
    int leaves  # the level being built
    LabelSet root_cuts
    bint in_parts  # whether the level being built is the root, and is only to be counted
    LabelUnion root
    vector[size_t] counts  # of the root's labelings, in parts
    Watch* watch


cdef inline int size_of(const uint64_t* subset, int words) noexcept nogil:
    cdef int w, size = 0
    for w in range(words):
        size += popcount(subset[w])
    return size


cdef int list_cuts(Families* families, const uint64_t* subset, LabelSet* cuts) except -1 nogil:
    """Each distinct way to cut `subset`, as the side that holds its first row."""
    cdef int words = families.words, feature, i, w, row, last, first = 0
    cdef vector[uint64_t] low, high = vector[uint64_t](words)
    cdef size_t offset
    while not subset[first >> 6] >> (first & 63) & 1:
        first += 1
    cuts.setup(words, 0)
    for feature in range(families.features):
        offset, last = <size_t>feature * families.rows, -1
        low.assign(words, 0)
        for i in range(families.rows):
            row = families.order[offset + i]
            if not subset[row >> 6] >> (row & 63) & 1:
                continue
            if last >= 0 and families.ranks[offset + row] != families.ranks[offset + last]:
                for w in range(words):
                    high[w] = subset[w] ^ low[w]
                cuts.add(low.data() if low[first >> 6] >> (first & 63) & 1 else high.data())
            low[row >> 6] |= <uint64_t>1 << (row & 63)
            last = row
    return 0


cdef int join(Families* families, const uint64_t* subset, const uint64_t* side, int leaves,
              LabelSet* family, Meter* meter) except -1 nogil:
    """Add to `family` all that one cut gives. With no family, list the sides' families instead."""
    cdef int words = families.words, w, share
    cdef vector[uint64_t] rest = vector[uint64_t](words)
    cdef vector[uint64_t]* firsts
    cdef vector[uint64_t]* seconds
    for w in range(words):
        rest[w] = subset[w] ^ side[w]
    # A side has no use for more leaves than it has rows.
    for share in range(max(1, leaves - size_of(rest.data(), words)),
                       min(leaves - 1, size_of(side, words)) + 1):
        if family == NULL:
            if share > 1:
                families.subsets[share].add(side)
            if leaves - share > 1:
                families.subsets[leaves - share].add(rest.data())
            continue
        firsts = family_of(families, side, share)
        seconds = family_of(families, rest.data(), leaves - share)
        if meter.spend(50 + <int64_t>(firsts.size() // words) * (seconds.size() // words)
                       * families.product_steps):
            break
        if families.in_parts:
            families.root.add(firsts, seconds, rest.data(), words)
        else:
            family.add_products(firsts[0], seconds[0], rest.data())
    return 0


cdef inline vector[uint64_t]* family_of(Families* families, const uint64_t* subset,
                                        int leaves) noexcept nogil:
    if leaves == 1:
        return &families.constant
    return &families.built[leaves][families.subsets[leaves].find(subset)]


cdef int expand(Families* families, const uint64_t* subset, int leaves, LabelSet* family,
                Meter* meter) except -1 nogil:
    cdef LabelSet cuts
    cdef size_t cut
    list_cuts(families, subset, &cuts)
    meter.spend(4 * <int64_t>families.rows * families.features + 50 * cuts.members.size())
    for cut in range(cuts.size()):
        join(families, subset, cuts.at(cut), leaves, family, meter)
    return 0


cdef int build_family(void* context, int index, int worker) except -1 nogil:
    cdef Families* families = <Families*>context
    cdef LabelSet* family = &families.scratch[worker]
    cdef Meter meter
    meter.attach(families.watch)
    expand(families, families.subsets[families.leaves].at(index), families.leaves, family, &meter)
    families.built[families.leaves][index] = family.members
    family.clear()
    meter.flush()
    return 0


cdef int build_root_cut(void* context, int index, int worker) except -1 nogil:
    cdef Families* families = <Families*>context
    cdef Meter meter
    meter.attach(families.watch)
    join(families, families.subsets[families.leaves].at(0), families.root_cuts.at(index),
         families.leaves, &families.scratch[worker], &meter)
    meter.flush()
    return 0


cdef int sort_product(void* context, int index, int _worker) except -1 nogil:
    (<Families*>context).root.sort(index)
    (<Families*>context).watch.spend(0)
    return 0


cdef int count_part(void* context, int index, int _worker) except -1 nogil:
    cdef Families* families = <Families*>context
    families.counts[index] = families.root.count(index)
    families.watch.spend(0)
    return 0


cdef int count_root(Families* families, int threads) except -1 nogil:
    families.in_parts = True
    run_tasks(build_root_cut, families, families.root_cuts.size(), 1, families.watch)
    run_tasks(sort_product, families, families.root.products(), threads, families.watch)
    families.counts.resize(families.root.parts())
    run_tasks(count_part, families, families.root.parts(), threads, families.watch)
    return 0


cdef int build_root(Families* families, int leaves, int threads) except -1 nogil:
    """Fill `counts`. With few rows, also leave the family of all of them in scratch[0]."""
    cdef vector[uint64_t] everything = vector[uint64_t](families.words)
    cdef int level, i
    cdef size_t place, listed = 0, before
    cdef Meter meter
    meter.attach(families.watch)
    for i in range(families.rows):
        everything[i >> 6] |= <uint64_t>1 << (i & 63)
    families.constant.resize(families.words)
    families.subsets.resize(leaves + 1)
    families.built.resize(leaves + 1)
    for level in range(leaves + 1):
        families.subsets[level].setup(families.words, 0)
    families.subsets[leaves].add(everything.data())
    for level in range(leaves, 2, -1):
        for place in range(families.subsets[level].size()):
            expand(families, families.subsets[level].at(place), level, NULL, &meter)
            before, listed = listed, 0
            for i in range(level):
                listed += families.subsets[i].size()
            if meter.spend(FAMILY_STEPS * families.words * (listed - min(before, listed))):
                return 0
    meter.flush()

    families.scratch.resize(threads)
    for i in range(threads):
        families.scratch[i].setup(families.words, families.rows)
    for level in range(2, leaves):
        families.leaves = level
        families.built[level].resize(families.subsets[level].size())
        run_tasks(build_family, families, families.built[level].size(), threads, families.watch)
    families.leaves = leaves
    list_cuts(families, everything.data(), &families.root_cuts)
    if families.rows > MAPPED_ROWS:
        return count_root(families, threads)
    run_tasks(build_root_cut, families, families.root_cuts.size(), threads, families.watch)
    for i in range(1, threads):
        for place in range(0 if families.watch.stopped() else families.scratch[i].size()):
            families.scratch[0].add(families.scratch[i].at(place))
    families.counts.push_back(families.scratch[0].size())
    return 0


cdef int total_errors(vector[uint64_t]& family, int rows, uint64_t* total) except -1 nogil:
    """Sum, over all 2^rows labelings, the distance to the nearest one in the family.

    The map of labelings reached grows by one changed label at a time.
    """
    cdef uint64_t[6] low_halves = [0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                   0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF]
    cdef uint64_t labelings = <uint64_t>1 << rows, member, word, missing
    cdef size_t words = (labelings + 63) // 64, w
    cdef vector[uint64_t] reached = vector[uint64_t](words), grown
    cdef int row
    for member in family:
        for _ in range(2):
            member ^= labelings - 1
            reached[member >> 6] |= <uint64_t>1 << (member & 63)
    total[0] = 0
    while True:
        missing = labelings
        for w in range(words):
            missing -= popcount(reached[w])
        if missing == 0:
            return 0
        total[0] += missing
        grown = reached
        for row in range(min(rows, 6)):
            for w in range(words):
                word = reached[w]
                grown[w] |= ((word & low_halves[row]) << (1 << row)
                             | (word >> (1 << row)) & low_halves[row])
        for row in range(6, rows):
            for w in range(words):
                grown[w] |= reached[w ^ (<size_t>1 << (row - 6))]
        reached.swap(grown)


def count_labelings(const int32_t[:, ::1] ranks, const int32_t[:, ::1] order, int leaves,
                    bint with_errors, budget, int threads):
    """The number of labelings, and on request the fewest errors summed over all labelings.

    `ranks` and `order` are (features, rows), for distinct rows; 2 <= leaves <= rows.
    """
    cdef Families families
    cdef Watch watch
    cdef uint64_t errors = 0
    families.ranks, families.order, families.watch = &ranks[0, 0], &order[0, 0], &watch
    families.features, families.rows = ranks.shape[0], ranks.shape[1]
    families.in_parts = False
    families.words = (families.rows + 63) // 64
    families.product_steps = (8 if families.rows <= MAPPED_ROWS
                              else 2 * HASHED_WORD_STEPS * families.words)
    open_watch(&watch, budget)
    with nogil:
        build_root(&families, leaves, min(threads, 64))
        if with_errors and not watch.stopped():
            total_errors(families.scratch[0].members, families.rows, &errors)
    close_watch(&watch, budget)
    return 2 * sum(list(families.counts)), errors
