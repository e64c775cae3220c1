// The first cuts of a node that may yet give its best tree, and the bounds that rule others out.
//
// A *line* is one feature and one way to share the leaves between the two sides. A row that joins a
// side raises that side's fewest errors by 0 or 1, so a cut that has been probed bounds every other
// cut of its line. A *gap* is the cuts between two probed ones.
#pragma once
#include <climits>

#include "tree_nodes.h"

constexpr int ANY_LEAVES = INT_MAX;  // the depth is the only limit

struct Limits {
  int leaves, depth;

  // The same limits for `rows` rows, written in one way only.
  Limits within(int rows) const {
    const int levels = std::min({depth, leaves - 1, rows - 1});
    const bool binds = leaves < std::min<int64_t>(rows, int64_t(1) << std::min(levels, 31));
    return {binds ? leaves : ANY_LEAVES, levels};
  }
  int most_leaves() const { return std::min(leaves, 1 << std::min(depth, 30)); }
};

struct Line {
  const Column* column;
  int leaves[2];        // left and right
  const int32_t* cuts;  // rows on the left
  const int32_t* leaf;  // where one side is a single leaf, its errors at each cut
  int purest;           // rows on the left of the cut to probe first, or 0
  int whole[2];         // lower bounds for each side when it has all the rows
};

struct Probed {
  int size;       // rows on the left
  int errors[2];  // lower bounds for the two sides
};

struct Gap {
  int line, first, last;  // the open cuts, both included
  Probed low, high;

  int side_bound(const Line& line, int cut, int side) const {
    if (line.leaves[side] == 1) return line.leaf[cut];
    const int size = line.cuts[cut];
    return side ? std::max(high.errors[1], low.errors[1] - (size - low.size))
                : std::max(low.errors[0], high.errors[0] - (high.size - size));
  }
  int bound(const Line& line, int cut) const {
    return side_bound(line, cut, 0) + side_bound(line, cut, 1);
  }

  // Drop the cuts at either end that cannot get below `bar`; false if none is left.
  bool narrow(const Line& line, int rows, int bar) {
    if (low.errors[0] + high.errors[1] >= bar) return false;
    if (low.size == 0) low.errors[1] = line.whole[1];
    if (high.size == rows) high.errors[0] = line.whole[0];
    while (first <= last && bound(line, first) >= bar) first++;
    while (first < last && bound(line, last) >= bar) last--;
    return first <= last;
  }

  // The first open cut with at least `size` rows on its left, or else the last.
  int cut_at(const Line& line, int size) const {
    return std::lower_bound(line.cuts + first, line.cuts + last, size) - line.cuts;
  }
};

// The cuts worth trying with a single leaf on `side`, and that leaf's errors: it may as well take
// every further row that costs it nothing. Returns how many. `errors` has 2 * node.count places.
inline int cuts_for_a_leaf(const Table& table, const Node& node, const Column& column, int side,
                           std::vector<int>& counts, int32_t* cuts, int32_t* errors) {
  leaf_errors_by_cut(table, node, column, side, counts, errors);
  int kept = 0;
  for (int i = 0, before = -1; i < column.cut_count; i++) {
    const int own = errors[i], after = i + 1 < column.cut_count ? errors[i + 1] : -1;
    cuts[kept] = column.cuts[i];
    errors[kept] = own;
    kept += own != (side ? before : after);
    before = own;
  }
  return kept;
}
