#pragma once

#include "feedline/random.h"
#include "kernels/generate/portable_math.h"

namespace feedline {

/// Means below this are drawn by walking up the distribution.
inline constexpr float kLargePoissonMean = 16;
/// Ends a walk that rounding has let past the last likely count.
inline constexpr int kLongestPoissonWalk = 48;

/// The state of that walk for one element. Steps after its end change no count.
struct PoissonWalk {
  FEEDLINE_HD static PoissonWalk start(float mean, uint32_t bits) {
    const float chance = portable_decay(mean);
    // Short of 1 by more than the chances' rounding.
    const float unit = static_cast<float>(static_cast<int32_t>(bits >> 8)) * (0x1p-24F - 0x1p-44F);
    return {mean, chance, unit - chance};
  }

  FEEDLINE_HD bool goes_on() const { return left >= 0; }

  /// Step `n` is given 1 / n.
  FEEDLINE_HD void step(float reciprocal) {
    count += goes_on() ? 1 : 0;
    chance = goes_on() ? chance * (mean * reciprocal) : 0;
    left -= chance;
  }

  float mean, chance, left;
  int count = 0;
};

FEEDLINE_HD double log_factorial(double n) {
  // Stirling's series is good from 10 on.
  double surplus = 1;
  while (n < 10) surplus *= ++n;
  const double correction = (1.0 / 12 - 1 / (360 * n * n)) / n;
  return (n + 0.5) * portable_log(n) - n + 0.9189385332046728 + correction - portable_log(surplus);
}

/// For a large mean: Hörmann's transformed rejection with a squeeze (1993).
FEEDLINE_HD double poisson_by_rejection(double mean, uint64_t key, uint64_t element) {
  if (mean > 1e15) return mean;
  const double b = 0.931 + 2.53 * std::sqrt(mean), a = -0.059 + 0.02483 * b;
  const double sure = 0.9277 - 3.6224 / (b - 2);
  for (uint64_t attempt = 1;; ++attempt) {
    const RandomBlock block = philox(key, element, attempt << 32);
    const double u = (block.words[0] + 0.5) * 0x1p-32 - 0.5, v = (block.words[1] + 0.5) * 0x1p-32;
    const double margin = 0.5 - std::fabs(u);
    const double count = std::floor((2 * a / margin + b) * u + mean + 0.43);
    if (margin >= 0.07 && v <= sure) return count;
    if (count < 0 || (margin < 0.013 && v > margin)) continue;
    const double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    if (portable_log(height) <= count * portable_log(mean) - mean - log_factorial(count)) {
      return count;
    }
  }
}

}  // namespace feedline
