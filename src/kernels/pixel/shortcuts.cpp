#include "kernels/pixel/shortcuts.h"

#include <hwy/targets.h>

#include "kernels/copy/vector_kernels.h"

#if HWY_ARCH_X86
#include <immintrin.h>
#endif

namespace feedline::pixel {
namespace {

// Each of these returns how many pixels it has done.

int64_t look_up(const uint8_t* from, int64_t count, const Lookup<3> map, uint8_t* to) {
  for (int64_t at = 0; at < 3 * count; at += 3) {
    const int before[3] = {from[at], from[at + 1], from[at + 2]};
    int after[3];
    map(before, after);
    for (int c = 0; c < 3; ++c) to[at + c] = static_cast<uint8_t>(after[c]);
  }
  return count;
}

int64_t swap_red_and_blue(const Run& run) {
  constexpr copy::Shuffle kFivePixels{{2, 1, 0, 5, 4, 3, 8, 7, 6, 11, 10, 9, 14, 13, 12}, 15, 15};
  const int64_t steps = (run.count - 1) / 5;
  copy::vector_kernels().shuffle(run.from, kFivePixels, steps, run.to);
  return 5 * steps;
}

#if HWY_ARCH_X86
// Highway 1.0 has no conversion that leaves the clamping to these packs.
[[gnu::target("avx2")]] void store_levels(const __m256i (&values)[4], uint8_t* to) {
  const __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(values[0], values[1]),
                                            _mm256_packs_epi32(values[2], values[3]));
  const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(bytes, order));
}

[[gnu::target("avx2")]] int64_t scale_levels(const uint8_t* from, int64_t count, const Affine map,
                                             uint8_t* to) {
  int64_t done = 0;
  for (; done + 32 <= count; done += 32) {
    __m256i levels[4];
    for (int i = 0; i < 4; ++i) {
      const __m256 before =
          _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadu_si64(from + done + 8 * i)));
      const __m256 after = before * map.scale + map.shift + kBelowHalf<float>;
      // NaN passes through, and converts to a negative number.
      levels[i] = _mm256_cvttps_epi32(_mm256_min_ps(_mm256_set1_ps(255), after));
    }
    store_levels(levels, to + done);
  }
  return done;
}

// Green's weight is too large for 16 bits, so half goes with each of the other channels.
[[gnu::target("avx2")]] int64_t find_luma(const uint8_t* from, int64_t count, bool is_bgr,
                                          uint8_t* to) {
  constexpr int kRed = 19595, kHalfGreen = 19235 << 16, kBlue = 7471;
  const __m256i first_weights = _mm256_set1_epi32(kHalfGreen | (is_bgr ? kBlue : kRed));
  const __m256i last_weights = _mm256_set1_epi32(kHalfGreen | (is_bgr ? kRed : kBlue));
  const __m256i firsts = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, -1, 1, -1, 3, -1, 4, -1, 6, -1, 7, -1, 9, -1, 10, -1));
  const __m256i lasts = _mm256_add_epi8(firsts, _mm256_set1_epi32(2));
  int64_t done = 0;
  // The last load takes in two more pixels.
  for (; done + 34 <= count; done += 32) {
    __m256i levels[4];
    for (int i = 0; i < 4; ++i) {
      const uint8_t* at = from + 3 * (done + 8 * i);
      const __m256i pixels = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(at + 12),
                                                 reinterpret_cast<const __m128i*>(at));
      const __m256i sums =
          _mm256_add_epi32(_mm256_madd_epi16(_mm256_shuffle_epi8(pixels, firsts), first_weights),
                           _mm256_madd_epi16(_mm256_shuffle_epi8(pixels, lasts), last_weights));
      levels[i] = _mm256_srli_epi32(_mm256_add_epi32(sums, _mm256_set1_epi32(1 << 15)), 16);
    }
    store_levels(levels, to + done);
  }
  return done;
}
#endif

int64_t map_packed(const Run& run, const Map& map) {
  const auto* from = reinterpret_cast<const uint8_t*>(run.from);
  auto* to = reinterpret_cast<uint8_t*>(run.to);
  const bool is_rgb = run.from_strides.is_packed(3);
  if (const auto* lookup = std::get_if<Lookup<3>>(&map); lookup != nullptr && is_rgb) {
    return look_up(from, run.count, *lookup, to);
  }
  if (std::holds_alternative<Reorder<3>>(map) && is_rgb) return swap_red_and_blue(run);
#if HWY_ARCH_X86
  static const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  if (!has_avx2) return 0;
  if (const auto* affine = std::get_if<Affine>(&map);
      affine != nullptr && run.from_strides.is_packed(1)) {
    return scale_levels(from, run.count, *affine, to);
  }
  if (const auto* luma = std::get_if<Luma<1>>(&map); luma != nullptr && is_rgb) {
    return find_luma(from, run.count, luma->is_bgr, to);
  }
#endif
  return 0;
}

}  // namespace

Run take_shortcut(const Job& job) {
  Run rest = job.run;
  const int64_t done = rest.has_levels() ? map_packed(rest, job.map) : 0;
  rest.from += done * rest.from_strides.pixel;
  rest.to += done * rest.to_strides.pixel;
  rest.count -= done;
  return rest;
}

}  // namespace feedline::pixel
