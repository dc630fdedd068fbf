#include "feedline/arguments.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "core/dispatch.h"
#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

template <class T>
constexpr bool kIsVector = false;
template <class T>
constexpr bool kIsVector<std::vector<T>> = true;
template <class T>
constexpr bool kIsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
std::string annotation() {
  if constexpr (kIsVector<T>) return "list[" + annotation<typename T::value_type>() + "]";
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_integral_v<T>) return "int";
  if (std::is_floating_point_v<T>) return "float";
  if (std::is_same_v<T, DType>) return "DALIDataType";
  if (std::is_same_v<T, ImageType>) return "DALIImageType";
  if (std::is_same_v<T, InterpType>) return "DALIInterpType";
  return std::is_same_v<T, Value::Object> ? "object" : "str";
}

template <class T>
bool is_enumerator(int code) {
  if (std::is_same_v<T, DType>) return is_dtype(code);
  return code >= 0 && code < (std::is_same_v<T, ImageType> ? kImageTypeCount : kInterpTypeCount);
}

// Empty unless the number keeps its meaning: a whole float is an integer, but 1.5 is not.
template <class T, class Number>
std::optional<T> convert_number(Number number) {
  if constexpr (std::is_same_v<T, bool>) {
    return number != 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(number);
  } else if constexpr (std::is_floating_point_v<Number>) {
    if (!(std::abs(number) < 0x1p63) || number != std::trunc(number)) return std::nullopt;
    return convert_number<T>(static_cast<int64_t>(number));
  } else if constexpr (std::is_enum_v<T>) {
    const auto code = convert_number<int>(number);
    if (!code || !is_enumerator<T>(*code)) return std::nullopt;
    return static_cast<T>(*code);
  } else {
    if (!std::in_range<T>(+number)) return std::nullopt;
    return static_cast<T>(number);
  }
}

// One item stands for a list of one, and the reverse.
template <class T, class Held>
std::optional<T> convert(const Held& held) {
  if constexpr (std::is_same_v<T, Held>) {
    return held;
  } else if constexpr (kIsVector<T> && kIsVector<Held>) {
    T items;
    items.reserve(held.size());
    for (const auto& one : held) {
      auto item = convert<typename T::value_type>(one);
      if (!item) return std::nullopt;
      items.push_back(std::move(*item));
    }
    return items;
  } else if constexpr (kIsVector<T>) {
    auto item = convert<typename T::value_type>(held);
    return item ? std::optional(T{std::move(*item)}) : std::nullopt;
  } else if constexpr (kIsVector<Held>) {
    return held.size() == 1 ? convert<T>(held[0]) : std::nullopt;
  } else if constexpr (kIsNumber<T> && kIsNumber<Held>) {
    return convert_number<T>(held);
  } else if constexpr (std::is_same_v<T, Layout> && std::is_same_v<Held, std::string>) {
    return Layout(held);
  } else {
    return std::nullopt;
  }
}

template <class T>
Value to_value(const T& typed) {
  if constexpr (std::is_same_v<T, Layout>) {
    return std::string(typed.view());
  } else {
    return Value(typed);
  }
}

template <class T>
ArgumentInfo completed(ArgumentInfo info, const std::optional<T>& fallback, bool per_sample) {
  info.type = annotation<T>();
  info.per_sample = per_sample;
  if (fallback) info.default_value = to_value(*fallback);
  return info;
}

template <class T>
bool has_nan(const T& value) {
  if constexpr (kIsVector<T>) return std::ranges::any_of(value, has_nan<typename T::value_type>);
  if constexpr (std::is_floating_point_v<T>) return std::isnan(value);
  return false;
}

template <class T>
T checked_for_nan(T value, const ArgumentInfo& argument) {
  if (has_nan(value) && argument.nan == Nan::refused) {
    fail_argument("expected `{}` to be a number, got nan", argument.name);
  }
  return value;
}

template <class T>
T read_element(const Tensor& tensor, int64_t index, std::string_view what) {
  return dispatch(tensor.dtype, [&]<class Stored>(std::type_identity<Stored>) {
    using Raw = std::conditional_t<std::is_same_v<Stored, bool>, uint8_t, Stored>;
    Raw raw;
    std::memcpy(&raw, tensor.data + index * sizeof raw, sizeof raw);
    const auto number = [&] {
      if constexpr (kIsShortFloat<Raw>) {
        return to_float(raw);
      } else {
        return raw;
      }
    }();
    const std::optional<T> value = convert_number<T>(number);
    if (!value) fail_argument("expected `{}` to hold {}, got {}", what, annotation<T>(), +number);
    return *value;
  });
}

}  // namespace

Argument::Argument(Operator* owner, ArgumentInfo info) : info_(std::move(info)) {
  owner->arguments_.push_back(this);
}

Argument::~Argument() = default;

bool Argument::varies_by_frame(const SampleContext& sample) const {
  return varies() && tensor(sample).layout.view().starts_with('F');
}

