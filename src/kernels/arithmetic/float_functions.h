// The most used functions of float32, in forms that compilers vectorize. They work in doubles, and
// so are nearly always rounded correctly. Each has `covers`, and gives nonsense outside that.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/arithmetic/words.h"

namespace feedline::arithmetic {

/// Adding this leaves the nearest integer in a double's low bits.
inline constexpr double kRounder = 0x1.8p52;
inline constexpr double kLn2 = 0.6931471805599453;

/// The sum of `x` to the power of n times term n. Pairs of terms do not wait for one another.
template <class... Rest>
double polynomial(double x, double first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return [&](double second, auto... higher) {
      if constexpr (sizeof...(higher) == 0) {
        return first + x * second;
      } else {
        return (first + x * second) + x * x * polynomial(x, higher...);
      }
    }(rest...);
  }
}

inline bool is_positive_normal(float x) {
  return copy::same_bits<uint32_t>(x) - 0x00800000U < 0x7f000000U;
}

inline double log_of_normal(float x) {
  const auto bits = copy::same_bits<uint32_t>(x);
  const int32_t exponent =
      static_cast<int32_t>(bits - copy::same_bits<uint32_t>(0.70710677F)) >> 23;
  const double fraction = copy::same_bits<float>(bits - (static_cast<uint32_t>(exponent) << 23));
  const double ratio = (fraction - 1) / (fraction + 1);
  return exponent * kLn2 + ratio * polynomial(ratio * ratio, 2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9,
                                              2.0 / 11, 2.0 / 13);
}

/// For magnitudes up to 700.
inline double moderate_exp(double x) {
  const double doublings = x * (1 / kLn2) + kRounder;
  const double rest = x - (doublings - kRounder) * kLn2;
  const auto scale = copy::same_bits<double>((copy::same_bits<uint64_t>(doublings) + 1023) << 52);
  return scale * polynomial(rest, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720,
                            1.0 / 5040, 1.0 / 40320);
}

// Each function comes in two stages, since short loops overlap better. One of a single operand
// takes the second.

struct FloatExp {
  static bool covers(float, float x) { return std::fabs(x) < 700; }
  static double begin(float, float x) { return x; }
  static double end(double x) { return moderate_exp(x); }
};

struct FloatLog {
  static bool covers(float, float x) { return is_positive_normal(x); }
  static double begin(float, float x) { return log_of_normal(x); }
  static double end(double result) { return result; }
};

struct FloatPow {
  static bool covers(float base, float exponent) {
    return (int{is_positive_normal(base)} & int{std::fabs(exponent) < 7.5F}) != 0;
  }
  static double begin(float base, float exponent) { return exponent * log_of_normal(base); }
  static double end(double x) { return moderate_exp(x); }
};

template <bool kIsCosine>
struct FloatSine {
  static bool covers(float, float x) { return std::fabs(x) < 1e5F; }

  /// An angle within a quarter turn of zero that has the wanted sine.
  static double begin(float, float x) {
    constexpr double kPhase = kIsCosine ? 0.5 : 0;
    const double nearest = x * 0.3183098861837907 + kPhase + kRounder;
    const double half_turns = nearest - kRounder - kPhase;
    // Pi in two parts, the first short enough for its product to be exact.
    const double rest = x - half_turns * 3.1415926534682512 - half_turns * 1.2154201013012384e-10;
    return copy::same_bits<double>(copy::same_bits<uint64_t>(rest) ^
                                   copy::same_bits<uint64_t>(nearest) << 63);
  }

  static double end(double x) {
    return x * polynomial(x * x, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
                          1.0 / 6227020800);
  }
};

/// Calls `fall_back(words)` for each word that the function does not cover.
template <class Function, class FallBack>
void apply_float_function(const Words<uint32_t, int> words, const FallBack& fall_back) {
  constexpr int kAtOnce = 256;
  for (int first = 0; first < words.count; first += kAtOnce) {
    const int count = std::min(kAtOnce, words.count - first);
    const uint32_t *left = words.left + first, *right = words.right + first;
    double halfway[kAtOnce];
    uint32_t results[kAtOnce];
    int covered = 0;
    for (int i = 0; i < count; ++i) {
      const auto a = from_word<float>(left[i]), b = from_word<float>(right[i]);
      halfway[i] = Function::begin(a, b);
      covered += Function::covers(a, b) ? 1 : 0;
    }
    for (int i = 0; i < count; ++i) {
      results[i] = to_word<uint32_t>(static_cast<float>(Function::end(halfway[i])));
    }
    for (int i = 0; covered < count; ++i) {
      if (Function::covers(from_word<float>(left[i]), from_word<float>(right[i]))) continue;
      fall_back(Words<uint32_t, int>{left + i, right + i, results + i, 1});
      ++covered;
    }
    std::copy_n(results, count, words.to + first);
  }
}

}  // namespace feedline::arithmetic
