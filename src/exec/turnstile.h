#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "exec/thread_pool.h"

namespace feedline {

/// Lets iterations through a stretch of the schedule one at a time and in order, without making a
/// thread wait. Users' functions may have state, and results must not depend on timing.
class Turnstile {
 public:
  /// If it returns false, `task` is posted to the pool when its turn comes.
  bool enter(int64_t number, Task& task) {
    const std::lock_guard lock(mutex_);
    if (number != next_) waiting_[number] = &task;
    return number == next_;
  }

  /// Each number leaves exactly once, whether or not it entered.
  void leave(int64_t number, ThreadPool& pool) {
    const std::lock_guard lock(mutex_);
    waiting_[number] = nullptr;
    while (!waiting_.empty() && waiting_.begin()->first == next_) {
      Task* const task = waiting_.extract(waiting_.begin()).mapped();
      if (task != nullptr) return pool.post(*task, next_);
      ++next_;
    }
  }

 private:
  std::mutex mutex_;
  int64_t next_ = 0;
  std::map<int64_t, Task*> waiting_;  // Null for a number that has left ahead of its turn.
};

}  // namespace feedline
