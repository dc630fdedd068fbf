// Decodes a ragged batch of JPEG files on the GPU. docs/jpeg-gpu.md explains the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "codecs/jpeg/header.h"
#include "core/window.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"

namespace feedline::jpeg {

struct GpuJob {
  const Header* header = nullptr;
  /// The whole file in GPU memory, at any alignment. The 64 bytes after it, and those down to the
  /// 16-byte boundary before it, must be readable.
  const uint8_t* file = nullptr;
  size_t file_bytes = 0;
  Window window;  ///< Lies inside the image.
  ImageType type = ImageType::rgb;
  uint8_t* pixels = nullptr;  ///< Dense interleaved rows in GPU memory, at any alignment.
};

enum class GpuVerdict : uint8_t {
  ok,
  /// libjpeg-turbo might fail or give other pixels. The window's bytes are unspecified.
  decode_on_cpu,
};

bool gpu_can_decode(const Header& header, size_t file_bytes, ImageType type);

/// Queues the work for jobs that `gpu_can_decode` accepts, and never waits. The jobs and their
/// headers may be dropped at once. The verdicts, one for each job, lie in the queue's pinned memory
/// and are valid from `queue.wait()` until `queue.finish()`.
std::span<const GpuVerdict> decode_on_gpu(std::span<const GpuJob> jobs, GpuQueue& queue);

}  // namespace feedline::jpeg
