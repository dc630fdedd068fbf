// The arithmetic of one element, which both devices share.
#pragma once

#include <numbers>

#include "core/convert.h"
#include "kernels/mix/mix.h"

namespace feedline::mix {

/// Like `dispatch`, for the types that `supports` accepts.
template <class Body>
FEEDLINE_HD void with_type(DType type, const Body& body) {
  if (type == DType::uint8) return body(std::type_identity<uint8_t>{});
  if (type == DType::float16) return body(std::type_identity<Half>{});
  if (type == DType::bfloat16) return body(std::type_identity<BFloat16>{});
  body(std::type_identity<float>{});
}

template <class T>
FEEDLINE_HD T blended(const Blend& blend, T first, T second) {
  const float sum =
      convert<float>(first) * blend.first_weight + convert<float>(second) * blend.second_weight;
  if constexpr (std::is_same_v<T, uint8_t>) {
    return static_cast<uint8_t>(sum + kBelowHalf<float>);  // In range, so the loop can be vectors.
  } else {
    return convert<T>(sum);
  }
}

template <class T>
FEEDLINE_HD T noise_at(const Patch& patch, int64_t index) {
  const uint64_t bits = patch.random.bits_at(patch.first_draw + index);
  if constexpr (std::is_same_v<T, uint8_t>) {
    return static_cast<uint8_t>(bits);
  } else {
    const float radial = static_cast<int>((bits >> 40) + 1) * 0x1p-24F;
    const float angle = static_cast<int>(bits & 0xffffff) * (0x1p-23F * std::numbers::pi_v<float>);
    return convert<T>(std::sqrt(-2 * std::log(radial)) * std::cos(angle));
  }
}

template <class T>
FEEDLINE_HD T painted(const Patch& patch, int64_t row, int64_t column) {
  if (patch.paint == Patch::noise) return noise_at<T>(patch, row * patch.columns + column);
  if (patch.paint == Patch::copy) {
    return reinterpret_cast<const T*>(patch.from)[row * patch.from_stride + column];
  }
  return convert<T>(patch.colours[patch.colour_count == 1 ? 0 : column % patch.colour_count]);
}

}  // namespace feedline::mix
