#include "graph/dali/message.h"

#include <algorithm>
#include <charconv>

#include "io/containers/protobuf.h"

namespace feedline::dali {
namespace {

using protobuf::find_int32;
using protobuf::for_each_bytes;
using protobuf::for_each_number;

// The numbers of the fields.
enum PipelineField : uint8_t {
  kThreads = 1,
  kBatchSize = 2,
  kOperations = 5,
  kBareInputs = 6,
  kPipelineOutputs = 7,
  kDeviceId = 8,
  kSeed = 9,
  kCpuDepth = 13,
  kGpuDepth = 14
};
enum OperationField : uint8_t { kSchema = 1, kInputs, kOutputs, kArguments, kName, kGroup };
enum EdgeField : uint8_t { kTensor = 1, kDevice, kIsArgument, kArgumentName, kDType, kNdim };
enum ArgumentField : uint8_t { kKey = 1, kType, kFloat, kInt, kString, kBool, kParts };

// A list of features is the deepest: it has items, which have fields, one of which is a shape.
constexpr int kMaxNesting = 4;

std::string text_at(std::string_view message, uint64_t number) {
  return std::string(protobuf::find_bytes(message, number).value_or(""));
}

Edge parse_edge(std::string_view bytes) {
  Edge edge{text_at(bytes, kTensor), text_at(bytes, kDevice) == "gpu" ? Device::gpu : Device::cpu};
  if (find_int32(bytes, kIsArgument).value_or(0) != 0) {
    edge.argument = text_at(bytes, kArgumentName);
  }
  edge.dtype = find_int32(bytes, kDType).value_or(-1);
  edge.ndim = find_int32(bytes, kNdim).value_or(-1);
  return edge;
}

// The number that the user wrote, such as 0.1, and not the float nearest to it.
double widened(float number) {
  const std::string text = fmt::format("{}", number);
  double wide = number;
  std::from_chars(text.data(), text.data() + text.size(), wide);
  return wide;
}

template <class T>
std::optional<Value> list_of(const std::vector<Argument>& items) {
  std::vector<T> list;
  for (const Argument& item : items) {
    const T* held = item.value.get_if<T>();
    if (held == nullptr) return std::nullopt;
    list.push_back(*held);
  }
  return Value(std::move(list));
}

Argument parse_argument(std::string_view bytes, int depth) {
  if (depth > kMaxNesting) protobuf::fail_malformed("arguments that are nested too deeply");
  Argument argument{text_at(bytes, kKey)};
  for_each_bytes(bytes, kParts, [&](std::string_view part) {
    argument.parts.push_back(parse_argument(part, depth + 1));
  });
  Value& value = argument.value;
  value = std::vector<int64_t>{};
  for (const auto list : {list_of<std::string>, list_of<double>, list_of<int64_t>}) {
    if (auto found = list(argument.parts)) value = std::move(*found);
  }
  for_each_number<float>(bytes, kFloat, [&](float number) { value = widened(number); });
  for (const ArgumentField field : {kInt, kBool}) {
    for_each_number<int64_t>(
        bytes, field, [&](int64_t number) { value = argument.integers.emplace_back(number); });
  }
  for_each_bytes(bytes, kString, [&](std::string_view text) { value = std::string(text); });
  return argument;
}

Operation parse_operation(std::string_view bytes) {
  Operation operation{text_at(bytes, kSchema), text_at(bytes, kName)};
  for_each_bytes(bytes, kInputs,
                 [&](std::string_view edge) { operation.inputs.push_back(parse_edge(edge)); });
  for_each_bytes(bytes, kOutputs,
                 [&](std::string_view edge) { operation.outputs.push_back(parse_edge(edge)); });
  for_each_bytes(bytes, kArguments, [&](std::string_view argument) {
    operation.arguments.push_back(parse_argument(argument, 1));
  });
  operation.group = find_int32(bytes, kGroup).value_or(-1);
  return operation;
}

// Negative numbers stand for what was left open.
PipelineOptions parse_options(std::string_view bytes) {
  const auto number = [&](PipelineField field) { return find_int32(bytes, field).value_or(-1); };
  PipelineOptions options{std::max(number(kBatchSize), 0), std::max(number(kThreads), 0)};
  if (number(kDeviceId) >= 0) options.device_id = number(kDeviceId);
  for_each_number<int64_t>(bytes, kSeed, [&](int64_t seed) {
    if (seed >= 0) options.seed = seed;
  });
  const int depth = std::max(number(kCpuDepth), number(kGpuDepth));
  if (depth > 0) options.prefetch_depth = depth;
  return options;
}

}  // namespace

bool looks_like_message(std::string_view bytes) {
  if (bytes.empty()) return false;
  return bytes[0] == kThreads << 3 || bytes[0] == kBatchSize << 3 ||
         bytes[0] == (kOperations << 3 | static_cast<int>(protobuf::WireType::bytes));
}

Message parse_message(std::string_view bytes) {
  Message message{.options = parse_options(bytes)};
  for_each_bytes(bytes, kBareInputs, [&](std::string_view name) {
    message.operations.push_back({"ExternalSource", std::string(name), {}, {{std::string(name)}}});
  });
  for_each_bytes(bytes, kOperations, [&](std::string_view operation) {
    message.operations.push_back(parse_operation(operation));
  });
  for_each_bytes(bytes, kPipelineOutputs,
                 [&](std::string_view edge) { message.outputs.push_back(parse_edge(edge)); });
  if (message.outputs.empty()) fail_data("expected a serialized pipeline with outputs, got none");
  return message;
}

}  // namespace feedline::dali
