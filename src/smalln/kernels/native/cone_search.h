// Branch and bound over cones of linear rules (cones.h).
//
// The planes of the first `rank` rows, which must be independent, part all rules into 2^rank cones.
// A cone is dropped when its wrong rows weigh as much as the best rule's errors. Work goes in waves
// of cones that all start from the same best rule and hand back what they do not finish, so the
// result and the step count do not depend on the number of threads.
#pragma once
#include <memory>
#include <queue>

#include "cones.h"
#include "team.h"

class ConeSearch {
 public:
  // The corners of a cone, each as the facets that it lies on.
  typedef std::vector<std::vector<Facet>> Outline;

  explicit ConeSearch(const Points& points) : points_(points) {
    const int rank = points.rank;
    for (int row = 0; row < points.rows; row++) list_.rows.push_back(row);
    list_.fill(points);
    whole_ = {&list_, {}, std::vector<Bits64>(list_.words), 0, 0};
    for (int row = 0; row < points.rows; row++)
      whole_.open[row / 64] |= Bits64(points.weights[row] > 0) << row % 64;
    signs_.resize(2 * size_t(rank) * list_.words);
    Cutter cutter(points);
    for (int axis = 0; axis < rank; axis++) {
      Basis basis;
      Ray ray;
      for (int i = 0; i < rank - 1; i++) basis[i] = i + (i >= axis);
      rounded_rays(&points_, (const Basis*)&basis, 1, &ray);
      const Facet inner{axis, 1};
      cutter.add_signs<128>(list_, basis, cutter.orients(ray, inner) ? &ray : nullptr, inner,
                            whole_.open.data(), axis_signs(axis, 0), axis_signs(axis, 1));
    }
    for (int orthant = 0; orthant < 1 << rank; orthant++) {
      std::vector<bool> path;
      for (int axis = 0; axis < rank; axis++) path.push_back(orthant >> axis & 1);
      queue_.push({0, 0, arrivals_++, path});
    }
  }

  bool finished() const { return queue_.empty(); }
  bool overflowed() const { return overflowed_; }
  const Outline& outline() const { return outline_; }

  // Run one wave. Returns the fewest errors so far; if that is below `best`, see `outline`.
  int advance(int best, int threads, Watch* watch) {
    const int64_t restart = int64_t(40 * points_.rows + 4000) << points_.rank >> 4;
    const size_t size = std::min<int64_t>(4 + steps_ / (64 * restart), 256);
    quota_ = std::clamp<int64_t>(steps_ / 256, 2 * restart, 2 * restart + (1 << 22));
    jobs_.clear();
    for (; jobs_.size() < size && !queue_.empty(); queue_.pop())
      if (queue_.top().wrong < best) jobs_.push_back({queue_.top().path, best});
    workers_.resize(std::max<size_t>(workers_.size(), std::min<size_t>(threads, size)));
    watch_ = watch;
    run_tasks(run_job, this, jobs_.size(), quota_ > 50000 ? threads : 1, watch);
    if (watch->stopped()) return best;
    steps_ += watch->spent();
    for (Job& job : jobs_)
      if (job.best < best) best = job.best, outline_ = job.outline;
    for (Job& job : jobs_)
      for (Waiting& cone : job.unfinished)
        if (cone.wrong < best) cone.arrival = arrivals_++, queue_.push(std::move(cone));
    return best;
  }

 private:
  struct Waiting {
    int promise, wrong;
    int64_t arrival;
    std::vector<bool> path;  // the half that was taken at each cut
    bool operator<(const Waiting& other) const {
      return promise != other.promise ? promise > other.promise : arrival > other.arrival;
    }
  };

  struct Job {
    std::vector<bool> path;
    int best;
    size_t given = 0;  // the length of the path that leads to its cone
    int64_t steps = 0;
    Outline outline = {};
    std::vector<Waiting> unfinished = {};
  };

