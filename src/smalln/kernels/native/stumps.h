// The inner loop of the tree search: the best stump on each side of 32 cuts at once.
//
// Each vector lane is a cut, of any feature. The rows are walked in every feature's order, and a
// word for each row says on which side of each cut it lies.
#pragma once
#include "simd.h"
#include "tree_nodes.h"

constexpr int STUMP_CUTS = 32;

struct RowState {
  uint32_t sides;  // has lane_bit(lane) if the row is on the left of that lane's cut
  int32_t label;   // of two classes, +1 or -1 in both halves of the word; else the class
};

inline int32_t stump_label(const Table& table, int row) {
  return table.classes > 2 ? table.labels[row] : table.labels[row] ? 0x10001 : -1;
}

// A word repeated across 16-bit lanes shows its low half to the even ones.
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
constexpr uint32_t lane_bit(int lane) { return 1u << (lane / 2 + 16 * (lane % 2)); }

template <typename T>
struct LaneBits {
  T bits[STUMP_CUTS] = {};
  constexpr LaneBits() {
    for (int lane = 0; lane < STUMP_CUTS; lane++)
      bits[lane] = sizeof(T) == 2 ? T(1u << lane / 2) : T(lane_bit(lane));
  }
};
template <typename T>
constexpr LaneBits<T> kLaneBits;

// A column from one end, short of the other end's run of equal values, which no cut divides.
struct Walk {
  const Entry* first;
  int length, step, ahead;  // a cut follows entry e if e[ahead] is odd
  bool irregular;           // whether cuts and ties alternate too much for a branch on them

  Walk(const Column& column, int count) {
    const int forward = column.cuts[column.cut_count - 1], backward = count - column.cuts[0];
    ahead = forward <= backward;
    first = ahead ? column.entries : column.entries + count - 1;
    length = std::min(forward, backward);
    step = ahead ? 1 : -1;
    irregular = 16 * int64_t(std::min(column.cut_count, length - column.cut_count)) > length;
  }
};

// Two classes: a stump's right rows less its wrong rows are |2 * (running sum of signs) - total|.
template <int Bits, typename T>
ALWAYS_INLINE void two_class_stumps(const Node& node, const RowState* rows, int start,
                                    const int32_t* sizes, int32_t* errors) {
  typedef typename Lanes<T, Bits>::type V;
  typedef typename Lanes<int32_t, Bits>::type Words;
  const V bit = *(const V*)(kLaneBits<T>.bits + start);
  V left = {}, both = {}, low[2] = {}, high[2] = {};
  auto add = [&](Entry entry) __attribute__((always_inline)) {
    const RowState& row = rows[row_of(entry)];
    const V sign = V(Words{} + (sizeof(T) == 2 ? row.label : row.label >> 16));
    left = (V(Words{} + int32_t(row.sides)) & bit) != 0 ? left + sign : left;
    both += sign;
  };
  auto note = [&](const V& sum, int side) __attribute__((always_inline)) {
    low[side] = sum < low[side] ? sum : low[side];
    high[side] = sum > high[side] ? sum : high[side];
  };
  for (const Column& column : node.columns) {
    const Walk walk(column, node.count);
    const Entry* entry = walk.first;
    left = both = V{};
    if (walk.irregular)
      for (int i = walk.length; i--; entry += walk.step) {
        add(*entry);
        const V cut = V(Words{} - int32_t(entry[walk.ahead] & 1));
        note(left & cut, 0);
        note((both - left) & cut, 1);
      }
    else
      for (int i = walk.length; i--; entry += walk.step) {
        add(*entry);
        if (entry[walk.ahead] & 1) note(left, 0), note(both - left, 1);
      }
  }
  left = both = V{};
  for (int i = 0; i < node.count; i++) add(node.columns[0].entries[i]);
  T sums[6][Lanes<T, Bits>::count];
  *(V*)sums[0] = left, *(V*)sums[1] = both - left;
  *(V*)sums[2] = low[0], *(V*)sums[3] = low[1], *(V*)sums[4] = high[0], *(V*)sums[5] = high[1];
  for (int side = 0; side < 2; side++)
    for (int c = 0; c < Lanes<T, Bits>::count; c++) {
      const int size = side ? node.count - sizes[start + c] : sizes[start + c];
      const int total = sums[side][c];
      const int score = std::max(2 * sums[4 + side][c] - total, total - 2 * sums[2 + side][c]);
      errors[side * STUMP_CUTS + start + c] = (size - score) / 2;
    }
}

