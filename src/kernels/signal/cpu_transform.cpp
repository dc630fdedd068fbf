#include "kernels/signal/cpu_transform.h"

#include <cmath>

#include "kernels/signal/workspace.h"

namespace feedline::dsp {

std::shared_ptr<const CpuTransform> plan_cpu_transform(int points) {
  constexpr int kMostBatchedPoints = 1 << 14;
  constexpr size_t kMostBatchedRadix = 512;
  auto transform = std::make_shared<CpuTransform>();
  if (points <= kMostBatchedPoints &&
      pocketfft::detail::util::largest_prime_factor(points) <= kMostBatchedRadix) {
    transform->batched.emplace(points);
  } else {
    transform->single.emplace(points);
  }
  return transform;
}

void run_job(const SpectrumJob& job) {
  const auto& single = job.plan->on_cpu->single;
  if (!single) return transform_batched(job);
  const int points = job.plan->points;
  const Workspace space(points);
  float* values = space.floats();
  for (int64_t frame = 0; frame < job.frames; ++frame) {
    for (int i = 0; i < points; ++i) values[i] = job.windowed(frame, i);
    single->exec(values, 1.F, true);
    square_in_place(values, points);
    for (int bin = 0; bin <= points / 2; ++bin) {
      job.to[frame * job.to_frame_stride + bin * job.to_bin_stride] =
          job.is_squared ? values[bin] : std::sqrt(values[bin]);
    }
  }
}

}  // namespace feedline::dsp
