// Two operations that Highway 1.0 lacks. Both keep to 128-bit blocks. Included once per target.
#if defined(FEEDLINE_JPEG_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FEEDLINE_JPEG_VECTORS_INL_H
#undef FEEDLINE_JPEG_VECTORS_INL_H
#else
#define FEEDLINE_JPEG_VECTORS_INL_H
#endif

#include <hwy/highway.h>

// Other targets leave all files to libjpeg-turbo.
#undef FEEDLINE_JPEG_VECTORS
#if HWY_TARGET & (HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_NEON)
#define FEEDLINE_JPEG_VECTORS 1
#else
#define FEEDLINE_JPEG_VECTORS 0
#endif

#if FEEDLINE_JPEG_VECTORS
HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uint8_t> d8;
constexpr hn::ScalableTag<int16_t> d16;
constexpr hn::ScalableTag<int32_t> d32;
using V8 = hn::Vec<hn::ScalableTag<uint8_t>>;
using V16 = hn::Vec<hn::ScalableTag<int16_t>>;
using V32 = hn::Vec<hn::ScalableTag<int32_t>>;

/// Each pair of neighbouring lanes, weighed and summed.
HWY_INLINE V32 dot(V16 pairs, int first_weight, int second_weight) {
  const V16 weights =
      hn::BitCast(d16, hn::Set(d32, second_weight * 65536 + (first_weight & 65535)));
  V32 rest = hn::Zero(d32);
  const V32 sum = hn::ReorderWidenMulAccumulate(d32, pairs, weights, hn::Zero(d32), rest);
  return hn::RearrangeToOddPlusEven(sum, rest);
}

/// Each block gets that of `low`, then that of `high`, clamped to bytes.
HWY_INLINE V8 pack_bytes(V16 low, V16 high) {
#if HWY_TARGET == HWY_AVX3
  return V8{_mm512_packus_epi16(low.raw, high.raw)};
#elif HWY_TARGET == HWY_AVX2
  return V8{_mm256_packus_epi16(low.raw, high.raw)};
#elif HWY_TARGET == HWY_SSE4
  return V8{_mm_packus_epi16(low.raw, high.raw)};
#else
  const hn::Full64<uint8_t> half;
  return hn::Combine(d8, hn::DemoteTo(half, high), hn::DemoteTo(half, low));
#endif
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
