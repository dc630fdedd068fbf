// The magnitudes of the Fourier transforms of a real signal's frames.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/host_device.h"
#include "feedline/types.h"

namespace feedline::dsp {

struct alignas(8) Complex {
  float re, im;
};

struct CpuTransform;

/// What one device needs for transforms of one size.
struct FftPlan {
  static constexpr int kMostPoints = 1 << 26;

  FftPlan(int points, Device device);

  int points;
  std::shared_ptr<const CpuTransform> on_cpu;
  std::vector<Complex> roots;  ///< For the GPU: of unity, clockwise.
};

struct SpectrumJob {
  const FftPlan* plan;
  const float* from;
  float* to;
  int64_t length;  ///< Of the signal.
  int64_t frames;
  int64_t first, step;  ///< Where the first frame starts, and how far on each next one does.
  /// The frames may instead be different signals, whose samples are interleaved.
  int64_t signals = 1;
  int frame_length;               ///< Zeros make up the rest of a transform.
  std::span<const float> window;  ///< May be empty.
  bool reflects = false;          ///< At the signal's ends; or else zeros lie outside it.
  bool is_squared = true;
  int64_t to_frame_stride, to_bin_stride;

  /// Before the window.
  FEEDLINE_HD float sample(int64_t frame, int index) const {
    int64_t at = first + frame * step + index;
    if (at < 0 || at >= length) {
      if (!reflects) return 0;
      const int64_t period = length > 1 ? 2 * (length - 1) : 1;
      at = (at < 0 ? -at : at) % period;
      if (at >= length) at = period - at;
    }
    return from[signals == 1 ? at : at * signals + frame];
  }

  FEEDLINE_HD float windowed(int64_t frame, int index) const {
    if (index >= frame_length) return 0;
    return sample(frame, index) * (window.empty() ? 1 : window.data()[index]);
  }
};

std::shared_ptr<const CpuTransform> plan_cpu_transform(int points);

void run_job(const SpectrumJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<SpectrumJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
