#include "ops/readers/tfrecord_feature.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "io/containers/protobuf.h"
#include "io/text.h"

namespace feedline {
namespace {

struct FeatureKind {
  std::string_view name;
  DType dtype;
};

// In the order of their fields in a `Feature`, from 1.
constexpr std::array<FeatureKind, 3> kFeatureKinds{
    {{"string", DType::uint8}, {"float32", DType::float32}, {"int64", DType::int64}}};

template <class T>
void parse_feature_default(std::string_view text, std::string_view name, T& value) {
  if (text.empty()) return;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) {
    fail_argument(R"(expected a default of its type for the feature "{}", got "{}")", name, text);
  }
}

}  // namespace

TfFeature::TfFeature(std::string_view description, std::string fallback)
    : fallback_(std::move(fallback)) {
  const size_t equals = description.rfind('=');
  name_ = description.substr(0, equals);
  const std::string_view type = description.substr(equals + 1);
  const size_t bracket = type.find('[');
  const auto kind = std::ranges::find(kFeatureKinds, type.substr(0, bracket), &FeatureKind::name);
  const bool has_shape = bracket != std::string_view::npos;
  if (equals == std::string_view::npos || kind == kFeatureKinds.end() ||
      has_shape != type.ends_with(']')) {
    fail_argument(R"(expected a feature such as "label=int64[1]", got "{}")", description);
  }
  dtype_ = kind->dtype;
  if (has_shape) parse_shape(type.substr(bracket + 1, type.size() - bracket - 2));
  if (is_string() && (is_open_ || shape_.volume() != 1)) {
    fail_argument(R"(expected the feature "{}" to be one string, got {})", name_, type);
  }
  if (dtype_ == DType::int64) parse_feature_default(fallback_, name_, integer_fallback_);
  if (dtype_ == DType::float32) parse_feature_default(fallback_, name_, float_fallback_);
}

void TfFeature::parse_shape(std::string_view extents) {
  for (std::string_view rest = extents; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const bool is_open = shape_.rank() == 0 && stripped(word) == "*";
    const auto extent = is_open ? 1 : parse_count(stripped(word));
    if (!extent || (is_open_ && *extent == 0)) {
      fail_argument(R"(expected a shape for the feature "{}", got [{}])", name_, extents);
    }
    is_open_ |= is_open;
    shape_.push_back(*extent);
  }
  shape_.volume();  // Throws for one that is absurdly large.
}

std::string_view TfFeature::value_list(std::string_view feature) const {
  protobuf::Field list;
  protobuf::for_each_field(feature, [&](const protobuf::Field& field) {
    if (field.number <= kFeatureKinds.size()) list = field;
  });
  if (list.encoded.empty()) return {};
  if (const FeatureKind& found = kFeatureKinds[list.number - 1]; found.dtype != dtype_) {
    fail_data(R"(expected the feature "{}" to be {}, got {})", name_,
              is_string() ? "string" : to_string(dtype_), found.name);
  }
  return list.bytes();
}

template <class T>
void TfFeature::emit_numbers(const SampleContext& sample, int output, std::string_view list,
                             T fallback) const {
  const int64_t count = protobuf::count_numbers<T>(list, 1), volume = shape_.volume();
  if (is_open_ ? count % volume != 0 : count > volume) {
    fail_data(R"(expected {} {} values in the feature "{}", got {})",
              is_open_ ? "a multiple of" : "at most", volume, name_, count);
  }
  Shape shape = shape_;
  if (is_open_) shape[0] = count / volume;
  T* values = sample.allocate_output({dtype_, shape}, output).as<T>();
  protobuf::read_numbers(list, 1, values);
  if (!is_open_) std::fill(values + count, values + volume, fallback);
}

void TfFeature::emit(const SampleContext& sample, const RecordBytes& record, int output,
                     std::string_view feature) const {
  const std::string_view list = value_list(feature);
  if (dtype_ == DType::int64) return emit_numbers(sample, output, list, integer_fallback_);
  if (dtype_ == DType::float32) return emit_numbers(sample, output, list, float_fallback_);
  std::optional<std::string_view> first;
  protobuf::for_each_bytes(list, 1, [&](std::string_view value) { first = first.value_or(value); });
  record.emit(output, first.value_or(fallback_));
}

}  // namespace feedline
