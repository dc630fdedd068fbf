// The costly steps, which are compiled once for each device and are not unrolled.
#pragma once

#include "kernels/arithmetic/words.h"

namespace feedline::arithmetic {

/// Rounds toward zero. Dividing by zero gives zero, and the lowest integer over -1 wraps around.
template <class T>
FEEDLINE_HD T quotient(T a, T b) {
  if (b == 0) return 0;
  if constexpr (std::is_signed_v<T>) {
    if (b == -1) return static_cast<T>(-static_cast<std::make_unsigned_t<T>>(a));
  }
  return a / b;
}

/// Wraps around. A negative exponent gives zero.
template <class T>
FEEDLINE_HD std::make_unsigned_t<T> integer_power(T base, T exponent) {
  if (std::cmp_less(exponent, 0)) return 0;
  std::make_unsigned_t<T> result = 1, factor = base;
  for (; exponent != 0; exponent >>= 1, factor *= factor) {
    if ((exponent & 1) != 0) result *= factor;
  }
  return result;
}

template <class T, class Word, class Count>
FEEDLINE_HD void apply_integer_function(const Step& step, const Words<Word, Count> words) {
  if (step.op == Op::quotient) {
    words.template combine<T>([](T a, T b) { return quotient(a, b); });
  } else if (step.op == Op::pow) {
    words.template combine<T>([](T a, T b) { return integer_power(a, b); });
  } else {
    using Other = std::conditional_t<std::is_signed_v<T>, Word, std::make_signed_t<Word>>;
    words.template combine<T>([](T a, T bits) {
      const auto b = static_cast<Other>(bits);
      return std::cmp_less(a, b) ? -1 : std::cmp_equal(a, b) ? 0 : 1;
    });
  }
}

template <class T, class Word, class Count>
FEEDLINE_HD void apply_real_function(const Step& step, const Words<Word, Count> words) {
#define FEEDLINE_REAL_FUNCTION(name) \
  case Op::name:                     \
    return words.template map<T>([](T x) { return std::name(x); })

  switch (step.op) {
    FEEDLINE_REAL_FUNCTION(floor);
    FEEDLINE_REAL_FUNCTION(ceil);
    FEEDLINE_REAL_FUNCTION(trunc);
    FEEDLINE_REAL_FUNCTION(sqrt);
    FEEDLINE_REAL_FUNCTION(cbrt);
    FEEDLINE_REAL_FUNCTION(exp);
    FEEDLINE_REAL_FUNCTION(log);
    FEEDLINE_REAL_FUNCTION(log2);
    FEEDLINE_REAL_FUNCTION(log10);
    FEEDLINE_REAL_FUNCTION(sin);
    FEEDLINE_REAL_FUNCTION(cos);
    FEEDLINE_REAL_FUNCTION(tan);
    FEEDLINE_REAL_FUNCTION(asin);
    FEEDLINE_REAL_FUNCTION(acos);
    FEEDLINE_REAL_FUNCTION(atan);
    FEEDLINE_REAL_FUNCTION(sinh);
    FEEDLINE_REAL_FUNCTION(cosh);
    FEEDLINE_REAL_FUNCTION(tanh);
    FEEDLINE_REAL_FUNCTION(asinh);
    FEEDLINE_REAL_FUNCTION(acosh);
    FEEDLINE_REAL_FUNCTION(atanh);
    case Op::rsqrt:
      return words.template map<T>([](T x) { return 1 / std::sqrt(x); });
    case Op::pow:
      return words.template combine<T>([](T a, T b) { return std::pow(a, b); });
    case Op::atan2:
      return words.template combine<T>([](T a, T b) { return std::atan2(a, b); });
    default:
      if (step.type == DType::float16) {
        return words.template map<T>([](T x) { return convert<Half>(x); });
      }
      return words.template map<T>([](T x) { return convert<BFloat16>(x); });
  }
#undef FEEDLINE_REAL_FUNCTION
}

template <class Word, class Count>
FEEDLINE_HD void apply_costly(const Step& step, const Words<Word, Count> words) {
  dispatch_lane<Word>(step.lane, [&](auto lane) {
    using T = typename decltype(lane)::type;
    if constexpr (std::is_integral_v<T>) {
      apply_integer_function<T>(step, words);
    } else {
      apply_real_function<T>(step, words);
    }
  });
}

}  // namespace feedline::arithmetic
