// What each step does to arrays of words: a tile on the CPU, a thread's registers on the GPU.
#pragma once

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/unroll.h"
#include "kernels/arithmetic/formula.h"
#include "kernels/copy/unit.h"

namespace feedline::arithmetic {

template <class T, class Word>
FEEDLINE_HD T from_word(Word word) {
  return copy::same_bits<T>(static_cast<copy::BitsOf<T>>(word));
}

template <class Word, class T>
FEEDLINE_HD Word to_word(T value) {
  if constexpr (kIsShortFloat<T>) {
    return to_word<Word>(convert<float>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return copy::same_bits<copy::BitsOf<T>>(value);
  } else {
    return static_cast<Word>(value);  // NOLINT(bugprone-signed-char-misuse): extends the sign.
  }
}

/// Calls `body(std::type_identity<T>{})` with a lane's type.
template <class Word, class Body>
FEEDLINE_HD void dispatch_lane(Lane lane, const Body& body) {
  if (lane == Lane::float32) return body(std::type_identity<float>{});
  if (lane == Lane::signed_integer) return body(std::type_identity<std::make_signed_t<Word>>{});
  if constexpr (sizeof(Word) == sizeof(double)) {
    if (lane == Lane::float64) return body(std::type_identity<double>{});
  }
  body(std::type_identity<Word>{});
}

/// A step's operands and result, which may be one of them. A unary step reads `right`.
template <class Word, class Count>
struct Words {
  const Word* left;
  const Word* right;
  Word* to;
  Count count;

  template <class T, class Function>
  FEEDLINE_HD void combine(const Function& function) const {
#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#pragma GCC ivdep
#endif
    FEEDLINE_UNROLL
    for (int i = 0; i < count; ++i) {
      to[i] = to_word<Word>(function(from_word<T>(left[i]), from_word<T>(right[i])));
    }
  }

  template <class T, class Function>
  FEEDLINE_HD void map(const Function& function) const {
    combine<T>([&](T, T value) { return function(value); });
  }
};

/// Operations for which an integer's sign does not matter. Unsigned words may overflow.
template <class T, class Word, class Count>
FEEDLINE_HD void apply_signless(const Step& step, const Words<Word, Count> words) {
  switch (step.op) {
    case Op::negate:
      return words.template map<T>([](T x) { return -x; });
    case Op::square:
      return words.template map<T>([](T x) { return x * x; });
    case Op::add:
      return words.template combine<T>([](T a, T b) { return a + b; });
    case Op::subtract:
      return words.template combine<T>([](T a, T b) { return a - b; });
    case Op::multiply:
      return words.template combine<T>([](T a, T b) { return a * b; });
    case Op::equal:
      return words.template combine<T>([](T a, T b) { return a == b; });
    case Op::not_equal:
      return words.template combine<T>([](T a, T b) { return a != b; });
    default:
      break;
  }
  if constexpr (std::is_integral_v<T>) {
    if (step.op == Op::bit_and) return words.template combine<T>([](T a, T b) { return a & b; });
    if (step.op == Op::bit_or) return words.template combine<T>([](T a, T b) { return a | b; });
    if (step.op == Op::bit_xor) return words.template combine<T>([](T a, T b) { return a ^ b; });
  } else {
    if (step.op == Op::divide) return words.template combine<T>([](T a, T b) { return a / b; });
  }
}

template <class T, class Word, class Count>
FEEDLINE_HD void apply_cheap_as(const Step& step, const Words<Word, Count> words) {
  constexpr bool kIsSignedInteger = std::is_integral_v<T> && std::is_signed_v<T>;
  switch (step.op) {
    case Op::abs:
      if constexpr (kIsSignedInteger) {
        words.template map<T>([](T x) { return x < 0 ? -static_cast<Word>(x) : Word(x); });
      } else if constexpr (std::is_floating_point_v<T>) {
        words.template map<T>([](T x) { return std::fabs(x); });
      }
      return;
    case Op::wrap:
      if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
        const int spare = 8 * (static_cast<int>(sizeof(T)) - size_of(step.type));
        words.template map<Word>([=](Word x) { return static_cast<T>(x << spare) >> spare; });
      }
      return;
    case Op::to_float32:
      if constexpr (sizeof(Word) >= sizeof(float)) {
        words.template map<T>([](T x) { return static_cast<float>(x); });
      }
      return;
    case Op::to_float64:
      if constexpr (sizeof(Word) == sizeof(double)) {
        words.template map<T>([](T x) { return static_cast<double>(x); });
      }
      return;
    case Op::min:
      return words.template combine<T>([](T a, T b) { return a < b ? a : b; });
    case Op::max:
      return words.template combine<T>([](T a, T b) { return a > b ? a : b; });
    case Op::less:
      return words.template combine<T>([](T a, T b) { return a < b; });
    case Op::less_equal:
      return words.template combine<T>([](T a, T b) { return a <= b; });
    case Op::greater:
      return words.template combine<T>([](T a, T b) { return a > b; });
    case Op::greater_equal:
      return words.template combine<T>([](T a, T b) { return a >= b; });
    default:
      if constexpr (!kIsSignedInteger) apply_signless<T>(step, words);
  }
}

template <class Word, class Count>
FEEDLINE_HD void apply_cheap(const Step& step, const Words<Word, Count> words) {
  dispatch_lane<Word>(
      step.lane, [&](auto lane) { apply_cheap_as<typename decltype(lane)::type>(step, words); });
}

}  // namespace feedline::arithmetic
