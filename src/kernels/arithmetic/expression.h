// Element-wise expressions, before their inputs' types are known.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernels/arithmetic/formula.h"

namespace feedline::arithmetic {

/// What a function takes and gives. Its operands are first promoted to one type.
enum class Typing : int8_t {
  numbers,     ///< That type, which must not be bool.
  anything,    ///< That type.
  reals,       ///< The same, but integers become float32.
  integers,    ///< That type, which must not be floating.
  comparison,  ///< Bool.
  conversion,  ///< The token's type, which is float32 or float64.
  table,       ///< The type of the token's input.
};

struct Token {
  Op op = Op::input;
  Typing typing = Typing::anything;
  std::string_view name;  ///< For errors.
  DType type = DType::uint8;
  int input = 0;
  /// The value of a constant. A float32 keeps all these digits until it meets anything but a
  /// float64.
  double real = 0;
  uint64_t integer = 0;
};

/// In postfix order.
using Expression = std::vector<Token>;

/// Reads words such as "$0 float32:0.5 * $1 +". Throws unless the result `fits`.
Expression parse_expression(std::string_view text, int input_count);

/// Whether it leaves one value, within the limits of a `Formula`.
bool fits(const Expression& expression);

/// Gives the element of input `table` that an integer selects, or `last` if that lies outside it.
inline Token look_up_token(int table, uint64_t last) {
  return {.op = Op::look_up, .typing = Typing::table, .input = table, .integer = last};
}

/// The type in which two operands meet.
DType promote(DType a, DType b);

/// Throws if a function does not take its operands' types.
Formula compile(const Expression& expression, std::span<const DType> inputs);

}  // namespace feedline::arithmetic
