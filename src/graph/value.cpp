#include "feedline/value.h"

#include <fmt/core.h>

namespace feedline {
namespace {

std::string text_of(bool flag) { return flag ? "True" : "False"; }
std::string text_of(int64_t number) { return std::to_string(number); }
std::string text_of(double number) { return fmt::format("{}", number); }
std::string text_of(const std::string& text) { return fmt::format("\"{}\"", text); }
std::string text_of(const Value::Object&) { return "an object"; }

template <class T>
std::string text_of(const std::vector<T>& items) {
  constexpr size_t kMostShown = 8;
  std::string text = "[";
  for (size_t i = 0; i < std::min(items.size(), kMostShown); ++i) {
    text += (i > 0 ? ", " : "") + text_of(items[i]);
  }
  return text + (items.size() > kMostShown ? ", ...]" : "]");
}

}  // namespace

Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;
Value::Value(bool flag) : value_(flag) {}
Value::Value(std::string text) : value_(std::move(text)) {}
Value::Value(const char* text) : value_(std::string(text)) {}
Value::Value(std::vector<std::string> texts) : value_(std::move(texts)) {}
Value::Value(Object object) : value_(std::move(object)) {}

std::string to_string(const Value& value) {
  return std::visit([](const auto& held) { return text_of(held); }, value.variant());
}

}  // namespace feedline
