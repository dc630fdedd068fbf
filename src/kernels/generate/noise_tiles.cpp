#include "kernels/generate/noise_tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/generate/noise_tiles.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::HWY_NAMESPACE {
namespace {

// Once inlined here, the loops are vectorized for this target.

[[gnu::flatten]] void draw(uint64_t key, int64_t first, int count, uint32_t* words) {
  draw_words(key, first, count, words);
}

[[gnu::flatten]] void gaussian(GaussianNoise noise, const uint32_t* words, int count,
                               float* values) {
  add_gaussian(noise, words, count, values);
}

[[gnu::flatten]] void poisson(ShotNoise noise, uint32_t* words, int count, float* values) {
  walk_poisson(noise, words, count, values);
}

NoiseKernels target_noise_kernels() { return {draw, gaussian, poisson}; }

}  // namespace
}  // namespace feedline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline {

HWY_EXPORT(target_noise_kernels);

NoiseKernels noise_kernels() { return HWY_DYNAMIC_DISPATCH(target_noise_kernels)(); }

}  // namespace feedline
#endif
