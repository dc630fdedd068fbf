#include "exec/thread_pool.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "core/cancellation.h"
#include "core/fail.h"

namespace feedline {

ThreadPool::ThreadPool(int threads, std::string name, Linger linger)
    : size_(threads), name_(std::move(name)), linger_(linger) {
  constexpr size_t kUsualEntries = 128;  // So that posting works when memory has run out.
  entries_.reserve(kUsualEntries);
  threads_.reserve(threads);
  try {
    const std::lock_guard lock(mutex_);
    while (std::ssize(threads_) < (linger_ ? 1 : threads)) add_thread();
  } catch (const std::exception& error) {
    stop();
    fail(ErrorKind::out_of_memory,
         "could not start {} threads: {}; lower `num_threads`, or raise the system's limit on "
         "processes or memory",
         threads, error.what());
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::add_thread() {
  threads_.emplace_back([this] { serve(); });
  pthread_setname_np(threads_.back().native_handle(), name_.c_str());
}

void ThreadPool::grow() noexcept {
  int unserved = -sleepers_;
  for (const Entry& entry : entries_) unserved += entry.tickets;
  try {
    for (; unserved > 0 && std::ssize(threads_) < size_ && !stopping_; --unserved) add_thread();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): fewer threads do the work.
  }
}

void ThreadPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  if (retired_.joinable()) retired_.join();
}

void ThreadPool::post(Task& task, int64_t rank, int tickets) {
  std::unique_lock lock(mutex_);
  entries_.push_back({&task, rank, tickets});
  if (linger_) grow();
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

void ThreadPool::serve() {
  // A library's thread-local data is allocated on first use, and a failure there ends the process.
  // So these touch ours and the C++ runtime's now, and not in the first `throw` of `bad_alloc`.
  const CancellationScope none(nullptr);
  const std::exception_ptr no_exception = std::current_exception();

  const auto is_called = [this] { return stopping_ || !entries_.empty(); };
  std::unique_lock lock(mutex_);
  while (true) {
    ++sleepers_;
    const bool may_retire =
        linger_ && !posted_.wait_for(lock, *linger_, is_called) && threads_.size() > 1;
    if (!may_retire) posted_.wait(lock, is_called);
    --sleepers_;
    if (may_retire) return retire(lock);
    if (stopping_) return;
    const auto first = std::ranges::min_element(entries_, {}, &Entry::rank);
    Task* task = first->task;
    if (--first->tickets == 0) entries_.erase(first);
    lock.unlock();
    task->run_task();
    lock.lock();
  }
}

void ThreadPool::retire(std::unique_lock<std::mutex>& lock) {
  const auto self = std::ranges::find(threads_, std::this_thread::get_id(), &std::thread::get_id);
  std::thread earlier = std::exchange(retired_, std::move(*self));
  threads_.erase(self);
  lock.unlock();
  if (earlier.joinable()) earlier.join();
}

}  // namespace feedline
