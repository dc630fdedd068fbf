#include "kernels/resample/line_kernels.h"

#include <algorithm>
#include <cstring>

#include "kernels/normalize.h"
#include "kernels/resample/weights.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/resample/line_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "kernels/bfloat16-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::resample::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE void store_value(float value, float* to) { *to = value; }
HWY_INLINE void store_value(float value, Half* to) { *to = to_half(value); }
HWY_INLINE void store_value(float value, BFloat16* to) { *to = to_bfloat16(value); }

/// Normalizes the bytes from `begin` on, one at a time.
template <class T>
HWY_INLINE void normalize_tail(const uint8_t* from, ptrdiff_t begin, ptrdiff_t length,
                               const NormalizationPattern& pattern, int phase, T* to) {
  for (ptrdiff_t i = begin; i < length; ++i) {
    const ChannelNormalization channel{pattern.mean[phase], pattern.factor[phase],
                                       pattern.shift[phase]};
    store_value(normalize(from[i], channel), to + i);
    if (++phase == pattern.period) phase = 0;
  }
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

constexpr int kVectorBytes = 16;

void transpose(const uint8_t* from, const ptrdiff_t* line_offsets, ptrdiff_t line_count,
               ptrdiff_t length, uint8_t* to, ptrdiff_t to_stride) {
  for (ptrdiff_t line = 0; line < line_count; ++line) {
    for (ptrdiff_t i = 0; i < length; ++i) to[i * to_stride + line] = from[line_offsets[line] + i];
  }
}

void blend(const uint8_t* from, const LineFilter* filters, int filter_count, ptrdiff_t length,
           uint8_t* to) {
  for (const LineFilter* filter = filters; filter < filters + filter_count; ++filter) {
    for (ptrdiff_t i = 0; i < length; ++i) {
      int32_t sum = kWeightHalf;
      for (int tap = 0; tap < 2 * filter->pair_count; ++tap) {
        const WeightPair& pair = filter->pairs[tap / 2];
        const int32_t weight = pair.high[tap % 2] * (1 << WeightPair::kLowBits) + pair.low[tap % 2];
        sum += weight * from[(filter->first_line + tap) * length + i];
      }
      *to++ = to_pixel(sum);
    }
  }
}

template <class T>
void normalize_row(const uint8_t* from, ptrdiff_t length, const NormalizationPattern& pattern,
                   T* to) {
  normalize_tail(from, 0, length, pattern, 0, to);
}

#else

using Bytes = hn::ScalableTag<uint8_t>;
using Shorts = hn::ScalableTag<int16_t>;
using Ints = hn::ScalableTag<int32_t>;
using Floats = hn::ScalableTag<float>;

constexpr int kVectorBytes = hn::MaxLanes(Bytes());
constexpr int kBlock = kMinTransposeLength;
static_assert(kVectorBytes <= kMaxVectorBytes);

/// Fills the 16-byte blocks of a vector from lines 0, 16, 32...
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const uint8_t* from, const ptrdiff_t* line_offsets) {
  if constexpr (hn::MaxLanes(D()) == kBlock) {
    return hn::LoadU(d, from + *line_offsets);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, from, line_offsets + hn::MaxLanes(half)),
                       load_blocks(half, from, line_offsets));
  }
}

/// Replaces `a` and `b` by their interleaved lower and upper `Unit`s, within each block.
template <class Unit>
HWY_INLINE void zip(hn::Vec<Bytes>& a, hn::Vec<Bytes>& b) {
  const hn::ScalableTag<Unit> d;
  const auto lower = hn::InterleaveLower(d, hn::BitCast(d, a), hn::BitCast(d, b));
  b = hn::BitCast(Bytes(), hn::InterleaveUpper(d, hn::BitCast(d, a), hn::BitCast(d, b)));
  a = hn::BitCast(Bytes(), lower);
}

/// Transposes 4 by 4 groups of `Unit`s and of `Twice`s; the results are in the order a, c, b, d.
template <class Unit, class Twice>
HWY_INLINE void zip_four(hn::Vec<Bytes>& a, hn::Vec<Bytes>& b, hn::Vec<Bytes>& c,
                         hn::Vec<Bytes>& d) {
  zip<Unit>(a, b);
  zip<Unit>(c, d);
  zip<Twice>(a, c);
  zip<Twice>(b, d);
}

/// Transposes 16 bytes of `kVectorBytes` lines, in two rounds that each need few registers.
HWY_INLINE void transpose_tile(const uint8_t* from, const ptrdiff_t* line_offsets, uint8_t* to,
                               ptrdiff_t to_stride) {
  const Bytes bytes;
  hn::Vec<Bytes> quads[4][4];
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    const ptrdiff_t* offsets = line_offsets + 4 * group;
    auto& [a, c, b, d] = quads[group];
    a = load_blocks(bytes, from, offsets);
    b = load_blocks(bytes, from, offsets + 1);
    c = load_blocks(bytes, from, offsets + 2);
    d = load_blocks(bytes, from, offsets + 3);
    zip_four<uint8_t, uint16_t>(a, b, c, d);
  }
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group, to += 4 * to_stride) {
    auto a = quads[0][group], b = quads[1][group], c = quads[2][group], d = quads[3][group];
    zip_four<uint32_t, uint64_t>(a, b, c, d);
    hn::StoreU(a, bytes, to);
    hn::StoreU(c, bytes, to + to_stride);
    hn::StoreU(b, bytes, to + 2 * to_stride);
    hn::StoreU(d, bytes, to + 3 * to_stride);
  }
}

