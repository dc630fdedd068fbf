// SpecAugment: warps a spectrogram in time, and fills bands of frequency and of time.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/host_device.h"

namespace feedline::dsp {

struct Masks {
  static constexpr int kMost = 32;
  struct Range {
    int begin, end;
  };

  int count = 0;
  Range ranges[kMost];

  FEEDLINE_HD bool hide(int64_t index) const {
    for (int i = 0; i < count; ++i) {
      if (index >= ranges[i].begin && index < ranges[i].end) return true;
    }
    return false;
  }
};

/// On planes of `bins` by `frames`, or the reverse.
struct MaskingJob {
  const float* from;
  float* to;
  int64_t count;
  int bins, frames;
  bool is_time_major;
  int length;                      ///< Later frames are padding, and stay as they are.
  int warp_from = 0, warp_to = 0;  ///< The frame that moves. The first and last stay.
  float fill;
  Masks bin_masks, frame_masks;

  FEEDLINE_HD int64_t frame_stride() const { return is_time_major ? bins : 1; }

  /// `line` is a bin's value in the first frame.
  FEEDLINE_HD float warped(const float* line, int frame) const {
    if (warp_from == warp_to) return line[frame * frame_stride()];
    const int last = length - 1;
    const double position = frame <= warp_to ? static_cast<double>(frame) * warp_from / warp_to
                                             : last - static_cast<double>(last - frame) *
                                                          (last - warp_from) / (last - warp_to);
    const auto whole = static_cast<int>(position);
    const auto blend = static_cast<float>(position - whole);
    const float before = line[whole * frame_stride()];
    return blend == 0 ? before : before + blend * (line[(whole + 1) * frame_stride()] - before);
  }

  FEEDLINE_HD void compute(int64_t i) const {
    const auto frame = static_cast<int>(is_time_major ? i / bins % frames : i % frames);
    const int64_t bin = is_time_major ? i % bins : i / frames % bins;
    if (frame >= length) {
      to[i] = from[i];
    } else if (bin_masks.hide(bin) || frame_masks.hide(frame)) {
      to[i] = fill;
    } else {
      to[i] = warped(from + i - frame * frame_stride(), frame);
    }
  }
};

void run_job(const MaskingJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<MaskingJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
