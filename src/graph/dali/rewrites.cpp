#include "graph/dali/rewrites.h"

#include <algorithm>

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/fail.h"

namespace feedline::dali {
namespace {

using Integers = std::vector<int64_t>;
using Results = std::vector<ValueRef>;

constexpr int64_t kMaxConstantElements = int64_t{1} << 28;

ValueRef input_at(const Node& node, size_t index) {
  if (index >= node.inputs.size()) {
    fail_data("expected at least {} inputs, got {}", index + 1, node.inputs.size());
  }
  return node.inputs[index];
}

template <class T>
std::string constant_bytes(const std::vector<T>& values, int64_t count, DType dtype) {
  if (values.size() != 1 && std::ssize(values) != count) {
    fail_data("expected one value or {} for a constant, got {}", count, values.size());
  }
  std::string bytes;
  dispatch(dtype, [&]<class To>(std::type_identity<To>) {
    for (int64_t i = 0; i < count; ++i) {
      const To element = convert<To>(values[values.size() == 1 ? 0 : i]);
      bytes.append(reinterpret_cast<const char*>(&element), sizeof element);
    }
  });
  return bytes;
}

Results add_constant(Graph& graph, Node node, const Operation& /*operation*/) {
  // An empty list has no type, and is read as one of integers.
  const auto entry = node.arguments.extract(node.arguments.contains("fdata") ? "fdata" : "idata");
  const auto* reals = entry ? entry.mapped().get_if<std::vector<double>>() : nullptr;
  const auto* integers = entry ? entry.mapped().get_if<Integers>() : nullptr;
  if (reals == nullptr && integers == nullptr) fail_data("expected a list in `fdata` or `idata`");
  const DType usual = entry.key() == "fdata" ? DType::float32 : DType::int32;
  const int64_t code = take<int64_t>(node, "dtype").value_or(static_cast<int>(usual));
  if (code != convert<int>(code) || !is_dtype(static_cast<int>(code))) {
    fail_data("expected an element type, got {}", code);
  }
  const auto dtype = static_cast<DType>(code);
  const int64_t given = reals != nullptr ? std::ssize(*reals) : std::ssize(*integers);
  const Integers shape = take<Integers>(node, "shape").value_or(Integers{given});
  int64_t count = 1;
  for (const int64_t extent : shape) {
    if (extent < 0 || __builtin_mul_overflow(count, extent, &count) ||
        count > kMaxConstantElements) {
      fail_data("expected a constant of at most {} elements, got the shape {}",
                kMaxConstantElements, to_string(Value(shape)));
    }
  }
  node.op = "_constant";
  node.arguments["dtype"] = dtype;
  node.arguments["shape"] = shape;
  node.arguments["data"] = reals != nullptr ? constant_bytes(*reals, count, dtype)
                                            : constant_bytes(*integers, count, dtype);
  return graph.add(std::move(node));
}

// DALI has the arguments at_0, lo_0, hi_0, step_0, at_1 and so on.
Results add_subscript(Graph& graph, Node node, const Operation& /*operation*/) {
  const int64_t count = take<int64_t>(node, "num_subscripts").value_or(0);
  if (count > kMaxRank) fail_data("expected at most {} subscripts, got {}", kMaxRank, count);
  std::string kinds;
  Integers sources, values, indexed;
  for (int64_t axis = 0; axis < count; ++axis) {
    const std::string at = fmt::format("at_{}", axis);
    const bool is_index = node.arguments.contains(at) || node.argument_inputs.contains(at);
    kinds += is_index ? 'i' : 's';
    if (is_index) indexed.push_back(axis);
    for (const char* part : {is_index ? "at" : "lo", "hi", "step"}) {
      const std::string name = fmt::format("{}_{}", part, axis);
      const auto constant = take<int64_t>(node, name);
      const auto varying = node.argument_inputs.extract(name);
      values.push_back(constant.value_or(0));
      sources.push_back(constant ? 0 : -1);
      if (varying) {
        sources.back() = std::ssize(node.inputs);
        node.inputs.push_back(varying.mapped());
      }
    }
  }
  node.op = "_subscript";
  node.arguments.insert(
      {{"kinds", kinds}, {"leading", count}, {"sources", sources}, {"values", values}});
  const ValueRef sliced = graph(node);
  if (indexed.empty()) return {sliced};
  return graph.add({.op = "squeeze",
                    .inputs = {sliced},
                    .arguments = {{"axes", indexed}},
                    .origin = node.origin});
}

ValueRef select(Graph& graph, const Node& node, bool branch) {
  const auto predicate = node.argument_inputs.find("predicate");
  if (predicate == node.argument_inputs.end()) fail_data("expected a `predicate` for each sample");
  return graph({.op = "_select",
                .inputs = {input_at(node, 0), predicate->second},
                .arguments = {{"branch", branch}},
                .device = node.device,
                .origin = node.origin});
}

// NOLINTBEGIN(performance-unnecessary-value-param): all rewrites have one signature.
Results add_split(Graph& graph, Node node, const Operation& /*operation*/) {
  return {select(graph, node, true), select(graph, node, false)};
}

Results add_merge(Graph& graph, Node node, const Operation& /*operation*/) {
  return graph.add({.op = "_merge",
                    .inputs = {select(graph, node, true), input_at(node, 1)},
                    .device = node.device,
                    .origin = node.origin});
}

// It allows only booleans beside `and` and `or`; here any type will do.
Results pass_on(Graph& /*graph*/, Node node, const Operation& /*operation*/) {
  return {input_at(node, 0)};
}
// NOLINTEND(performance-unnecessary-value-param)

Results add_not(Graph& graph, Node node, const Operation& /*operation*/) {
  node.op = "_arithmetic";
  node.arguments["expression"] = "$0 bool:0 ==";
  return graph.add(std::move(node));
}

Results add_shape(Graph& graph, Node node, const Operation& /*operation*/) {
  const bool is_on_gpu = std::exchange(node.device, Device::cpu) == Device::gpu;
  if (const auto type = take<int64_t>(node, "type")) node.arguments["dtype"] = *type;
  node.op = "_shape";
  const ValueRef shape = graph(std::move(node));
  return {is_on_gpu ? graph.to_gpu(shape) : shape};
}

Results add_ssd_crop(Graph& graph, Node node, const Operation& /*operation*/) {
  const ValueRef images = input_at(node, 0);
  node.inputs = {input_at(node, 1), input_at(node, 2)};
  node.op = "random_bbox_crop";
  node.arguments.insert({{"thresholds", {0.0, 0.1, 0.3, 0.5, 0.7, 0.9}},
                         {"aspect_ratio", {0.5, 2.0}},
                         {"scaling", {0.3, 1.0}},
                         {"bbox_layout", "xyXY"}});
  const Results crop = graph.add(node);
  return {graph({.op = "slice", .inputs = {images, crop[0], crop[1]}, .origin = node.origin}),
          crop[2], crop[3]};
}

const Argument* find_named(const std::vector<Argument>& arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments, name, &Argument::name);
  return found == arguments.end() ? nullptr : &*found;
}

template <class T>
T field_of(const Argument& feature, std::string_view name) {
  const Argument* field = find_named(feature.parts, name);
  const T* held = field != nullptr ? field->value.get_if<T>() : nullptr;
  return held != nullptr ? *held : T{};
}

// The type with its shape, such as "float32[*,4]", and the default.
std::pair<std::string, std::string> describe_feature(const Argument& feature) {
  std::string extents = field_of<int64_t>(feature, "has_shape") != 0 ? "" : "*";
  if (const Argument* shape = find_named(feature.parts, "shape")) {
    for (const int64_t extent : shape->integers) {
      extents += fmt::format("{}{}", extents.empty() ? "" : ",", extent);
    }
  }
  switch (const auto type = field_of<int64_t>(feature, "type")) {
    case 0:
      return {fmt::format("int64[{}]", extents),
              fmt::format("{}", field_of<int64_t>(feature, "default_value"))};
    case 1:
      return {fmt::format("string[{}]", extents), field_of<std::string>(feature, "default_value")};
    case 2:
      return {fmt::format("float32[{}]", extents),
              fmt::format("{}", field_of<double>(feature, "default_value"))};
    default:
      fail_data("expected the type of a TFRecord feature, got {}", type);
  }
}

Results add_tfrecord_reader(Graph& graph, Node node, const Operation& operation) {
  auto names = take<std::vector<std::string>>(node, "feature_names");
  const Argument* features = find_named(operation.arguments, "features");
  if (!names || features == nullptr || features->parts.size() != names->size()) {
    fail_data("expected a name for each TFRecord feature");
  }
  std::vector<std::string> defaults;
  for (size_t i = 0; i < names->size(); ++i) {
    auto [type, fallback] = describe_feature(features->parts[i]);
    (*names)[i] += '=' + type;
    defaults.push_back(std::move(fallback));
  }
  node.op = "readers.tfrecord";
  node.arguments["features"] = *names;
  node.arguments["feature_defaults"] = defaults;
  return graph.add(std::move(node));
}

}  // namespace

Rewrite find_rewrite(std::string_view schema) {
  constexpr std::pair<std::string_view, Rewrite> kRewrites[] = {
      {"ArithmeticGenericOp", add_arithmetic},
      {"Constant", add_constant},
      {"SSDRandomCrop", add_ssd_crop},
      {"Shapes", add_shape},
      {"SubscriptDimCheck", add_subscript},
      {"TensorSubscript", add_subscript},
      {"_Shape", add_shape},
      {"_TFRecordReader", add_tfrecord_reader},
      {"_conditional__Merge", add_merge},
      {"_conditional__Not_", add_not},
      {"_conditional__Split", add_split},
      {"_conditional__ValidateLogical", pass_on},
      {"readers___TFRecord", add_tfrecord_reader}};
  for (const auto& [name, rewrite] : kRewrites) {
    if (name == schema) return rewrite;
  }
  return nullptr;
}

}  // namespace feedline::dali
