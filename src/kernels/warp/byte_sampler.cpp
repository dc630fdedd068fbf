#include "kernels/warp/byte_sampler.h"

#include <cstring>

#include "core/convert.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/warp/byte_sampler.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::warp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;
using IntMask = hn::Mask<Ints>;

// One pixel's place along one axis, for each lane.
struct Tap {
  IntVector offset;
  IntMask is_inside;
};

HWY_INLINE Tap tap_at(IntVector index, int extent, int stride) {
  const auto inside = hn::Min(hn::Max(index, hn::Zero(Ints())), hn::Set(Ints(), extent - 1));
  return {hn::Mul(inside, hn::Set(Ints(), stride)), hn::Eq(inside, index)};
}

HWY_INLINE FloatVector bounded(FloatVector position, int extent) {
  const auto least = hn::Set(Floats(), -2.F);
  return hn::IfThenElse(hn::Gt(position, least), hn::Min(position, hn::Set(Floats(), extent + 1.F)),
                        least);
}

HWY_INLINE FloatVector interpolate(FloatVector first, FloatVector second, FloatVector weight) {
  return hn::Add(first, hn::Mul(hn::Sub(second, first), weight));
}

// A pixel in each lane, with its first channel in the low byte.
HWY_INLINE IntVector load_pixels(const Input& input, const Tap& x, const Tap& y, IntVector fill) {
  const auto offset = hn::Add(x.offset, y.offset);
  const auto last = hn::Set(Ints(), static_cast<int>(input.size.pixels() * input.channels) - 4);
  const auto start = hn::Min(offset, last);
  auto words = hn::GatherOffset(Ints(), reinterpret_cast<const int32_t*>(input.data), start);
  if (HWY_UNLIKELY(!hn::AllTrue(Ints(), hn::Eq(start, offset)))) {
    words = hn::Shr(words, hn::ShiftLeft<3>(hn::Sub(offset, start)));
  }
  return input.has_fill ? hn::IfThenElse(hn::And(x.is_inside, y.is_inside), words, fill) : words;
}

HWY_INLINE IntVector sample_vector(const Input& input, FloatVector x, FloatVector y,
                                   IntVector fill) {
  const int width = input.size.width, height = input.size.height, channels = input.channels;
  const auto shift = hn::Set(Floats(), input.is_linear ? 0.5F : 0.F);
  x = bounded(hn::Sub(x, shift), width);
  y = bounded(hn::Sub(y, shift), height);
  const auto floor_x = hn::Floor(x), floor_y = hn::Floor(y);
  const auto column = hn::ConvertTo(Ints(), floor_x), row = hn::ConvertTo(Ints(), floor_y);
  const Tap left = tap_at(column, width, channels), top = tap_at(row, height, width * channels);
  if (!input.is_linear) return load_pixels(input, left, top, fill);

  const auto one = hn::Set(Ints(), 1);
  const Tap right = tap_at(hn::Add(column, one), width, channels);
  const Tap bottom = tap_at(hn::Add(row, one), height, width * channels);
  const auto touches =
      hn::And(hn::Or(left.is_inside, right.is_inside), hn::Or(top.is_inside, bottom.is_inside));
  if (input.has_fill && hn::AllFalse(Ints(), touches)) return fill;

  const IntVector corners[4] = {
      load_pixels(input, left, top, fill), load_pixels(input, right, top, fill),
      load_pixels(input, left, bottom, fill), load_pixels(input, right, bottom, fill)};
  const auto across = hn::Sub(x, floor_x), down = hn::Sub(y, floor_y);
  auto pixels = hn::Zero(Ints());
  for (int bit = 0; bit < 8 * channels; bit += 8) {
    FloatVector values[4];
    for (int i = 0; i < 4; ++i) {
      const auto bytes = hn::And(hn::ShiftRightSame(corners[i], bit), hn::Set(Ints(), 0xff));
      values[i] = hn::ConvertTo(Floats(), bytes);
    }
    const auto value = interpolate(interpolate(values[0], values[1], across),
                                   interpolate(values[2], values[3], across), down);
    const auto rounded =
        hn::ConvertTo(Ints(), hn::Add(value, hn::Set(Floats(), kBelowHalf<float>)));
    pixels = hn::Or(pixels, hn::ShiftLeftSame(rounded, bit));
  }
  return pixels;
}

void sample_words(const Input& shared, const Run& run, int count, int32_t* HWY_RESTRICT words) {
  const Input input = shared;
  const auto fill =
      hn::Set(Ints(), static_cast<int>(static_cast<uint32_t>(input.fill) * 0x01010101U));
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(Floats()))) {
    const auto x = hn::Load(Floats(), run.xs + i), y = hn::Load(Floats(), run.ys + i);
    hn::Store(sample_vector(input, x, y, fill), Ints(), words + i);
  }
}

}  // namespace
}  // namespace feedline::warp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::warp {

HWY_EXPORT(sample_words);

void sample_bytes(const Input& input, const Run& run, int count, std::byte* output) {
  alignas(64) int32_t words[Run::kLength];
  HWY_DYNAMIC_DISPATCH(sample_words)(input, run, count, words);
  // Each word's spare bytes are overwritten by the next.
  const int channels = input.channels, whole = std::max(count - 3, 0);
  for (int i = 0; i < whole; ++i) std::memcpy(output + i * channels, words + i, 4);
  for (int i = whole; i < count; ++i) std::memcpy(output + i * channels, words + i, channels);
}

}  // namespace feedline::warp
#endif
