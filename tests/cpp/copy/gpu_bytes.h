#pragma once

#include <vector>

#include "feedline/gpu_queue.h"

namespace feedline {

inline std::byte* to_gpu(const std::vector<std::byte>& bytes, GpuQueue& queue) {
  return queue.upload<std::byte>(bytes);
}

inline std::vector<std::byte> from_gpu(const std::byte* data, size_t size, GpuQueue& queue) {
  std::vector<std::byte> bytes(size);
  queue.copy(bytes.data(), data, size);
  queue.wait();
  return bytes;
}

}  // namespace feedline
