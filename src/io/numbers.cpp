#include "io/numbers.h"

#include <charconv>
#include <cmath>
#include <cstring>

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/fail.h"

namespace feedline {
namespace {

template <class T>
bool parse_all(std::string_view word, T& value) {
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size();
}

}  // namespace

Number::Number(double value)
    : real(value), is_whole(std::abs(value) < 0x1p53 && value == std::trunc(value)) {
  if (is_whole) whole = static_cast<int64_t>(value);
}

std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  // Made in place: copying a number that was just written stalls, which doubles the time.
  if (int64_t whole = 0; parse_all(word, whole)) return std::make_optional<Number>(whole);
  if (double real = 0; parse_all(word, real)) return std::make_optional<Number>(real);
  return std::nullopt;
}

std::string_view parse_numbers(std::string_view text, std::string_view separators,
                               std::vector<Number>& numbers) {
  const auto parts = [&](char c) {
    if (c >= '0' && c <= '9') return false;
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '[' || c == ']' ||
           separators.find(c) != std::string_view::npos;
  };
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !parts(text[end])) ++end;
    if (end == start) continue;
    const std::string_view word = text.substr(start, end - start);
    const std::optional<Number> number = parse_number(word);
    if (!number) return word;
    numbers.push_back(*number);
  }
  return {};
}

void store_number(const Number& number, DType type, std::byte* to) {
  const bool fits = dispatch(type, [&]<class T>(std::type_identity<T>) {
    T value{};
    if constexpr (std::is_integral_v<T>) {
      value = convert<T>(number.whole);
      if (!number.is_whole || convert<int64_t>(value) != number.whole) return false;
    } else {
      value = convert<T>(number.real);
    }
    std::memcpy(to, &value, sizeof value);
    return true;
  });
  if (!fits) {
    fail_data("expected a number that {} holds, got {}; choose another type", to_string(type),
              number.is_whole ? std::to_string(number.whole) : fmt::format("{}", number.real));
  }
}

}  // namespace feedline
