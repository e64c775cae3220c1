// The rows that reach a node of a tree, sorted by every feature that still varies among them.
#pragma once
#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "buffers.h"

struct Table {
  const int32_t* ranks;   // (features, rows); equal values share a rank
  const int32_t* order;   // (features, rows): the rows, sorted by rank
  const int32_t* labels;  // from 0 to classes - 1
  int rows, features, classes;
};

// Twice a row's number, plus 1 if its value is larger than that of the entry before it.
typedef uint32_t Entry;
inline int row_of(Entry entry) { return entry >> 1; }

struct Column {
  int feature;
  const Entry* entries;
  const int32_t* cuts;  // the numbers of rows that a cut can have on its left, rising
  int cut_count;
};

class Node {
 public:
  int count = 0;
  int64_t cut_count = 0;
  std::vector<Column> columns;
  std::vector<int> totals;  // rows of each class

  void take_all(const Table& table) {
    start(table.rows, table.features, table.classes);
    for (int row = 0; row < count; row++) totals[table.labels[row]]++;
    for (int feature = 0; feature < table.features; feature++) {
      const int32_t* ranks = table.ranks + size_t(feature) * count;
      const int32_t* order = table.order + size_t(feature) * count;
      Entry* entries = next_entries();
      for (int i = 0; i < count; i++)
        entries[i] = 2u * order[i] + (i && ranks[order[i]] != ranks[order[i - 1]]);
      keep_column(feature);
    }
  }

  // Become the `size` rows of `parent` that start at `first`. `kept` has a zero for every row of
  // the table, before and after.
  void take(const Table& table, const Node& parent, const Entry* first, int size, uint8_t* kept) {
    start(size, parent.columns.size(), table.classes);
    for (int i = 0; i < size; i++) {
      kept[row_of(first[i])] = 1;
      totals[table.labels[row_of(first[i])]]++;
    }
    for (const Column& column : parent.columns) {
      Entry* to = next_entries();
      Entry rise = 0;
      for (const Entry *from = column.entries, *end = from + parent.count; from < end; from++) {
        const Entry entry = *from | rise, keep = kept[row_of(*from)];
        *to = entry;
        to += keep;
        rise = entry & (keep ^ 1);
      }
      keep_column(column.feature);
    }
    for (int i = 0; i < size; i++) kept[row_of(first[i])] = 0;
  }

  int leaf_errors() const { return count - *std::max_element(totals.begin(), totals.end()); }

  // A tree names no more classes than it has leaves.
  int unnamed_rows(int leaves) const {
    if (size_t(leaves) >= totals.size()) return 0;
    std::vector<int> sorted = totals;
    std::nth_element(sorted.begin(), sorted.begin() + leaves, sorted.end(), std::greater<int>());
    int rows = 0;
    for (size_t k = leaves; k < sorted.size(); k++) rows += sorted[k];
    return rows;
  }

 private:
  void start(int rows, size_t features, int classes) {
    count = rows;
    cut_count = 0;
    columns.clear();
    totals.assign(classes, 0);
    at_least(entries_, features * rows + 1);
    at_least(cuts_, features * rows + 1);
  }

  Entry* next_entries() { return entries_.data() + columns.size() * count; }

  void keep_column(int feature) {
    const Entry* entries = next_entries();
    int32_t* cuts = cuts_.data() + cut_count;
    int found = 0;
    for (int i = 1, end = count; i < end; i++) {
      cuts[found] = i;
      found += entries[i] & 1;
    }
    if (found) columns.push_back({feature, entries, cuts, found});
    cut_count += found;
  }

  std::vector<Entry> entries_;
  std::vector<int32_t> cuts_;
};

// The errors of a single leaf on the left (`side` 0) or the right (1) of each cut.
inline void leaf_errors_by_cut(const Table& table, const Node& node, const Column& column, int side,
                               std::vector<int>& counts, int32_t* errors) {
  counts.assign(table.classes, 0);
  int32_t* by_size = errors + column.cut_count;  // scratch, of node.count + 1 places
  for (int size = 1, most = 0; size <= node.count; size++) {
    const Entry entry = column.entries[side ? node.count - size : size - 1];
    most = std::max(most, ++counts[table.labels[row_of(entry)]]);
    by_size[size] = size - most;
  }
  for (int i = 0; i < column.cut_count; i++)
    errors[i] = by_size[side ? node.count - column.cuts[i] : column.cuts[i]];
}

// The cut of least Gini impurity, as the rows on its left, and its purity (larger is better).
inline std::pair<int, double> purest_cut(const Table& table, const Node& node, const Column& column,
                                         std::vector<int>& counts) {
  counts.assign(table.classes, 0);
  int64_t left = 0, right = 0;  // sums of the classes' squared sizes
  for (const int total : node.totals) right += int64_t(total) * total;
  std::pair<int, double> best{0, -1};
  for (int i = 0, size = 0; i < column.cut_count; i++) {
    for (; size < column.cuts[i]; size++) {
      const int label = table.labels[row_of(column.entries[size])], before = counts[label]++;
      left += 2 * int64_t(before) + 1;
      right -= 2 * int64_t(node.totals[label] - before) - 1;
    }
    const double purity = double(left) / size + double(right) / (node.count - size);
    if (purity > best.second) best = {size, purity};
  }
  return best;
}
