// Branch and bound for the tree with the fewest errors.
//
// A node probes cuts until its gaps (tree_gaps.h) are closed. Cuts whose sides are stumps are
// probed 32 at a time (stumps.h); the others one by one, by recursion. At the root, the probes of a
// round run in parallel from the same best tree and the same memory of solved nodes, so the result
// and the step count do not depend on the number of threads.
#pragma once
#include <cstring>
#include <memory>
#include <string>
#include <tuple>
#include <unordered_map>

#include "stumps.h"
#include "team.h"
#include "tree_gaps.h"

struct Branch;
typedef std::shared_ptr<const Branch> Tree;  // null for a leaf

struct Branch {
  int feature, limit;  // rows of rank up to `limit` go left; feature -1 is "the best stump here"
  Tree sides[2];
};

// Either a tree and its errors, or a lower bound on the errors of every tree.
struct Solution {
  int errors = 0;
  bool has_tree = false;
  Tree tree;
};

class TreeSearch {
 public:
  TreeSearch(const Table& table, int threads) : table_(table), threads_(threads) {
    root_.take_all(table);
    workers_.resize(std::min(threads, kWidestRound));
    workers_[0] = std::make_unique<Worker>(table);
  }

  // The best tree, if it has fewer errors than `beat`. No tree has fewer than `floor`. If the watch
  // stops the search, this is the best tree so far.
  Solution search(Limits limits, int floor, int beat, Watch* watch) {
    Worker& worker = employ(0, watch, &memory_);
    if (worker.meter.spend(int64_t(table_.rows) * table_.features)) return {};
    const Solution best = solve(worker, root_, limits, floor, beat, true);
    worker.meter.flush();
    return best;
  }

  // Spell out the stumps of `tree`. While the watch allows, replace each subtree, the small ones
  // first, by one that is as good and has fewer leaves. Returns (feature, limit) in preorder, with
  // feature -1 for a leaf.
  std::vector<std::pair<int, int>> finish(const Tree& tree, int depth, Watch* watch) {
    Splits splits;
    tidy(employ(0, watch, &memory_), root_, tree, depth, true, splits);
    return splits;
  }

 private:
  static constexpr int kWidestRound = 64;
  static constexpr size_t kMemoryBytes = size_t(1) << 28;
  typedef std::vector<std::pair<int, int>> Splits;

  struct Memory {
    std::unordered_map<std::string, Solution> solved;  // by the set of rows and the limits
    size_t bytes = 0, capacity = kMemoryBytes;

    const Solution* find(const std::string& key) const {
      const auto place = solved.find(key);
      return place == solved.end() ? nullptr : &place->second;
    }
    void keep(const std::string& key, const Solution& solution) {
      if ((bytes += key.size() + 200) < capacity) solved[key] = solution;
    }
  };

  // Cuts that are probed together, and what came of them.
  struct Batch {
    int count, gap_count;
    bool of_stumps;
    Gap gaps[STUMP_CUTS];
    int gap[STUMP_CUTS], cut[STUMP_CUTS];  // gap -1 is the lane that holds the whole node
    int32_t errors[2 * STUMP_CUTS];
    Solution sides[2];  // if not of stumps
  };

  struct Waiting {
    int64_t turn;
    Gap gap;
    bool operator<(const Waiting& other) const { return turn > other.turn; }
  };

  // The search at one node. A thread keeps one for each level, so as to reuse the buffers.
  struct Frame {
    const Node* node;
    Limits limits;
    int bar;  // the errors to get below
    Solution best;
    std::vector<Line> lines;
    std::vector<Gap> shallow;  // a queue of the gaps whose sides are stumps, from `served` on
    size_t served;
    std::vector<Waiting> deep;  // a heap of the others
    int64_t arrivals;
    std::vector<int32_t> leaf_cuts, leaf_errors;
    std::vector<Batch> batches;
    Node child;
    std::string key;
  };

  struct Worker {
    explicit Worker(const Table& table) : stumps(table), kept(table.rows) {}
    Stumps stumps;
    std::vector<uint8_t> kept;
    std::vector<int> counts;
    std::vector<std::unique_ptr<Frame>> frames;
    size_t level = 0;
    Meter meter;
    Memory* memory = nullptr;  // where its task writes
  };

  // Holds a worker's next frame for as long as it lives.
  struct Level {
    explicit Level(Worker& worker) : worker(worker) {
      if (worker.level == worker.frames.size()) worker.frames.push_back(std::make_unique<Frame>());
      frame = worker.frames[worker.level++].get();
    }
    ~Level() { worker.level--; }
    Worker& worker;
    Frame* frame;
  };

