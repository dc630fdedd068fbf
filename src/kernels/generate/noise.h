// Noise for each element. An element's random word depends only on its index, and the arithmetic is
// portable, so both devices give the same array.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"
#include "kernels/generate/poisson.h"

namespace feedline {

inline constexpr int kBlockWords = 4;

struct GaussianNoise {
  double mean = 0;
  double deviation = 1;

  template <class Real>
  FEEDLINE_HD void add_to_pair(const uint32_t* words, Real* values) const {
    const NormalPair pair = normal_pair(words[0], words[1]);
    values[0] += static_cast<Real>(mean) + static_cast<Real>(deviation) * pair.first;
    values[1] += static_cast<Real>(mean) + static_cast<Real>(deviation) * pair.second;
  }
};

/// Counts events, each worth `factor`, whose expected total is the element. A factor of zero
/// changes nothing.
struct ShotNoise {
  double factor = 1;

  template <class Real>
  FEEDLINE_HD Real mean_of(Real value) const {
    const Real mean = value / static_cast<Real>(factor);
    return mean > 0 ? mean : 0;
  }

  /// It has ended at once if the mean is large.
  template <class Real>
  FEEDLINE_HD static PoissonWalk walk_for(Real mean, uint32_t word) {
    return PoissonWalk::start(mean < kLargePoissonMean ? static_cast<float>(mean) : 0, word);
  }

  template <class Real>
  FEEDLINE_HD Real result(Real mean, int walked, uint64_t key, int64_t index) const {
    const double count = mean < kLargePoissonMean ? walked : poisson_by_rejection(mean, key, index);
    return static_cast<Real>(count * factor);
  }
};

/// One word decides for all channels of a pixel.
struct SaltAndPepper {
  uint32_t salt_below = 0, any_below = 0;  ///< Out of 2^31.
  uint64_t salt = 0, pepper = 0;           ///< Elements, in the low bytes.
  int64_t channels = 1;
  bool is_planar = false;

  FEEDLINE_HD bool hits(uint32_t word) const { return word >> 1 < any_below; }
  FEEDLINE_HD uint64_t spice(uint32_t word) const { return word >> 1 < salt_below ? salt : pepper; }
};

template <class Noise>
struct NoiseJob {
  const std::byte* from = nullptr;  ///< Null for zeros, with `GaussianNoise`.
  std::byte* to = nullptr;
  DType type = DType::uint8;
  int64_t count = 0;  ///< Of the draws: elements or pixels.
  uint64_t key = 0;
  Noise noise;
};

/// The words of draws `kBlockWords * block` and on.
FEEDLINE_HD RandomBlock noise_block(uint64_t key, uint32_t block_high, uint32_t block_low) {
  return philox(key, block_high, block_low);
}

/// Whether floats would lose some of the type's digits.
FEEDLINE_HD bool needs_doubles(DType type) { return size_of(type) >= 4 && type != DType::float32; }

/// These run on the calling thread.
void run_noise(const NoiseJob<GaussianNoise>& job);
void run_noise(const NoiseJob<ShotNoise>& job);
void run_noise(const NoiseJob<SaltAndPepper>& job);

/// One launch, for jobs of one type.
template <class Noise>
FEEDLINE_CUDA_FUNCTION(void launch_noise(std::span<const NoiseJob<Noise>> jobs, GpuQueue& queue));

}  // namespace feedline
