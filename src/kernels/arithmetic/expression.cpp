#include "kernels/arithmetic/expression.h"

#include <algorithm>
#include <charconv>

#include "core/fail.h"

namespace feedline::arithmetic {
namespace {

constexpr Token kFunctions[] = {
    {Op::negate, Typing::numbers, "-x"},
    {Op::add, Typing::numbers, "+"},
    {Op::subtract, Typing::numbers, "-"},
    {Op::multiply, Typing::anything, "*"},
    {Op::divide, Typing::reals, "/"},
    {Op::divide, Typing::numbers, "//"},
    {Op::bit_and, Typing::integers, "&"},
    {Op::bit_or, Typing::integers, "|"},
    {Op::bit_xor, Typing::integers, "^"},
    {Op::equal, Typing::comparison, "=="},
    {Op::not_equal, Typing::comparison, "!="},
    {Op::less, Typing::comparison, "<"},
    {Op::less_equal, Typing::comparison, "<="},
    {Op::greater, Typing::comparison, ">"},
    {Op::greater_equal, Typing::comparison, ">="},
    {Op::abs, Typing::numbers, "abs"},
    {Op::abs, Typing::reals, "fabs"},
    {Op::min, Typing::anything, "min"},
    {Op::max, Typing::anything, "max"},
    {Op::pow, Typing::numbers, "pow"},
    {Op::pow, Typing::reals, "fpow"},
    {Op::atan2, Typing::reals, "atan2"},
    {Op::floor, Typing::reals, "floor"},
    {Op::ceil, Typing::reals, "ceil"},
    {Op::trunc, Typing::reals, "trunc"},
    {Op::sqrt, Typing::reals, "sqrt"},
    {Op::rsqrt, Typing::reals, "rsqrt"},
    {Op::cbrt, Typing::reals, "cbrt"},
    {Op::exp, Typing::reals, "exp"},
    {Op::log, Typing::reals, "log"},
    {Op::log2, Typing::reals, "log2"},
    {Op::log10, Typing::reals, "log10"},
    {Op::sin, Typing::reals, "sin"},
    {Op::cos, Typing::reals, "cos"},
    {Op::tan, Typing::reals, "tan"},
    {Op::asin, Typing::reals, "asin"},
    {Op::acos, Typing::reals, "acos"},
    {Op::atan, Typing::reals, "atan"},
    {Op::sinh, Typing::reals, "sinh"},
    {Op::cosh, Typing::reals, "cosh"},
    {Op::tanh, Typing::reals, "tanh"},
    {Op::asinh, Typing::reals, "asinh"},
    {Op::acosh, Typing::reals, "acosh"},
    {Op::atanh, Typing::reals, "atanh"},
    {Op::to_float32, Typing::conversion, "float32", DType::float32},
    {Op::to_float64, Typing::conversion, "float64", DType::float64},
};

template <class T>
T number_in(std::string_view text) {
  T number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size()) {
    fail_argument(R"(expected a number, got "{}")", text);
  }
  return number;
}

Token constant_of(DType type, std::string_view text) {
  Token token{.op = Op::constant, .type = type};
  if (is_floating(type)) {
    token.real = number_in<double>(text);
  } else {
    token.integer = text.starts_with('-') ? number_in<int64_t>(text) : number_in<uint64_t>(text);
  }
  return token;
}

Token token_of(std::string_view word, int input_count) {
  if (word.starts_with('$')) {
    const int input = number_in<int>(word.substr(1));
    if (input >= 0 && input < input_count) return {.input = input};
  }
  const size_t colon = word.find(':');
  for (const DType type : kDTypes) {
    if (colon == std::string_view::npos) break;
    if (word.substr(0, colon) == to_string(type)) return constant_of(type, word.substr(colon + 1));
  }
  for (const Token& function : kFunctions) {
    if (function.name == word) return function;
  }
  fail_argument(R"(expected one of {} inputs, a constant or a function, got "{}")", input_count,
                word);
}

}  // namespace

Expression parse_expression(std::string_view text, int input_count) {
  Expression expression;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    expression.push_back(token_of(text.substr(start, end - start), input_count));
  }
  if (!fits(expression)) {
    fail_argument(R"(expected one postfix expression of at most {} words, got "{}")", kMaxTokens,
                  text);
  }
  return expression;
}

bool fits(const Expression& expression) {
  int depth = 0;
  for (const Token& token : expression) {
    depth += is_leaf(token.op) ? 1 : is_binary(token.op) ? -1 : 0;
    if (depth < 1 || depth > kMaxDepth || token.input >= kMaxInputs) return false;
  }
  return depth == 1 && expression.size() <= kMaxTokens;
}

}  // namespace feedline::arithmetic
