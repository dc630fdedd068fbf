// Changes of uint8 levels that depend on the image's histogram. On the GPU, nothing is read back.
#pragma once

#include "kernels/pixel/job.h"

namespace feedline::pixel {

enum class LevelRule : int {
  contrast,          ///< Pillow's: a blend with the mean luma.
  stretch,           ///< Pillow's autocontrast.
  equalize_by_step,  ///< Pillow's.
  equalize_by_rank,  ///< OpenCV's, and so DALI's.
};

struct LevelsJob {
  Run run;
  int channels;  ///< 1 or 3.
  LevelRule rule;
  float factor;  ///< For `contrast`.
};

/// Of one channel's histogram, which is not empty.
struct LevelSummary {
  int lowest, highest;
  int64_t at_lowest, at_highest;
  int64_t count, sum;
};

FEEDLINE_HD int mean_level(int64_t sum, int64_t count) {
  return static_cast<int>((2 * sum + count) / (2 * count));
}

/// What `level` becomes, when `below` pixels are darker and `at` have it.
FEEDLINE_HD uint8_t new_level(const LevelsJob& job, const LevelSummary& all, int level,
                              int64_t below, int64_t at) {
  if (job.rule == LevelRule::contrast) {
    return blend_levels(mean_level(all.sum, all.count), level, job.factor);
  }
  if (all.lowest == all.highest) return level;
  if (job.rule == LevelRule::stretch) {
    const double scale = 255.0 / (all.highest - all.lowest);
    return clamp_level(static_cast<int>(level * scale - all.lowest * scale));
  }
  if (job.rule == LevelRule::equalize_by_step) {
    const int64_t step = (all.count - all.at_highest) / 255;
    return step == 0 ? level : convert<uint8_t>((below + step / 2) / step);
  }
  const float scale = 255.0F / static_cast<float>(all.count - all.at_lowest);
  return convert<uint8_t>(std::rint(static_cast<float>(below + at - all.at_lowest) * scale));
}

/// A run has fewer than 2^32 pixels.
void run_levels(const LevelsJob& job);
/// Three launches: the histograms, the tables, and the pixels.
FEEDLINE_CUDA_FUNCTION(void launch_levels(std::span<const LevelsJob> jobs, GpuQueue& queue));

}  // namespace feedline::pixel
