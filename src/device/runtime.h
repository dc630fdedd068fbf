// The CUDA runtime as the rest of the engine sees it. A build without CUDA reports no GPU, and
// calls that need one throw.
#pragma once

#include <cstddef>
#include <string>

#include "feedline/memory.h"

namespace feedline::cuda {

using EventHandle = void*;

int device_count();
/// Why `device_count()` is 0.
std::string unavailable_reason();
/// Throws, with the reason, unless this GPU can be used.
void require_device(int device_id);
int current_device();
void set_device(int device_id);
/// Whether this process has started to use that GPU.
bool has_context(int device_id);
/// The GPU that owns this address, or -1 for host memory.
int device_of(const void* address);

/// These return null when memory is exhausted.
void* allocate_gpu(size_t bytes);
void* allocate_pinned(size_t bytes);
void free_gpu(void* address) noexcept;
void free_pinned(void* address) noexcept;

StreamHandle create_stream();
void destroy_stream(StreamHandle stream) noexcept;
bool stream_idle(StreamHandle stream);
void synchronize_stream(StreamHandle stream);
void copy_async(void* to, const void* from, size_t bytes, StreamHandle stream);
void fill_async(void* to, uint8_t value, size_t bytes, StreamHandle stream);

/// Threads that wait for such an event sleep instead of spinning.
EventHandle create_event();
void destroy_event(EventHandle event) noexcept;
void record_event(EventHandle event, StreamHandle stream);
bool event_done(EventHandle event);
void synchronize_event(EventHandle event);
void stream_wait_event(StreamHandle stream, EventHandle event);

/// Throws if the calling thread's last kernel launch was refused.
void check_launch(const char* kernel);
/// Lets a kernel ask for more than 48 KB of dynamic shared memory on the current GPU.
void allow_shared_memory(const void* kernel, size_t bytes);

/// Switches GPU for a scope, for code that runs on the user's threads.
class DeviceScope {
 public:
  explicit DeviceScope(int device_id);
  ~DeviceScope();
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;

 private:
  int previous_device_ = -1;
};

/// Marks a scope of the calling thread in NVIDIA's profilers.
class TraceRange {
 public:
  explicit TraceRange(const char* name) { push(name); }
  ~TraceRange() { pop(); }
  TraceRange(const TraceRange&) = delete;
  TraceRange& operator=(const TraceRange&) = delete;

 private:
  static void push(const char* name);
  static void pop();
};

[[noreturn]] void fail_without_cuda();

}  // namespace feedline::cuda

/// Declares a function that a `.cu` file defines; in a build without CUDA it throws instead.
#if FEEDLINE_WITH_CUDA
#define FEEDLINE_CUDA_FUNCTION(...) __VA_ARGS__
#else
#define FEEDLINE_CUDA_FUNCTION(...)                             \
  inline __VA_ARGS__ { ::feedline::cuda::fail_without_cuda(); } \
  static_assert(true)
#endif