void transpose(const uint8_t* from, const ptrdiff_t* line_offsets, ptrdiff_t line_count,
               ptrdiff_t length, uint8_t* to, ptrdiff_t to_stride) {
  for (ptrdiff_t line = 0; line < line_count; line += kVectorBytes) {
    for (ptrdiff_t next = 0; next < length; next += kBlock) {
      const ptrdiff_t i = std::min(next, length - kBlock);  // The last tile overlaps.
      transpose_tile(from + i, line_offsets + line, to + i * to_stride + line, to_stride);
    }
  }
}

HWY_INLINE hn::Vec<Shorts> broadcast_word(const void* address) {
  int32_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return hn::BitCast(Shorts(), hn::Set(Ints(), word));
}

// Highway 1.0.3 lacks these two operations. `dot_byte_pairs` sums the products of each two
// neighbouring unsigned and signed bytes. `pack_bytes` saturates, and undoes a `zip`'s order.
#if HWY_TARGET == HWY_AVX2

HWY_INLINE hn::Vec<Shorts> dot_byte_pairs(hn::Vec<Bytes> pixels, hn::Vec<Shorts> weights) {
  return {_mm256_maddubs_epi16(pixels.raw, weights.raw)};
}

HWY_INLINE hn::Vec<Bytes> pack_bytes(hn::Vec<Shorts> lower, hn::Vec<Shorts> upper) {
  return {_mm256_packus_epi16(lower.raw, upper.raw)};
}

#elif HWY_ARCH_X86 && HWY_TARGET < HWY_AVX2

HWY_INLINE hn::Vec<Shorts> dot_byte_pairs(hn::Vec<Bytes> pixels, hn::Vec<Shorts> weights) {
  return {_mm512_maddubs_epi16(pixels.raw, weights.raw)};
}

HWY_INLINE hn::Vec<Bytes> pack_bytes(hn::Vec<Shorts> lower, hn::Vec<Shorts> upper) {
  return {_mm512_packus_epi16(lower.raw, upper.raw)};
}

#else

HWY_INLINE hn::Vec<Shorts> dot_byte_pairs(hn::Vec<Bytes> pixels, hn::Vec<Shorts> weights) {
  const auto both = hn::BitCast(Shorts(), pixels);
  const auto byte_mask = hn::Set(Shorts(), 255);
  const auto even = hn::Mul(hn::And(both, byte_mask), hn::ShiftRight<8>(hn::ShiftLeft<8>(weights)));
  const auto odd = hn::Mul(hn::And(hn::ShiftRight<8>(both), byte_mask), hn::ShiftRight<8>(weights));
  return hn::Add(even, odd);
}

HWY_INLINE hn::Vec<Bytes> pack_bytes(hn::Vec<Shorts> lower, hn::Vec<Shorts> upper) {
  static_assert(kVectorBytes == kBlock);
  const hn::Half<Bytes> half;
  return hn::Combine(Bytes(), hn::DemoteTo(half, upper), hn::DemoteTo(half, lower));
}

#endif