  Worker& employ(int place, Watch* watch, Memory* memory) {
    if (!workers_[place]) workers_[place] = std::make_unique<Worker>(table_);
    workers_[place]->meter.attach(watch);
    workers_[place]->memory = memory;
    return *workers_[place];
  }

  // A tree is returned only if it is the best; a bound only if it is at least `beat`.
  Solution solve(Worker& worker, const Node& node, Limits limits, int floor, int beat, bool root) {
    limits = limits.within(node.count);
    const Solution leaf{node.leaf_errors(), true, nullptr};
    floor = std::max(floor, node.unnamed_rows(limits.most_leaves()));
    if (leaf.errors <= floor || node.columns.empty() || limits.depth == 0) return leaf;
    if (floor >= beat) return {floor, false, nullptr};

    const Level level(worker);
    Frame& frame = *level.frame;
    frame.node = &node, frame.limits = limits, frame.best = leaf;
    frame.bar = std::min(beat, leaf.errors);
    open_lines(worker, frame);
    bool ends_known = false;
    for (int round = 0; frame.bar > floor; round++) {
      if (worker.meter.stopped()) return frame.best;
      const int width = root ? std::min(1 + round / 2, kWidestRound) : 1;
      at_least(frame.batches, width);
      int count = 0;
      const bool with_whole = round == 0 && (limits.depth == 1 || !frame.shallow.empty());
      while (count < width && choose_stumps(frame, frame.batches[count], with_whole && !count))
        count++;
      if (count == 0)
        while (count < width && choose_cut(frame, frame.batches[count], ends_known)) count++;
      if (count == 0) {
        if (frame.deep.empty()) break;
        solve_ends(worker, frame, floor, root);
        ends_known = true;
        continue;
      }
      if (root)
        probe_in_parallel(worker, frame, count);
      else
        probe(worker, frame, frame.batches[0], false);
      if (worker.meter.stopped()) return frame.best;
      for (int i = 0; i < count; i++) absorb(frame, frame.batches[i]);
    }
    return frame.best.errors <= beat ? frame.best : Solution{beat, false, nullptr};
  }

  void open_lines(Worker& worker, Frame& frame) {
    const Node& node = *frame.node;
    const int leaves = frame.limits.leaves, depth = frame.limits.depth;
    frame.lines.clear(), frame.shallow.clear(), frame.deep.clear();
    frame.served = frame.arrivals = 0;
    if (depth == 1) return;

    // Where probes are costly, the purest cuts go first: they often give the best tree at once.
    std::vector<std::tuple<double, const Column*, int>> ranked;
    if (depth > 2 || node.cut_count > 4096) {
      for (const Column& column : node.columns) {
        const auto [size, purity] = purest_cut(table_, node, column, worker.counts);
        ranked.emplace_back(-purity, &column, size);
      }
      std::sort(ranked.begin(), ranked.end());
      worker.meter.spend(2 * int64_t(node.count) * node.columns.size());
    }
    size_t used = 0;
    auto add_lines = [&](int left, int right) {
      const bool has_leaf = left == 1 || right == 1;
      for (size_t i = 0; i < node.columns.size(); i++) {
        const Column* column = ranked.empty() ? &node.columns[i] : std::get<1>(ranked[i]);
        const int purest = i == 0 && !ranked.empty() ? std::get<2>(ranked[i]) : 0;
        Line line{column, {left, right}, column->cuts, nullptr, purest, {0, 0}};
        int cuts = column->cut_count;
        if (has_leaf) {
          int32_t *sizes = &frame.leaf_cuts[used], *errors = &frame.leaf_errors[used];
          cuts = cuts_for_a_leaf(table_, node, *column, right == 1, worker.counts, sizes, errors);
          line.cuts = sizes, line.leaf = errors, used += cuts;
        }
        frame.lines.push_back(line);
        wait(frame, {int(frame.lines.size()) - 1, 0, cuts - 1, {0, {0, 0}}, {node.count, {0, 0}}});
      }
      worker.meter.spend(((has_leaf ? 2 * int64_t(node.count) : 0) + 20) * node.columns.size());
    };
    if (leaves == ANY_LEAVES) return depth == 2 ? add_lines(2, 2) : add_lines(leaves, leaves);
    at_least(frame.leaf_cuts, 2 * (node.cut_count + node.count));
    at_least(frame.leaf_errors, 2 * (node.cut_count + node.count));
    const int most = Limits{leaves - 1, depth - 1}.most_leaves();
    for (int more = (leaves + 1) / 2; more <= most && !worker.meter.stopped(); more++) {
      add_lines(leaves - more, more);
      if (2 * more != leaves) add_lines(more, leaves - more);
    }
  }

