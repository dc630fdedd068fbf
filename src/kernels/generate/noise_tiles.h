// The CPU's loops over a tile of noise, which the compiler vectorizes.
#pragma once

#include <algorithm>

#include "kernels/generate/noise.h"

namespace feedline {

inline constexpr int kNoiseTile = 1024;

/// The words of `count` draws, from the start of a tile on. Counts are rounded up to whole blocks.
inline void draw_words(uint64_t key, int64_t first, int count, uint32_t* __restrict words) {
  const auto high = static_cast<uint32_t>(first / kBlockWords >> 32);
  const auto low = static_cast<uint32_t>(first / kBlockWords);
  for (int block = 0; block < (count + kBlockWords - 1) / kBlockWords; ++block) {
    const RandomBlock drawn = noise_block(key, high, low + block);
    for (int i = 0; i < kBlockWords; ++i) words[block * kBlockWords + i] = drawn.words[i];
  }
}

template <class Real>
void add_gaussian(const GaussianNoise noise, const uint32_t* __restrict words, int count,
                  Real* __restrict values) {
  for (int pair = 0; pair < (count + 1) / 2; ++pair) {
    noise.add_to_pair(words + 2 * pair, values + 2 * pair);
  }
}

/// Turns values into means, and words into the counts of their walks. Neighbours walk together.
template <class Real>
void walk_poisson(const ShotNoise noise, uint32_t* __restrict words, int count,
                  Real* __restrict values) {
  constexpr int kTogether = 32;
  for (int first = 0; first < count; first += kTogether) {
    const int width = std::min(kTogether, count - first);
    float means[kTogether], chances[kTogether], lefts[kTogether];
    for (int i = 0; i < width; ++i) {
      values[first + i] = noise.mean_of(values[first + i]);
      const PoissonWalk walk = ShotNoise::walk_for(values[first + i], words[first + i]);
      means[i] = walk.mean;
      chances[i] = walk.chance;
      lefts[i] = walk.left;
      words[first + i] = 0;
    }
    for (int step = 1, walking = 1; step <= kLongestPoissonWalk && walking != 0; ++step) {
      const float reciprocal = 1 / static_cast<float>(step);
      walking = 0;
      for (int i = 0; i < width; ++i) {
        PoissonWalk walk{means[i], chances[i], lefts[i]};
        walk.step(reciprocal);
        chances[i] = walk.chance;
        lefts[i] = walk.left;
        words[first + i] += walk.count;
        walking |= walk.count;
      }
    }
  }
}

/// The same for floats, with the best vector instructions that the CPU has.
struct NoiseKernels {
  decltype(&draw_words) draw;
  decltype(&add_gaussian<float>) gaussian;
  decltype(&walk_poisson<float>) poisson;
};

NoiseKernels noise_kernels();

}  // namespace feedline
