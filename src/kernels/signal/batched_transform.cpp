// Runs pocketfft on vectors, with a frame in each lane.
#include <algorithm>
#include <cstring>
#include <utility>

#include "kernels/signal/cpu_transform.h"
#include "kernels/signal/workspace.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/batched_transform.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::dsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Wider vectors would take common sizes out of the first-level cache.
constexpr hn::CappedTag<float, 8> kFloats;
constexpr int kLanes = std::max<int>(hn::MaxLanes(kFloats), 4);
// pocketfft needs the compiler's own vectors, which mix with scalars.
using Lanes [[gnu::vector_size(kLanes * sizeof(float))]] = float;

template <size_t... kLane>
HWY_INLINE void transpose(Lanes* rows, std::index_sequence<kLane...>) {
  constexpr int kHalf = kLanes / 2;
#pragma GCC unroll 3
  for (int round = 1; round < kLanes; round *= 2) {
    const Lanes old[] = {rows[kLane]...};
#pragma GCC unroll 4
    for (int i = 0; i < kHalf; ++i) {
      const Lanes a = old[i], b = old[i + kHalf];
      rows[2 * i] = __builtin_shufflevector(a, b, (kLane / 2 + kLane % 2 * kLanes)...);
      rows[2 * i + 1] = __builtin_shufflevector(a, b, (kHalf + kLane / 2 + kLane % 2 * kLanes)...);
    }
  }
}

// Frames that do not lie plainly in the signal are copied to `spare`.
void load_frames(const SpectrumJob& job, int64_t first, int frames, float* spare, Lanes* values) {
  const int length = job.frame_length;
  const float* starts[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) {
    const int64_t start = job.first + (first + lane) * job.step;
    if (lane >= frames) {
      starts[lane] = starts[0];
    } else if (job.signals == 1 && start >= 0 && start + length <= job.length) {
      starts[lane] = job.from + start;
    } else {
      starts[lane] = spare;
      for (int i = 0; i < length; ++i) *spare++ = job.sample(first + lane, i);
    }
  }
  int i = 0;
  for (; i + kLanes <= length; i += kLanes) {
    Lanes rows[kLanes], window = Lanes{} + 1;
    if (!job.window.empty()) std::memcpy(&window, &job.window[i], sizeof(Lanes));
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) {
      Lanes row;
      std::memcpy(&row, starts[lane] + i, sizeof(Lanes));
      rows[lane] = row * window;
    }
    transpose(rows, std::make_index_sequence<kLanes>());
#pragma GCC unroll 8
    for (int k = 0; k < kLanes; ++k) values[i + k] = rows[k];
  }
  for (; i < length; ++i) {
    const float weight = job.window.empty() ? 1 : job.window[i];
    for (int lane = 0; lane < kLanes; ++lane) values[i][lane] = starts[lane][i] * weight;
  }
  std::fill(values + length, values + job.plan->points, Lanes{});
}

void store_bins(const SpectrumJob& job, int64_t first, int frames, const Lanes* values) {
  const int bins = job.plan->points / 2 + 1;
  const int64_t frame_stride = job.to_frame_stride, bin_stride = job.to_bin_stride;
  float* to = job.to + first * frame_stride;
  int bin = 0;
  if (frames == kLanes && frame_stride == 1) {
    for (; bin < bins; ++bin) std::memcpy(to + bin * bin_stride, values + bin, sizeof(Lanes));
  } else if (frames == kLanes && bin_stride == 1) {
    for (; bin + kLanes <= bins; bin += kLanes) {
      Lanes rows[kLanes];
#pragma GCC unroll 8
      for (int k = 0; k < kLanes; ++k) rows[k] = values[bin + k];
      transpose(rows, std::make_index_sequence<kLanes>());
#pragma GCC unroll 8
      for (int lane = 0; lane < kLanes; ++lane) {
        std::memcpy(to + lane * frame_stride + bin, rows + lane, sizeof(Lanes));
      }
    }
  }
  for (; bin < bins; ++bin) {
    for (int lane = 0; lane < frames; ++lane) {
      to[lane * frame_stride + bin * bin_stride] = values[bin][lane];
    }
  }
}

// Once inlined here, pocketfft's passes are compiled for this target.
[[gnu::flatten]] void transform_frames(const SpectrumJob& job) {
  const int points = job.plan->points;
  const Workspace space(kLanes * (points + job.frame_length));
  float* floats = space.floats();
  auto* values = reinterpret_cast<Lanes*>(floats);
  for (int64_t first = 0; first < job.frames; first += kLanes) {
    const auto frames = static_cast<int>(std::min<int64_t>(kLanes, job.frames - first));
    load_frames(job, first, frames, floats + kLanes * points, values);
    job.plan->on_cpu->batched->exec(values, 1.F, true);
    square_in_place(values, points);
    for (int i = 0; !job.is_squared && i < (points / 2 + 1) * kLanes; i += hn::MaxLanes(kFloats)) {
      hn::Store(hn::Sqrt(hn::Load(kFloats, floats + i)), kFloats, floats + i);
    }
    store_bins(job, first, frames, values);
  }
}

}  // namespace
}  // namespace feedline::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::dsp {

HWY_EXPORT(transform_frames);

void transform_batched(const SpectrumJob& job) { HWY_DYNAMIC_DISPATCH(transform_frames)(job); }

}  // namespace feedline::dsp
#endif