  // Queue a gap. Of the deep ones, whole lines come first, then the gaps with the best ends.
  static void wait(Frame& frame, const Gap& gap) {
    if (gap.first > gap.last || gap.low.errors[0] + gap.high.errors[1] >= frame.bar) return;
    const Line& line = frame.lines[gap.line];
    if (std::max(line.leaves[0], line.leaves[1]) <= 2) return frame.shallow.push_back(gap);
    const int low = gap.low.errors[0] + gap.low.errors[1];
    const int high = gap.high.errors[0] + gap.high.errors[1];
    const bool from_start = gap.low.size == 0, to_end = gap.high.size == frame.node->count;
    const int64_t ends = from_start ? (to_end ? -1 : high) : (to_end ? low : (low + high) / 2);
    frame.deep.push_back({ends * (int64_t(1) << 32) + frame.arrivals++, gap});
    std::push_heap(frame.deep.begin(), frame.deep.end());
  }

  // Fill the lanes with cuts spread evenly over the next gaps; false if there is none.
  static bool choose_stumps(Frame& frame, Batch& batch, bool with_whole) {
    batch.count = batch.gap_count = 0, batch.of_stumps = true;
    if (with_whole) batch.gap[batch.count++] = -1;
    while (batch.count < STUMP_CUTS && frame.served < frame.shallow.size()) {
      const int waiting = frame.shallow.size() - frame.served, free = STUMP_CUTS - batch.count;
      Gap& gap = batch.gaps[batch.gap_count] = frame.shallow[frame.served++];
      if (!gap.narrow(frame.lines[gap.line], frame.node->count, frame.bar)) continue;
      const int64_t open = gap.last - gap.first + 1;
      const int taken = std::min<int64_t>(open, open <= 2 ? free : (free + waiting - 1) / waiting);
      for (int i = 1; i <= taken; i++) {
        batch.gap[batch.count] = batch.gap_count;
        batch.cut[batch.count++] = gap.first + i * (open + 1) / (taken + 1) - 1;
      }
      batch.gap_count++;
    }
    return batch.count > 0;
  }

  // The middle of the next deep gap. Parts of lines wait until the lines' ends are known.
  static bool choose_cut(Frame& frame, Batch& batch, bool ends_known) {
    while (!frame.deep.empty()) {
      Gap& gap = batch.gaps[0] = frame.deep.front().gap;
      const Line& line = frame.lines[gap.line];
      const bool whole = frame.deep.front().turn < 0;
      const bool open = gap.narrow(line, frame.node->count, frame.bar);
      if (open && !whole && !ends_known) return false;
      std::pop_heap(frame.deep.begin(), frame.deep.end());
      frame.deep.pop_back();
      if (!open) continue;
      const int middle = (int64_t(line.cuts[gap.first]) + line.cuts[gap.last]) / 2;
      batch.count = batch.gap_count = 1, batch.of_stumps = false, batch.gap[0] = 0;
      batch.cut[0] = gap.cut_at(line, whole && line.purest ? line.purest : middle);
      return true;
    }
    return false;
  }

  // At a line's end one side has all the rows, so the best smaller trees bound the cuts near it.
  void solve_ends(Worker& worker, Frame& frame, int floor, bool root) {
    std::unordered_map<int, int> known;
    for (Line& line : frame.lines)
      for (int side = 0; side < 2; side++) {
        const int leaves = line.leaves[side];
        if (!known.count(leaves)) {
          const Limits limits{leaves, frame.limits.depth - 1};
          const Solution smaller = solve(worker, *frame.node, limits, floor, INT_MAX, root);
          known[leaves] = smaller.errors;
          if (smaller.errors <= frame.bar) frame.best = smaller, frame.bar = smaller.errors;
        }
        line.whole[side] = worker.meter.stopped() ? 0 : known[leaves];
      }
  }