  struct Frame {
    RowList list;
    std::vector<Bits64> signs;
    Cut cut;
  };

  struct Worker {
    explicit Worker(const Points& points) : cutter(points) {}
    Cutter cutter;
    Meter meter;
    std::vector<std::unique_ptr<Frame>> frames;
  };

  Bits64* axis_signs(int axis, int side) { return &signs_[size_t(2 * axis + side) * list_.words]; }

  // Twice the errors that a rule in the cone would make if half of the open rows were wrong.
  static int promise(const Cone& cone) { return 2 * cone.wrong + cone.open_count; }

  static int run_job(void* context, int index, int place) {
    ConeSearch& search = *(ConeSearch*)context;
    try {
      auto& worker = search.workers_[place];
      if (!worker) worker = std::make_unique<Worker>(search.points_);
      worker->meter.attach(search.watch_);
      search.start(*worker, search.jobs_[index]);
      worker->meter.flush();
    } catch (const TooManyFacets&) {
      search.overflowed_ = true;
    } catch (const std::exception&) {
      return -1;
    }
    return 0;
  }

  void start(Worker& worker, Job& job) {
    std::vector<Corner> corners;
    for (int axis = 0; axis < points_.rank; axis++) {
      const bool half = job.path[axis];
      worker.cutter.facets[axis] = {axis, half ? -1 : 1};
      corners.push_back({((Bits64(1) << points_.rank) - 1) ^ Bits64(1) << axis,
                         {axis_signs(axis, half), axis_signs(axis, !half)}});
    }
    Cone cone;
    worker.cutter.settle(corners, {}, whole_, cone);
    cone.corners = corners;
    job.given = job.path.size();
    worker.meter.spend(points_.rows + 200);
    if (cone.wrong < job.best) explore(worker, job, cone, points_.rank);
  }

  // Search `cone`, which the first `depth` steps of the job's path lead to, depth first.
  void explore(Worker& worker, Job& job, Cone& cone, size_t depth) {
    Cutter& cutter = worker.cutter;
    if (cone.open_count == 0) {
      job.best = cone.wrong;
      job.outline.assign(cone.corners.size(), {});
      for (size_t i = 0; i < cone.corners.size(); i++)
        for (Bits64 rest = cone.corners[i].facets; rest; rest &= rest - 1)
          job.outline[i].push_back(cutter.facets[__builtin_ctzll(rest)]);
      return;
    }
    if (job.steps > quota_)
      return job.unfinished.push_back({promise(cone), cone.wrong, 0, job.path});
    while (worker.frames.size() <= depth) worker.frames.push_back(std::make_unique<Frame>());
    Frame& frame = *worker.frames[depth];
    Cut& cut = frame.cut;
    cut_cone(&cutter, &cone, &frame.list, &frame.signs, &cut);
    const int64_t steps = cutter.take_steps();
    if (worker.meter.spend(steps)) return;

    const Facet before = cutter.facets[cut.facet];
    if (depth < job.given) {
      if (cut.halves[job.path[depth]].wrong < job.best)
        explore(worker, job, cutter.enter(cut, job.path[depth]), depth + 1);
    } else {
      job.steps += steps;
      const int first = promise(cut.halves[1]) < promise(cut.halves[0]);
      for (const int half : {first, 1 - first})
        if (cut.halves[half].wrong < job.best) {
          job.path.push_back(half);
          explore(worker, job, cutter.enter(cut, half), depth + 1);
          job.path.pop_back();
        }
    }
    cutter.facets[cut.facet] = before;
  }

  const Points points_;
  RowList list_;
  Cone whole_;
  std::vector<Bits64> signs_;  // (rank, 2, words): at the corners of the first cones
  std::priority_queue<Waiting> queue_;
  std::vector<Job> jobs_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Outline outline_;
  Watch* watch_ = nullptr;
  std::atomic<bool> overflowed_{false};
  int64_t arrivals_ = 0, steps_ = 0, quota_ = 0;
};
