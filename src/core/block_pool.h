#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "feedline/memory.h"

namespace feedline {

/// Keeps released blocks for reuse, and gives a block back to the system once it has sat idle, so
/// that the pool shrinks after an outlier. Thread-safe.
class BlockPool {
 public:
  using Clock = std::chrono::steady_clock;

  struct System {
    std::function<void*(size_t)> allocate;  ///< Returns null when memory is exhausted.
    std::function<void(void*, size_t)> free;
  };

  struct Block {
    void* address = nullptr;
    size_t bytes = 0;
  };

  /// A block is idle once it has gone unused for this long and for this many requests. Counting
  /// requests keeps a pause in training from emptying the pool.
  struct Patience {
    Clock::duration time = std::chrono::seconds(5);
    size_t requests = 256;
  };

  BlockPool(System system, Patience patience) : system_(std::move(system)), patience_(patience) {}
  ~BlockPool() { release_unused(); }
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;

  /// A block of at least `bytes`; its address is null when memory is exhausted.
  Block take(size_t bytes);
  void give_back(Block block);
  void release_unused();
  MemoryStats stats() const;

  /// Lets a fork hold the pool still, so that the child finds it consistent.
  std::mutex& mutex() { return mutex_; }

 private:
  struct Kept {
    void* address;
    Clock::time_point since;
    size_t since_request;
  };

  Block take_kept(size_t bytes);
  void remove_outgrown(size_t bytes, std::vector<Block>& removed);
  std::vector<Block> remove_kept(const std::function<bool(const Kept&)>& unwanted);

  System system_;
  Patience patience_;
  mutable std::mutex mutex_;
  std::map<size_t, std::vector<Kept>> kept_;  // By size; the most recently used last.
  size_t requests_ = 0;
  MemoryStats stats_;
};

}  // namespace feedline
