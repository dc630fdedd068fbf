#include "codecs/jpeg/gpu/decoder.h"

#include <algorithm>

namespace feedline::jpeg {

bool gpu_can_decode(const Header&, size_t, ImageType) { return false; }

std::span<const GpuVerdict> decode_on_gpu(std::span<const GpuJob> jobs, GpuQueue& queue) {
  const std::span verdicts(queue.pinned<GpuVerdict>(jobs.size()), jobs.size());
  std::ranges::fill(verdicts, GpuVerdict::decode_on_cpu);
  return verdicts;
}

}  // namespace feedline::jpeg
