#include "io/json.h"

#include <charconv>

#include "io/text.h"
#include "ops/decoders/number_output.h"
#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

// Text, a number or a list of numbers.
class JsonDefault final : public Argument {
 public:
  explicit JsonDefault(Operator* owner)
      : Argument(owner, {"default", "Stands in for a field that is missing or null.",
                         "str | float | list[float]"}) {}

  std::optional<std::string> text;
  std::vector<Number> numbers;
  Shape shape;

 private:
  void assign(const Value& value) override {
    std::visit([&](const auto& held) { keep(held, value); }, value.variant());
  }

  template <class T>
  void keep(const T& held, const Value& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      text = held;
    } else if constexpr (std::is_arithmetic_v<T>) {
      numbers.emplace_back(std::conditional_t<std::is_integral_v<T>, int64_t, double>{held});
    } else if constexpr (std::is_same_v<T, std::vector<int64_t>> ||
                         std::is_same_v<T, std::vector<double>>) {
      for (const auto number : held) numbers.emplace_back(number);
      shape = {std::ssize(held)};
    } else {
      fail_argument("expected `default` to be {}, got {}", info().type, to_string(value));
    }
  }
};

// A name may itself hold dots, so the longest that exists is taken.
std::optional<Json> follow(const Json& value, std::string_view path) {
  if (path.starts_with('.')) path.remove_prefix(1);
  if (path.empty()) return value;
  if (value.is_array() && path.starts_with('[')) {
    int64_t index = 0;
    const char* const end = path.data() + path.size();
    const auto [close, error] = std::from_chars(path.data() + 1, end, index);
    if (error != std::errc{} || close == end || *close != ']') return std::nullopt;
    if (index < 0) index += static_cast<int64_t>(value.size());
    for (const Json item : value) {
      if (index-- == 0) return follow(item, {close + 1, end});
    }
  }
  for (size_t size = path.size(); value.is_object() && size > 0 && size != path.npos;
       size = path.find_last_of(".[", size - 1)) {
    if (const auto member = value.find(path.substr(0, size)))
      return follow(*member, path.substr(size));
  }
  return std::nullopt;
}

Shape nested_shape(Json value) {
  Shape shape;
  for (; value.is_array(); value = *value.begin()) {
    if (shape.rank() == kMaxRank) value.fail_expected("a number");
    shape.push_back(static_cast<int64_t>(value.size()));
    if (value.size() == 0) break;
  }
  return shape;
}

class JsonDecoder final : public Operator {
 public:
  void configure(const NodeSetup&) override {
    output_.check();
    if (default_.text && dtype_.given())
      fail_argument("expected a number as `default` with `dtype`, got text");
  }

  void run(const SampleContext& sample) const override {
    const JsonDocument document{std::string(bytes_of(sample.input()))};
    const std::optional<Json> value = follow(document.root(), *field_);
    const DType type = dtype_.value_or(DType::float32);
    if ((!value || value->is_null()) && default_.given()) {
      if (default_.text) return output_text(sample, *default_.text);
      return output_.write(sample, default_.numbers, type, default_.shape);
    }
    if (!value) document.root().fail_expected(fmt::format("the field \"{}\"", *field_));
    const bool wants_numbers = dtype_.given() || (default_.given() && !default_.text);
    if (default_.text || (value->is_string() && !wants_numbers))
      return output_text(sample, value->string());
    const Shape shape = nested_shape(*value);
    std::vector<Number> numbers;
    gather(*value, shape, 0, numbers);
    output_.write(sample, numbers, type, shape);
  }

 private:
  void gather(const Json& value, const Shape& shape, int axis, std::vector<Number>& numbers) const {
    if (axis == shape.rank()) return numbers.push_back(number_of(value));
    if (!value.is_array() || static_cast<int64_t>(value.size()) != shape[axis]) {
      value.fail_expected(fmt::format("a list of {} like the first", shape[axis]));
    }
    for (const Json item : value) gather(item, shape, axis + 1, numbers);
  }

  Number number_of(const Json& value) const {
    if (value.kind() == Json::Kind::boolean) return Number(int64_t{value.boolean()});
    if (value.is_string() && dtype_.given()) {
      if (const std::optional<Number> number = parse_number(stripped(value.string())))
        return *number;
    }
    if (value.kind() != Json::Kind::integer) return Number(value.number());
    constexpr int64_t kMostExact = 1 << 24;
    if (!dtype_.given() && (value.integer() > kMostExact || value.integer() < -kMostExact)) {
      value.fail_expected("an integer that float32 keeps exact, or else `dtype`,");
    }
    return Number(value.integer());
  }

  Arg<std::string> field_{
      this, "field", "",
      "The value's path, such as \"caption\" or \"faces[0].box\"; empty for the whole document."};
  Arg<DType> dtype_{
      this, "dtype",
      "The type of numbers, by default float32. With it, numbers in quotes are taken too."};
  JsonDefault default_{this};
  NumberOutput output_{this};
};

FEEDLINE_OPERATOR(
    JsonDecoder,
    Schema("decoders.json",
           "Takes one field out of JSON.\n\n"
           "A string becomes text, as from `decoders.text`. A number, a bool or evenly "
           "nested lists of them become an array.")
        .cpu()
        .computed());

}  // namespace
}  // namespace feedline
