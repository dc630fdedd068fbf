#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace feedline {

/// A `cudaStream_t`, spelled so that no CUDA header is needed. Null is the legacy default stream.
using StreamHandle = void*;

enum class Memory : int8_t { host, pinned, gpu };

/// Pooled memory, which goes back to its pool when the last reference is dropped.
using Buffer = std::shared_ptr<std::byte>;

/// Kernels may read, but never write, this many bytes past the end of a `Buffer`.
inline constexpr size_t kBufferSlack = 64;

/// Aligned to 64 bytes and not initialized. `device_id` matters for pinned and GPU memory.
Buffer allocate(Memory memory, size_t bytes, int device_id = 0);

struct MemoryStats {
  size_t bytes_in_use = 0;
  size_t bytes_reserved = 0;  ///< In use, or kept for reuse.
  size_t peak_bytes_reserved = 0;
  size_t system_allocations = 0;  ///< Stays flat in a steady state.
};

MemoryStats memory_stats(Memory memory, int device_id = 0);

/// Gives everything that the pools keep for reuse back to the system.
void release_unused_memory();

}  // namespace feedline
