#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

namespace feedline {

/// A constant argument as the user wrote it. Operators convert it to the type that they declared.
class Value {
 public:
  /// Something that only its operator understands, such as a Python function.
  using Object = std::shared_ptr<void>;
  using Variant = std::variant<bool, int64_t, double, std::string, std::vector<int64_t>,
                               std::vector<double>, std::vector<std::string>, Object>;

  // Defined in the library, which spares every operator's build the variant's machinery.
  Value();
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  Value(bool flag);
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  Value(T number) : value_(static_cast<Widened<T>>(number)) {}
  Value(std::string text);
  Value(const char* text);
  template <class T>
    requires std::is_arithmetic_v<T>
  Value(const std::vector<T>& numbers)
      : value_(std::vector<Widened<T>>(numbers.begin(), numbers.end())) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Value(std::initializer_list<T> numbers) : Value(std::vector<T>(numbers)) {}
  Value(std::vector<std::string> texts);
  explicit Value(Object object);

  const Variant& variant() const { return value_; }
  template <class T>
  const T* get_if() const {
    return std::get_if<T>(&value_);
  }

 private:
  template <class T>
  using Widened = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;

  Variant value_;
};

/// As Python would print it; long lists are shortened.
std::string to_string(const Value& value);

}  // namespace feedline