  void probe(Worker& worker, const Frame& frame, Batch& batch, bool root) {
    const Node& node = *frame.node;
    if (batch.of_stumps) {
      const Column* columns[STUMP_CUTS];
      int32_t sizes[STUMP_CUTS] = {};
      for (int i = 0; i < batch.count; i++) {
        const Line* line = batch.gap[i] < 0 ? nullptr : &frame.lines[batch.gaps[batch.gap[i]].line];
        columns[i] = line ? line->column : &node.columns[0];
        sizes[i] = line ? line->cuts[batch.cut[i]] : node.count;
      }
      const int64_t steps = worker.stumps.solve(node, batch.count, columns, sizes, batch.errors);
      worker.meter.spend(steps + 400);
      return;
    }
    const Gap& gap = batch.gaps[0];
    const Line& line = frame.lines[gap.line];
    const int cut = batch.cut[0], size = line.cuts[cut];
    // A cut that is this much worse than the bar closes its whole gap; to know more is no use.
    const int reach = std::max(size - line.cuts[gap.first], line.cuts[gap.last] - size);
    for (int side = 0; side < 2; side++)
      batch.sides[side] = {gap.side_bound(line, cut, side), line.leaves[side] == 1, nullptr};
    const int first = line.leaves[0] == line.leaves[1] ? 2 * int64_t(size) < node.count
                                                        : line.leaves[1] < line.leaves[0];
    for (const int side : {first, 1 - first}) {
      Solution& own = batch.sides[side];
      const int beat = frame.bar + reach - batch.sides[1 - side].errors;
      if (!own.has_tree && own.errors < beat && !worker.meter.stopped())
        own = solve_side(worker, node, line.column->entries + (side ? size : 0),
                         side ? node.count - size : size,
                         {line.leaves[side], frame.limits.depth - 1}, own.errors, beat, !root);
      batch.errors[side * STUMP_CUTS] = own.errors;
    }
  }

  // Two orders of the same tests lead to the same rows, so nodes below the first level are kept.
  Solution solve_side(Worker& worker, const Node& node, const Entry* first, int size, Limits limits,
                      int floor, int beat, bool remember) {
    const Level level(worker);
    std::string& key = level.frame->key;
    limits = limits.within(size);
    if (remember) {
      key.assign(sizeof limits + (table_.rows + 7) / 8, 0);
      std::memcpy(key.data(), &limits, sizeof limits);
      char* bits = key.data() + sizeof limits;
      for (int i = 0; i < size; i++) bits[row_of(first[i]) / 8] |= 1 << row_of(first[i]) % 8;
      worker.meter.spend(size + key.size() / 2 + 200);
      const Solution* known = worker.memory->find(key);
      if (known || (known = memory_.find(key))) {
        if (known->has_tree || known->errors >= beat) return *known;
        floor = std::max(floor, known->errors);
      }
    }
    level.frame->child.take(table_, node, first, size, worker.kept.data());
    worker.meter.spend((int64_t(node.count) + size) * node.columns.size() * 2 / 3 + 100);
    const Solution solution = solve(worker, level.frame->child, limits, floor, beat, false);
    if (remember && !worker.meter.stopped()) worker.memory->keep(key, solution);
    return solution;
  }

  void probe_in_parallel(Worker& owner, Frame& frame, int count) {
    struct Round {
      TreeSearch* search;
      Frame* frame;
      Watch* watch;
      std::vector<Memory> memories;
    } round{this, &frame, owner.meter.watch(), std::vector<Memory>(count)};
    for (Memory& memory : round.memories) memory.capacity = kMemoryBytes / count;
    auto task = [](void* context, int index, int place) {
      Round& round = *(Round*)context;
      try {
        Worker& worker = round.search->employ(place, round.watch, &round.memories[index]);
        round.search->probe(worker, *round.frame, round.frame->batches[index], true);
        worker.meter.flush();
        return 0;
      } catch (const std::bad_alloc&) {
        return -1;
      }
    };
    const int64_t cells = int64_t(frame.node->count) * frame.node->columns.size() * count;
    const bool worth_threads = cells * (frame.batches[0].of_stumps ? 1 : 10) > 200000;
    owner.meter.flush();
    run_tasks(task, &round, count, worth_threads ? threads_ : 1, round.watch);
    owner.memory = &memory_;
    for (const Memory& memory : round.memories)
      if (memory_.bytes + memory.bytes < kMemoryBytes) {
        memory_.bytes += memory.bytes;
        for (const auto& [key, solution] : memory.solved) memory_.solved[key] = solution;
      }
  }

