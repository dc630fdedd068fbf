#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "feedline/memory.h"

namespace feedline {

/// The number of GPUs that can be used: 0 with no driver, or in a build without CUDA.
int gpu_count();

/// A CUDA stream, with the temporary memory that its queued work needs. Temporaries live until
/// `finish()`. One thread uses a queue at a time, after `activate()`.
class GpuQueue {
 public:
  explicit GpuQueue(int device_id);
  ~GpuQueue();
  GpuQueue(const GpuQueue&) = delete;
  GpuQueue& operator=(const GpuQueue&) = delete;

  int device_id() const { return device_id_; }
  StreamHandle stream() const { return stream_; }
  /// Makes this queue's GPU the calling thread's current one.
  void activate() const;

  /// Uninitialized temporary GPU memory, aligned to 256 bytes.
  template <class T>
  T* scratch(size_t count) {
    return reinterpret_cast<T*>(temporary(Memory::gpu, count * sizeof(T)));
  }

  /// Uninitialized temporary pinned memory, which kernels can also address.
  template <class T>
  T* pinned(size_t count) {
    return reinterpret_cast<T*>(temporary(Memory::pinned, count * sizeof(T)));
  }

  /// A temporary copy on the GPU. `items` may be dropped at once.
  template <class T>
  T* upload(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (items.empty()) return nullptr;
    T* staged = pinned<T>(items.size());
    std::memcpy(staged, items.data(), items.size_bytes());
    T* on_gpu = scratch<T>(items.size());
    copy(on_gpu, staged, items.size_bytes());
    return on_gpu;
  }

  /// Calls `work`, and then lets later work on this queue reuse the large GPU temporaries that it
  /// took. That bounds the memory of a batch that is done in parts.
  template <class Work>
  void with_own_scratch(const Work& work) {
    const size_t first = large_.size();
    work();
    reusable_.insert(reusable_.end(), large_.begin() + first, large_.end());
    large_.resize(first);
  }

  /// Queues a copy in any direction. It overlaps with the host only if host memory is pinned.
  void copy(void* to, const void* from, size_t bytes);
  void fill(void* to, uint8_t value, size_t bytes);
  /// Keeps `owner` alive until `finish()`.
  void hold(std::shared_ptr<void> owner) { held_.push_back(std::move(owner)); }

  /// Sleeps until the queued work is done. Temporaries stay readable.
  void wait();
  /// Waits, and releases the temporaries.
  void finish();
  /// The GPU memory that the temporaries take.
  size_t scratch_bytes() const { return scratch_bytes_; }

 private:
  struct Chunk {
    std::byte* next = nullptr;
    size_t left = 0;
  };

  std::byte* temporary(Memory memory, size_t bytes);
  std::byte* large_scratch(size_t bytes);
  std::byte* fresh(Memory memory, size_t bytes);

  int device_id_;
  StreamHandle stream_ = nullptr;
  void* done_ = nullptr;
  size_t scratch_bytes_ = 0;
  Chunk pinned_chunk_, gpu_chunk_;
  std::vector<Chunk> large_, reusable_;
  std::vector<std::shared_ptr<void>> held_;
};

}  // namespace feedline
