#include "exec/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <fstream>

#include "core/fail.h"

namespace feedline {
namespace {

thread_local bool is_pool_thread = false;

// 0 where there is no quota.
int cgroup_cores() {
  int64_t quota = 0, period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<int>((quota + period - 1) / period) : 0;
}

}  // namespace

ThreadPool::ThreadPool(int threads, const std::string& name) {
  try {
    for (int i = 0; i < threads; ++i) {
      threads_.emplace_back([this] { serve(); });
      pthread_setname_np(threads_.back().native_handle(), name.c_str());
    }
  } catch (const std::system_error& error) {
    stop();
    fail(ErrorKind::out_of_memory, "could not start {} threads: {}", threads, error.what());
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::post(Task& task, int64_t rank, int tickets) {
  std::unique_lock lock(mutex_);
  entries_.push_back({&task, rank, tickets});
  const int sleepers = sleepers_;
  lock.unlock();
  if (tickets >= sleepers) {
    posted_.notify_all();
  } else {
    for (int i = 0; i < tickets; ++i) posted_.notify_one();
  }
}

int ThreadPool::revoke(const Task& task) {
  const std::lock_guard lock(mutex_);
  int tickets = 0;
  std::erase_if(entries_, [&](const Entry& entry) {
    if (entry.task == &task) tickets += entry.tickets;
    return entry.task == &task;
  });
  return tickets;
}

bool ThreadPool::on_pool_thread() { return is_pool_thread; }

void ThreadPool::serve() {
  is_pool_thread = true;
  std::unique_lock lock(mutex_);
  while (true) {
    ++sleepers_;
    posted_.wait(lock, [this] { return stopping_ || !entries_.empty(); });
    --sleepers_;
    if (stopping_) return;
    const auto first = std::ranges::min_element(entries_, {}, &Entry::rank);
    Task* task = first->task;
    if (--first->tickets == 0) entries_.erase(first);
    lock.unlock();
    task->run_task();
    lock.lock();
  }
}

int usable_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  const int quota = cgroup_cores();
  return std::max(1, quota > 0 ? std::min(cores, quota) : cores);
}

}  // namespace feedline