  // Take any better tree from the batch, and queue the gaps between its cuts.
  void absorb(Frame& frame, Batch& batch) const {
    static const Tree stump = std::make_shared<Branch>(Branch{-1, 0, {}});
    const int whole = batch.gap[0] < 0;
    if (whole) {
      for (Line& line : frame.lines)
        for (int side = 0; side < 2; side++)
          if (line.leaves[side] == 2) line.whole[side] = batch.errors[0];
      if (batch.errors[0] < frame.best.errors) frame.best = {batch.errors[0], true, stump};
      frame.bar = std::min(frame.bar, frame.best.errors);
    }
    for (int i = whole; i < batch.count; i++) {
      Gap& gap = batch.gaps[batch.gap[i]];
      const Line& line = frame.lines[gap.line];
      const int cut = batch.cut[i];
      Probed probed{line.cuts[cut], {batch.errors[i], batch.errors[STUMP_CUTS + i]}};
      for (int side = 0; side < 2; side++)
        if (line.leaves[side] == 1) probed.errors[side] = line.leaf[cut];
      const int errors = probed.errors[0] + probed.errors[1];
      if (errors < frame.best.errors &&
          (batch.of_stumps || (batch.sides[0].has_tree && batch.sides[1].has_tree))) {
        const int feature = line.column->feature;
        const int row = row_of(line.column->entries[probed.size - 1]);
        Branch branch{feature, table_.ranks[size_t(feature) * table_.rows + row], {}};
        for (int side = 0; side < 2; side++)
          if (line.leaves[side] > 1)
            branch.sides[side] = batch.of_stumps ? stump : batch.sides[side].tree;
        frame.best = {errors, true, std::make_shared<Branch>(std::move(branch))};
        frame.bar = std::min(frame.bar, errors);
      }
      wait(frame, {gap.line, gap.first, cut - 1, gap.low, probed});
      gap.first = cut + 1, gap.low = probed;
      if (i + 1 == batch.count || batch.gap[i + 1] != batch.gap[i]) wait(frame, gap);
    }
  }

  // The best stump, or null if none is better than a leaf.
  Tree best_stump(Worker& worker, const Node& node) const {
    std::vector<int32_t> left(2 * node.count + 1), right(left);
    int least = node.leaf_errors();
    Tree best;
    for (const Column& column : node.columns) {
      leaf_errors_by_cut(table_, node, column, 0, worker.counts, left.data());
      leaf_errors_by_cut(table_, node, column, 1, worker.counts, right.data());
      const int32_t* ranks = table_.ranks + size_t(column.feature) * table_.rows;
      int chosen = -1;
      for (int i = 0; i < column.cut_count; i++)
        if (left[i] + right[i] < least) least = left[i] + right[i], chosen = column.cuts[i];
      if (chosen > 0)
        best = std::make_shared<Branch>(
            Branch{column.feature, ranks[row_of(column.entries[chosen - 1])], {}});
    }
    return best;
  }

  // Appends the subtree to `splits`, and returns its errors.
  int tidy(Worker& worker, const Node& node, Tree tree, int depth, bool shrink, Splits& splits) {
    if (tree && tree->feature < 0) tree = best_stump(worker, node);
    const size_t start = splits.size();
    splits.emplace_back(tree ? tree->feature : -1, tree ? tree->limit : 0);
    if (!tree) return node.leaf_errors();
    const Column& column = *std::find_if(node.columns.begin(), node.columns.end(),
                                         [&](auto& c) { return c.feature == tree->feature; });
    const int32_t* ranks = table_.ranks + size_t(tree->feature) * table_.rows;
    int size = 0, errors = 0;
    while (ranks[row_of(column.entries[size])] <= tree->limit) size++;
    for (int side = 0; side < 2; side++) {
      const Level level(worker);
      level.frame->child.take(table_, node, column.entries + (side ? size : 0),
                              side ? node.count - size : size, worker.kept.data());
      errors += tidy(worker, level.frame->child, tree->sides[side], depth - 1, shrink, splits);
    }
    while (shrink && splits.size() > start + 1 && !worker.meter.flush()) {
      const Limits fewer{int(splits.size() - start) / 2, depth};
      const Solution smaller = solve(worker, node, fewer, errors, errors + 1, false);
      if (!smaller.has_tree || smaller.errors > errors) break;
      splits.resize(start);
      errors = tidy(worker, node, smaller.tree, depth, false, splits);
    }
    return errors;
  }

  const Table table_;
  const int threads_;
  Node root_;
  Memory memory_;
  std::vector<std::unique_ptr<Worker>> workers_;
};
