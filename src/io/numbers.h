// Numbers written as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "feedline/types.h"

namespace feedline {

struct Number {
  explicit Number(int64_t value) : real(static_cast<double>(value)), whole(value), is_whole(true) {}
  /// Whole only while a double is sure to be exact.
  explicit Number(double value);

  double real;
  int64_t whole = 0;
  bool is_whole = false;
};

/// Empty unless all of `word` is one number, such as 3, +3, -0.5, 1e-3 or nan.
std::optional<Number> parse_number(std::string_view word);

/// Appends the numbers in `text`, which white space, brackets or `separators` part. Returns the
/// first word that is no number, or an empty one.
std::string_view parse_numbers(std::string_view text, std::string_view separators,
                               std::vector<Number>& numbers);

/// Throws if an integer type or bool cannot hold the number exactly.
void store_number(const Number& number, DType type, std::byte* to);

}  // namespace feedline
