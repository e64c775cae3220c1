// Threads for the kernels, and the watch that stops them.
//
// Plain threads, not OpenMP: they survive fork(), do not spin while idle, and let the calling
// thread keep listening for Ctrl-C while it waits for the others.
#pragma once
#include <Python.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

// Counts steps, and says when to stop: budget spent, time up, Ctrl-C or no memory.
class Watch {
 public:
  void start(int64_t steps, double seconds) {
    limit_ = steps;
    deadline_ = now() + seconds;
    next_poll_ = now() + kPollSeconds;
    owner_ = std::this_thread::get_id();
  }

  // Any thread may call this, without the GIL. Returns whether to stop.
  bool spend(int64_t steps) {
    const double time = now();
    if ((spent_ += steps) > limit_ || time > deadline_) stopped_ = true;
    if (std::this_thread::get_id() == owner_ && time > next_poll_ && !error_[0]) {
      next_poll_ = time + kPollSeconds;
      PyGILState_STATE gil = PyGILState_Ensure();
      if (PyErr_CheckSignals() < 0) {
        PyErr_Fetch(&error_[0], &error_[1], &error_[2]);
        stopped_ = true;
      }
      PyGILState_Release(gil);
    }
    return stopped_;
  }

  void fail() { failed_ = stopped_ = true; }
  bool stopped() const { return stopped_; }
  int64_t spent() const { return spent_; }

  // With the GIL: raise what a signal handler raised, or MemoryError if a task failed.
  int raise_pending() {
    if (error_[0]) {
      PyErr_Restore(error_[0], error_[1], error_[2]);
      error_[0] = error_[1] = error_[2] = nullptr;
      return -1;
    }
    if (failed_) PyErr_NoMemory();
    return failed_ ? -1 : 0;
  }

 private:
  static constexpr double kPollSeconds = 0.05;
  static double now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count();
  }
  std::atomic<int64_t> spent_{0};
  std::atomic<bool> stopped_{false}, failed_{false};
  int64_t limit_ = 0;
  double deadline_ = 0, next_poll_ = 0;
  std::thread::id owner_;
  PyObject* error_[3] = {nullptr, nullptr, nullptr};
};

// One task's steps, passed to the shared watch in batches. Flush it when the task ends: the total
// is then the same on any number of threads, and so is whether the budget holds.
class Meter {
 public:
  void attach(Watch* watch) { watch_ = watch; }
  bool spend(int64_t steps) { return (pending_ += steps) > 200000 ? flush() : watch_->stopped(); }
  bool flush() {
    const int64_t steps = pending_;
    pending_ = 0;
    return watch_->spend(steps);
  }
  bool stopped() const { return watch_->stopped(); }
  Watch* watch() const { return watch_; }

 private:
  Watch* watch_ = nullptr;
  int64_t pending_ = 0;
};

// Returns -1 if it could not get memory. `worker` is below the number of threads.
typedef int (*Task)(void* context, int index, int worker);

// Run task(context, i, worker) for each i below `count`, until the watch stops.
inline void run_tasks(Task task, void* context, int count, int threads, Watch* watch) {
  std::atomic<int> next{0};
  auto work = [&](int worker) {
    for (int i; !watch->stopped() && (i = next++) < count;)
      if (task(context, i, worker) < 0) watch->fail();
  };
  std::mutex mutex;
  std::condition_variable done;
  std::atomic<size_t> finished{0};
  std::vector<std::thread> helpers;
  try {
    for (int worker = 1; worker < std::min(threads, count); worker++)
      helpers.emplace_back([&, worker] {
        work(worker);
        std::lock_guard<std::mutex> lock(mutex);
        finished++;
        done.notify_one();
      });
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started share the work.
  }
  work(0);
  // The others are usually about to finish, and a core that sleeps is slow to wake.
  const auto soon = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  while (finished < helpers.size() && std::chrono::steady_clock::now() < soon)
    std::this_thread::yield();
  for (;;) {
    std::unique_lock<std::mutex> lock(mutex);
    const auto pause = std::chrono::milliseconds(50);
    if (done.wait_for(lock, pause, [&] { return finished == helpers.size(); })) break;
    lock.unlock();
    watch->spend(0);
  }
  for (auto& helper : helpers) helper.join();
}