// More classes. `closed` is the most right rows of a first leaf that ends at a cut passed so far,
// and a class's `second` the most right rows so far of a stump whose second leaf names that class.
template <int Bits, typename T>
ALWAYS_INLINE void many_class_stumps(const Node& node, const RowState* rows, int start,
                                     const int32_t* sizes, int32_t* errors, char* scratch) {
  typedef typename Lanes<T, Bits>::type V;
  typedef typename Lanes<int32_t, Bits>::type Words;
  struct Tally {
    V total[2], seen[2], second[2];
  };
  const V bit = *(const V*)(kLaneBits<T>.bits + start);
  Tally *const tallies = (Tally*)scratch, *const end = tallies + node.totals.size();
  for (Tally* tally = tallies; tally < end; tally++) *tally = Tally{};
  for (int i = 0; i < node.count; i++) {
    const RowState& row = rows[row_of(node.columns[0].entries[i])];
    const V left = (V(Words{} + int32_t(row.sides)) & bit) != 0;  // -1 or 0
    tallies[row.label].total[0] -= left;
    tallies[row.label].total[1] += left + 1;
  }
  V best[2] = {};
  for (const Column& column : node.columns) {
    const Walk walk(column, node.count);
    const Entry* entry = walk.first;
    V most[2] = {}, closed[2] = {};
    for (int i = walk.length; i--; entry += walk.step) {
      const RowState& row = rows[row_of(*entry)];
      Tally& tally = tallies[row.label];
      const V left = (V(Words{} + int32_t(row.sides)) & bit) != 0;
      const V cut = V(Words{} - int32_t(entry[walk.ahead] & 1));
#pragma GCC unroll 2
      for (int side = 0; side < 2; side++) {
        const V here = side ? ~left : left, seen = tally.seen[side] - here;
        const V second = tally.second[side];
        tally.seen[side] = seen;
        tally.second[side] = (second > closed[side] ? second : closed[side]) - here;
        most[side] = seen > most[side] ? seen : most[side];
        const V ended = most[side] & cut;
        closed[side] = ended > closed[side] ? ended : closed[side];
      }
    }
    for (Tally* tally = tallies; tally < end; tally++)
#pragma GCC unroll 2
      for (int side = 0; side < 2; side++) {
        const V second = tally->second[side], rest = tally->total[side] - tally->seen[side];
        const V right = (second > closed[side] ? second : closed[side]) + rest;
        best[side] = right > best[side] ? right : best[side];
        tally->seen[side] = tally->second[side] = V{};
      }
  }
  T right[2][Lanes<T, Bits>::count];
  *(V*)right[0] = best[0], *(V*)right[1] = best[1];
  for (int c = 0; c < Lanes<T, Bits>::count; c++) {
    errors[start + c] = sizes[start + c] - right[0][c];
    errors[STUMP_CUTS + start + c] = node.count - sizes[start + c] - right[1][c];
  }
}

constexpr size_t STUMP_BYTES = 6 * 64;  // of scratch for each class, aligned to 64

template <int Bits, typename T>
ALWAYS_INLINE void stumps_in(const Node& node, const RowState* rows, int cuts, const int32_t* sizes,
                             int32_t* errors, char* scratch) {
  for (int start = 0; start < cuts; start += Lanes<T, Bits>::count)
    if (node.totals.size() > 2)
      many_class_stumps<Bits, T>(node, rows, start, sizes, errors, scratch);
    else
      two_class_stumps<Bits, T>(node, rows, start, sizes, errors);
}

// `sizes` are the rows on the left of each cut. `errors` is (2 sides, STUMP_CUTS).
template <int Bits>
ALWAYS_INLINE void stump_errors_at(const Node* node, const RowState* rows, int cuts,
                                   const int32_t* sizes, int32_t* errors, char* scratch) {
  if (node->count <= INT16_MAX)
    stumps_in<Bits, int16_t>(*node, rows, cuts, sizes, errors, scratch);
  else
    stumps_in<Bits, int32_t>(*node, rows, cuts, sizes, errors, scratch);
}
DISPATCH(stump_errors)

// One thread's buffers for `stump_errors`.
class Stumps {
 public:
  explicit Stumps(const Table& table)
      : rows_(table.rows), scratch_(table.classes * STUMP_BYTES + 64) {
    for (int row = 0; row < table.rows; row++) rows_[row].label = stump_label(table, row);
  }

  // Cut i has `sizes[i]` rows of `columns[i]` on its left. Returns the steps taken.
  int64_t solve(const Node& node, int cuts, const Column* const* columns, const int32_t* sizes,
                int32_t* errors) {
    int64_t marks = mark_sides(node, cuts, columns, sizes), walked = node.count;
    char* scratch = scratch_.data() + -uintptr_t(scratch_.data()) % 64;
    stump_errors(&node, (const RowState*)rows_.data(), cuts, sizes, errors, scratch);
    for (const Column& column : node.columns)
      walked += Walk(column, node.count).length + 4 * node.totals.size();
    return marks / 2 + (node.totals.size() > 2 ? 2 * walked : walked);
  }

 private:
  // Rising cuts of one column are marked in one pass, from whichever end is nearer.
  int64_t mark_sides(const Node& node, int cuts, const Column* const* columns,
                     const int32_t* sizes) {
    struct Run {
      int first, last;
      bool from_left;
    } runs[STUMP_CUTS];
    int run_count = 0;
    uint32_t usual = 0;
    for (int first = 0, last; first < cuts; first = last + 1) {
      uint32_t bits = lane_bit(last = first);
      while (last + 1 < cuts && columns[last + 1] == columns[last] &&
             sizes[last + 1] >= sizes[last])
        bits |= lane_bit(++last);
      runs[run_count++] = {first, last, sizes[last] <= node.count - sizes[first]};
      usual |= runs[run_count - 1].from_left ? 0 : bits;
    }
    RowState* rows = rows_.data();
    int64_t marks = 0;
    auto flip = [&](const Entry* entries, int from, int to, uint32_t bits) {
      for (int i = from; i < to; i++) rows[row_of(entries[i])].sides ^= bits;
      marks += to - from + 8;
    };
    for (int i = 0, end = node.count; i < end; i++)
      rows[row_of(node.columns[0].entries[i])].sides = usual;
    for (const Run* run = runs; run < runs + run_count; run++) {
      const Entry* entries = columns[run->first]->entries;
      uint32_t bits = 0;
      if (run->from_left)
        for (int c = run->last; c >= run->first; c--)
          flip(entries, c > run->first ? sizes[c - 1] : 0, sizes[c], bits |= lane_bit(c));
      else
        for (int c = run->first; c <= run->last; c++)
          flip(entries, sizes[c], c < run->last ? sizes[c + 1] : node.count, bits |= lane_bit(c));
    }
    return marks + node.count;
  }

  std::vector<RowState> rows_;
  std::vector<char> scratch_;
};
