"""The search for the best tree, which is in native/tree_search.h."""
from libc.stdint cimport int32_t
from libcpp.memory cimport unique_ptr
from libcpp.pair cimport pair
from libcpp.vector cimport vector

from smalln.kernels.native.team cimport Watch, close_watch, open_watch


cdef extern from "tree_search.h" nogil:
    cdef struct Table:
        const int32_t* ranks
        const int32_t* order
        const int32_t* labels
        int rows
        int features
        int classes

    cdef struct Limits:
        int leaves
        int depth

    cdef cppclass Tree:
        pass

    cdef cppclass Solution:
        int errors
        bint has_tree
        Tree tree

    cdef cppclass Engine "TreeSearch":
        Engine(const Table& table, int threads) except +
        Solution search(Limits limits, int floor, int beat, Watch* watch) except +
        vector[pair[int, int]] finish(const Tree& tree, int depth, Watch* watch) except +


cdef class TreeSearch:
    """The search for one labeling, with classes numbered from 0.

    `ranks` and `order` are (features, rows): dense ranks, and the rows sorted by them. `errors` and
    `splits()` are those of the best tree so far, so they are usable after the budget has run out.
    """
    cdef object arrays
    cdef unique_ptr[Engine] engine
    cdef Tree tree
    cdef readonly int errors

    def __init__(self, const int32_t[:, ::1] ranks, const int32_t[:, ::1] order,
                 const int32_t[::1] labels, int classes, int beat, int threads):
        self.arrays, self.errors = (ranks, order, labels), beat
        self.engine.reset(new Engine(
            Table(&ranks[0, 0], &order[0, 0], &labels[0], ranks.shape[1], ranks.shape[0], classes),
            threads))

    def run(self, int leaves, int depth, int floor, budget):
        """Look for a tree with fewer than `errors` errors. None has fewer than `floor`."""
        cdef Watch watch
        cdef Solution found
        open_watch(&watch, budget)
        with nogil:
            found = self.engine.get().search(Limits(leaves, depth), floor, self.errors, &watch)
        if found.has_tree and found.errors < self.errors:
            self.errors, self.tree = found.errors, found.tree
        close_watch(&watch, budget)

    def splits(self, int depth, allowance):
        """(feature, largest rank on the left) for each node in preorder; a leaf has feature -1.

        The budget `allowance` goes on a search for an equally good tree with fewer leaves.
        """
        cdef Watch watch
        cdef vector[pair[int, int]] splits
        open_watch(&watch, allowance)
        with nogil:
            splits = self.engine.get().finish(self.tree, depth, &watch)
        watch.raise_pending()
        return splits
