// An expression whose types are settled, as steps of a stack machine that both devices run.
//
// Values are held in words of 32 or 64 bits: an integer extended to the word's width, and a 16-bit
// float as a float32. So an operation exists for four kinds of word, not for each pair of types.
#pragma once

#include <cstdint>

#include "feedline/types.h"

namespace feedline::arithmetic {

inline constexpr int kMaxInputs = 8;
inline constexpr int kMaxTokens = 24;
inline constexpr int kMaxDepth = 6;
/// A token's value may be made, cut to its type, converted, and cut again.
inline constexpr int kMaxSteps = 4 * kMaxTokens;

enum class Op : uint8_t {
  input,
  constant,
  look_up,  ///< Replaces an index with that element of an input, or else with its last.

  // Cheap, with one operand.
  negate,
  abs,
  square,
  wrap,  ///< Drops the bits that the step's type lacks.
  to_float32,
  to_float64,

  // Cheap, with two.
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,

  // Costly, with two.
  quotient,
  order,  ///< -1, 0 or 1, for a uint64 and a signed integer; the lane is the left one's.
  pow,
  atan2,

  // Costly, with one.
  round_to_half,
  floor,
  ceil,
  trunc,
  sqrt,
  rsqrt,
  cbrt,
  exp,
  log,
  log2,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
};

FEEDLINE_HD constexpr bool is_leaf(Op op) { return op <= Op::constant; }
FEEDLINE_HD constexpr bool is_binary(Op op) { return op >= Op::add && op <= Op::atan2; }
FEEDLINE_HD constexpr bool is_costly(Op op) { return op >= Op::quotient; }

/// How a step reads its words.
enum class Lane : uint8_t { signed_integer, unsigned_integer, float32, float64 };

struct Step {
  Op op = Op::input;
  Lane lane = Lane::unsigned_integer;
  DType type = DType::uint8;  ///< What is loaded, wrapped or rounded to.
  uint8_t input = 0;
  uint64_t constant = 0;  ///< A word; for `look_up`, the last index.
};

struct Formula {
  int step_count = 0;
  int input_count = 0;
  bool is_wide = false;      ///< Whether it needs words of 64 bits.
  bool is_bytewise = false;  ///< Whether it has only cheap steps on uint8 and bool.
  DType output = DType::uint8;
  /// What the last step leaves. Floats go to `output` through `convert`; integers lose high bits.
  Lane result = Lane::unsigned_integer;
  Step steps[kMaxSteps];

  /// Whether an element of the output is the low bytes of a word.
  FEEDLINE_HD bool stores_bits() const {
    return result == Lane::float32   ? output == DType::float32
           : result == Lane::float64 ? output == DType::float64
                                     : true;
  }
};

}  // namespace feedline::arithmetic