/// The sum of the products of each two neighbouring lanes.
HWY_INLINE hn::Vec<Ints> dot_pairs(hn::Vec<Shorts> a, hn::Vec<Shorts> b) {
  auto odd = hn::Zero(Ints());
  const auto even = hn::ReorderWidenMulAccumulate(Ints(), a, b, hn::Zero(Ints()), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

/// Running sums for half a vector of bytes. `high` may wrap around on the way; the total fits.
struct Sums {
  static constexpr int kFractionBits = kWeightBits - WeightPair::kLowBits;

  hn::Vec<Ints> low[2];
  hn::Vec<Shorts> high;

  HWY_INLINE Sums()
      : low{hn::Zero(Ints()), hn::Zero(Ints())},
        high(hn::Set(Shorts(), 1 << (kFractionBits - 1))) {}

  /// `pixels` alternates between the pair's two lines.
  HWY_INLINE void add(hn::Vec<Bytes> pixels, hn::Vec<Shorts> low_weights,
                      hn::Vec<Shorts> high_weights) {
    high = hn::Add(high, dot_byte_pairs(pixels, high_weights));
    auto upper = hn::Zero(Bytes());
    zip<uint8_t>(pixels, upper);
    low[0] = hn::Add(low[0], dot_pairs(hn::BitCast(Shorts(), pixels), low_weights));
    low[1] = hn::Add(low[1], dot_pairs(hn::BitCast(Shorts(), upper), low_weights));
  }

  HWY_INLINE hn::Vec<Shorts> rounded() const {
    const auto carry = hn::ReorderDemote2To(Shorts(), hn::ShiftRight<WeightPair::kLowBits>(low[0]),
                                            hn::ShiftRight<WeightPair::kLowBits>(low[1]));
    return hn::ShiftRight<kFractionBits>(hn::Add(high, carry));
  }
};

/// `kPairs` is the filter's pair count, or 0 for any.
template <int kPairs>
HWY_INLINE void blend_line(const uint8_t* from, const WeightPair* pairs, int pair_count,
                           ptrdiff_t length, uint8_t* to) {
  const Bytes bytes;
  // A copy stays in registers, which the stores could not otherwise be proved to leave alone.
  WeightPair copy[std::max(kPairs, 1)];
  if constexpr (kPairs > 0) {
    std::copy_n(pairs, kPairs, copy);
    pairs = copy;
    pair_count = kPairs;
  }
  for (ptrdiff_t i = 0; i < length; i += kVectorBytes) {
    Sums lower_sums, upper_sums;
    const uint8_t* line = from + i;
    for (int pair = 0; pair < pair_count; ++pair, line += 2 * length) {
      const auto low = broadcast_word(pairs[pair].low);
      const auto high = broadcast_word(pairs[pair].high);
      auto lower = hn::Load(bytes, line);
      auto upper = hn::Load(bytes, line + length);
      zip<uint8_t>(lower, upper);
      lower_sums.add(lower, low, high);
      upper_sums.add(upper, low, high);
    }
    hn::Store(pack_bytes(lower_sums.rounded(), upper_sums.rounded()), bytes, to + i);
  }
}

void blend(const uint8_t* from, const LineFilter* filters, int filter_count, ptrdiff_t length,
           uint8_t* to) {
  for (int i = 0; i < filter_count; ++i, to += length) {
    const auto [pairs, pair_count, first_line] = filters[i];
    const uint8_t* first = from + first_line * length;
    if (pair_count == 1) {
      blend_line<1>(first, pairs, pair_count, length, to);
    } else if (pair_count == 2) {
      blend_line<2>(first, pairs, pair_count, length, to);
    } else {
      blend_line<0>(first, pairs, pair_count, length, to);
    }
  }
}

HWY_INLINE void store_values(hn::Vec<Floats> values, float* to) {
  hn::StoreU(values, Floats(), to);
}

HWY_INLINE void store_values(hn::Vec<Floats> values, Half* to) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_F16C)
  const hn::Rebind<hwy::float16_t, Floats> halves;
  hn::StoreU(hn::DemoteTo(halves, values), halves, reinterpret_cast<hwy::float16_t*>(to));
#else
  // Highway's emulation does not round to nearest.
  float lanes[hn::MaxLanes(Floats())];
  hn::StoreU(values, Floats(), lanes);
  for (const float lane : lanes) store_value(lane, to++);
#endif
}

HWY_INLINE void store_values(hn::Vec<Floats> values, BFloat16* to) {
  feedline::HWY_NAMESPACE::store_bfloat16(Floats(), values, to);
}

template <class T>
void normalize_row(const uint8_t* HWY_RESTRICT from, ptrdiff_t length,
                   const NormalizationPattern& pattern, T* HWY_RESTRICT to) {
  const Floats floats;
  constexpr int kLanes = hn::MaxLanes(floats);
  const int period = pattern.period;
  const ptrdiff_t whole = length - length % kLanes;
  // Vectors that are `period` apart start with the same channel.
  for (int start = 0; start < period * kLanes; start += kLanes) {
    const int phase = start % period;
    const auto mean = hn::LoadU(floats, pattern.mean + phase);
    const auto factor = hn::LoadU(floats, pattern.factor + phase);
    const auto shift = hn::LoadU(floats, pattern.shift + phase);
    const auto values_at = [&](ptrdiff_t i) HWY_ATTR {
      const auto pixels = hn::PromoteTo(Ints(), hn::LoadU(hn::Rebind<uint8_t, Ints>(), from + i));
      return hn::Add(hn::Mul(hn::Sub(hn::ConvertTo(floats, pixels), mean), factor), shift);
    };
    if constexpr (std::is_same_v<T, float>) {
      if (pattern.bypass_cache) {
        for (ptrdiff_t i = 0; i < length; i += kLanes) hn::Stream(values_at(i), floats, to + i);
        return;
      }
    }
    for (ptrdiff_t i = start; i < whole; i += period * kLanes) store_values(values_at(i), to + i);
  }
  if (whole < length) normalize_tail(from, whole, length, pattern, whole % period, to);
}

#endif

LineKernels target_line_kernels() {
  return {kVectorBytes,         transpose,           blend,
          normalize_row<float>, normalize_row<Half>, normalize_row<BFloat16>};
}

}  // namespace
}  // namespace feedline::resample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::resample {

HWY_EXPORT(target_line_kernels);

LineKernels line_kernels() { return HWY_DYNAMIC_DISPATCH(target_line_kernels)(); }

}  // namespace feedline::resample
#endif
