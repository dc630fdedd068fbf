// Conversions between element types. They are defined for every value, and agree on every device.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/half.h"

namespace feedline {

/// Adding this and truncating rounds halves away from zero. One half would also carry the number
/// just below it up to 1.
template <class Real>
inline constexpr Real kBelowHalf = Real{0.5} - std::numeric_limits<Real>::epsilon() / 4;

/// - To an integer: rounds halves away from zero, and saturates. NaN becomes 0.
/// - To bool: whether the rounded value differs from zero, so 0.3 is false. NaN is true.
/// - To a floating type: rounds to nearest even, and overflows to infinity. 16 bits go by float.
template <class To, class From>
FEEDLINE_HD To convert(From value) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (kIsShortFloat<From>) {
    return convert<To>(to_float(value));
  } else if constexpr (std::is_same_v<To, Half>) {
    return to_half(static_cast<float>(value));
  } else if constexpr (std::is_same_v<To, BFloat16>) {
    return to_bfloat16(static_cast<float>(value));
  } else if constexpr (std::is_floating_point_v<To> || std::is_same_v<From, bool>) {
    return static_cast<To>(value);
  } else if constexpr (std::is_floating_point_v<From>) {
    const From pushed = value + std::copysign(kBelowHalf<From>, value);
    if constexpr (std::is_same_v<To, bool>) {
      return !(std::abs(pushed) < 1);
    } else {
      if (pushed >= static_cast<From>(Limits::max())) return Limits::max();
      if (pushed > static_cast<From>(Limits::min())) return static_cast<To>(pushed);
      return pushed < 0 ? Limits::min() : To{0};
    }
  } else if constexpr (std::is_same_v<To, bool>) {
    return value != 0;
  } else {
    if (std::cmp_greater(value, Limits::max())) return Limits::max();
    return std::cmp_less(value, Limits::min()) ? Limits::min() : static_cast<To>(value);
  }
}

}  // namespace feedline