Tensor Argument::tensor_at_frame(const SampleContext& sample, int64_t frame,
                                 int64_t frame_count) const {
  const Tensor& all = tensor(sample);
  if (all.shape[0] != frame_count && all.shape[0] != 1) {
    fail_argument("expected `{}` for each of {} frames, got it for {}", name(), frame_count,
                  all.shape[0]);
  }
  Tensor one{{all.dtype, Shape(std::span(all.shape.begin() + 1, all.shape.end()))}};
  one.data = all.data + (all.shape[0] == 1 ? 0 : frame * one.bytes());
  return one;
}

void Argument::bind_constant(const Value& value) {
  assign(value);
  given_ = true;
}

void Argument::bind_input(int input) {
  if (!info_.per_sample) {
    fail_argument("expected `{}` to be a constant, got another operator's output", name());
  }
  input_ = input;
  given_ = true;
}

const Tensor& Argument::tensor(const SampleContext& sample) const {
  return sample.argument(input_);
}

template <class T>
Arg<T>::Arg(Operator* owner, ArgumentInfo info, std::optional<T> fallback, bool per_sample)
    : Argument(owner, completed(std::move(info), fallback, per_sample)),
      value_(std::move(fallback).value_or(T{})) {}

template <class T>
Arg<T>::Arg(Operator* owner, const char* name, T fallback, const char* doc, Nan nan)
    : Arg(owner, {.name = name, .doc = doc, .nan = nan}, std::move(fallback), false) {}

template <class T>
Arg<T>::Arg(Operator* owner, const char* name, const char* doc, Nan nan)
    : Arg(owner, {.name = name, .doc = doc, .nan = nan}, {}, false) {}

template <class T>
Arg<T>::Arg(Operator* owner, const char* name, Required, const char* doc, Nan nan)
    : Arg(owner, {.name = name, .doc = doc, .required = true, .nan = nan}, {}, false) {}

template <class T>
Arg<T>::~Arg() = default;

template <class T>
void Arg<T>::assign(const Value& value) {
  auto converted = std::visit([](const auto& held) { return convert<T>(held); }, value.variant());
  if (!converted) {
    fail_argument("expected `{}` to be {}, got {}", name(), info().type, to_string(value));
  }
  value_ = checked_for_nan(std::move(*converted), info());
}

template <class T>
T read_tensor(const Tensor& tensor, std::string_view what) {
  const int64_t count = tensor.shape.volume();
  if constexpr (kIsVector<T>) {
    T items(count);
    for (int64_t i = 0; i < count; ++i) {
      items[i] = read_element<typename T::value_type>(tensor, i, what);
    }
    return items;
  } else {
    if (count != 1) {
      fail_argument("expected `{}` to hold one value for a sample, got shape {}", what,
                    to_string(tensor.shape));
    }
    return read_element<T>(tensor, 0, what);
  }
}

template <class T>
T SampleArg<T>::operator()(const SampleContext& sample) const {
  return varies() ? checked_for_nan(read_tensor<T>(tensor(sample), name()), this->info())
                  : constant();
}

template <class T>
T SampleArg<T>::at_frame(const SampleContext& sample, int64_t frame, int64_t frame_count) const {
  if (!varies_by_frame(sample)) return (*this)(sample);
  const Tensor one = this->tensor_at_frame(sample, frame, frame_count);
  return checked_for_nan(read_tensor<T>(one, name()), this->info());
}

template <class T>
SampleArg<T>::SampleArg(Operator* owner, const char* name, T fallback, const char* doc, Nan nan)
    : Arg<T>(owner, {.name = name, .doc = doc, .nan = nan}, std::move(fallback), true) {}

template <class T>
SampleArg<T>::SampleArg(Operator* owner, const char* name, const char* doc, Nan nan)
    : Arg<T>(owner, {.name = name, .doc = doc, .nan = nan}, {}, true) {}

template <class T>
SampleArg<T>::SampleArg(Operator* owner, const char* name, Required, const char* doc, Nan nan)
    : Arg<T>(owner, {.name = name, .doc = doc, .required = true, .nan = nan}, {}, true) {}

#define FEEDLINE_NUMERIC_ARGUMENT(T) \
  template class Arg<T>;             \
  template class SampleArg<T>;       \
  template T read_tensor<T>(const Tensor&, std::string_view)

FEEDLINE_NUMERIC_ARGUMENT(bool);
FEEDLINE_NUMERIC_ARGUMENT(int);
FEEDLINE_NUMERIC_ARGUMENT(int64_t);
FEEDLINE_NUMERIC_ARGUMENT(float);
FEEDLINE_NUMERIC_ARGUMENT(double);
FEEDLINE_NUMERIC_ARGUMENT(DType);
FEEDLINE_NUMERIC_ARGUMENT(ImageType);
FEEDLINE_NUMERIC_ARGUMENT(InterpType);
FEEDLINE_NUMERIC_ARGUMENT(std::vector<int>);
FEEDLINE_NUMERIC_ARGUMENT(std::vector<int64_t>);
FEEDLINE_NUMERIC_ARGUMENT(std::vector<float>);
FEEDLINE_NUMERIC_ARGUMENT(std::vector<double>);
template class Arg<std::string>;
template class Arg<std::vector<std::string>>;
template class Arg<Layout>;
template class Arg<Value::Object>;

}  // namespace feedline
