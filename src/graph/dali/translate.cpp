#include <algorithm>
#include <cctype>
#include <map>

#include "core/fail.h"
#include "feedline/schema.h"
#include "graph/dali/rewrites.h"
#include "graph/instantiate.h"

namespace feedline::dali {
namespace {

constexpr std::pair<std::string_view, std::string_view> kOldNames[] = {
    {"AudioDecoder", "decoders__Audio"},
    {"COCOReader", "readers__COCO"},
    {"Caffe2Reader", "readers__Caffe2"},
    {"CaffeReader", "readers__Caffe"},
    {"CoinFlip", "random__CoinFlip"},
    {"FastResizeCropMirror", "ResizeCropMirror"},
    {"FileReader", "readers__File"},
    {"ImageDecoder", "decoders__Image"},
    {"ImageDecoderCrop", "decoders__ImageCrop"},
    {"ImageDecoderRandomCrop", "decoders__ImageRandomCrop"},
    {"ImageDecoderSlice", "decoders__ImageSlice"},
    {"MXNetReader", "readers__MXNet"},
    {"NemoAsrReader", "readers__NemoAsr"},
    {"NormalDistribution", "random__Normal"},
    {"NumpyReader", "readers__Numpy"},
    {"SequenceReader", "readers__Sequence"},
    {"TransformTranslation", "transforms__Translation"},
    {"Uniform", "random__Uniform"},
    {"VideoReader", "readers__Video"},
    {"VideoReaderResize", "readers__VideoResize"},
    {"experimental__AudioResample", "AudioResample"}};

// What DALI tells its operators about the pipeline, beside those whose names begin with "_".
constexpr std::string_view kBookkeeping[] = {
    "batch_size",  "checkpointing", "default_cuda_stream_priority",
    "device_id",   "inplace",       "max_batch_size",
    "num_threads", "preserve_name", "use_copy_kernel"};

// "decoders__ImageCrop" and "decoders.image_crop" differ only in what this leaves out.
std::string letters_of(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

std::string our_name(std::string_view schema) {
  for (const auto& [old_name, new_name] : kOldNames) {
    if (schema == old_name) schema = new_name;
  }
  const std::string wanted = letters_of(schema);
  for (const Schema* ours : all_schemas()) {
    if (!ours->is_internal() && letters_of(ours->name) == wanted) return ours->name;
  }
  fail_argument(R"(expected an operator that feedline or a loaded plugin has, got "{}")", schema);
}

class Translator {
 public:
  void add(const Operation& operation) {
    Node node = node_of(operation);
    const Rewrite rewrite = find_rewrite(operation.schema);
    if (rewrite == nullptr) node.op = our_name(operation.schema);
    const auto start = group_starts_.find(operation.group);
    if (start != group_starts_.end()) node.arguments[kDrawsLike] = random_count_ - start->second;
    const size_t first_new = graph_.nodes().size();
    const std::vector<ValueRef> results =
        rewrite != nullptr ? rewrite(graph_, std::move(node), operation) : graph_.add(node);
    if (results.size() != operation.outputs.size()) {
      fail_data("expected {} outputs, got {}", results.size(), operation.outputs.size());
    }
    for (size_t i = 0; i < results.size(); ++i) tensors_[operation.outputs[i].name] = results[i];
    for (const Node& added : std::span(graph_.nodes()).subspan(first_new)) {
      if (!find_schema(added.op).is_random) continue;
      if (operation.group >= 0) group_starts_.emplace(operation.group, random_count_);
      ++random_count_;
    }
  }

  // The engine copies operators' inputs between devices, but not the outputs.
  Graph finish(const std::vector<Edge>& edges) {
    std::vector<ValueRef> outputs;
    for (const Edge& edge : edges) {
      const ValueRef value = find(edge);
      outputs.push_back(edge.device == Device::gpu ? graph_.to_gpu(value) : graph_.to_cpu(value));
    }
    graph_.set_outputs(std::move(outputs));
    return std::move(graph_);
  }

 private:
  ValueRef find(const Edge& edge) const {
    const auto found = tensors_.find(edge.name);
    if (found == tensors_.end()) {
      fail_data(R"(expected an output of an earlier operator, got "{}")", edge.name);
    }
    return found->second;
  }

  Node node_of(const Operation& operation) const {
    Node node{.origin = fmt::format(R"("{}" in a pipeline serialized by DALI)", operation.name)};
    if (operation.inputs.empty()) node.name = operation.name;
    for (const Edge& edge : operation.inputs) {
      if (edge.argument.empty()) {
        node.inputs.push_back(find(edge));
      } else {
        node.argument_inputs[edge.argument] = find(edge);
      }
    }
    for (const Argument& argument : operation.arguments) {
      const std::string& name = argument.name;
      const bool is_no_type = name.ends_with("dtype") && argument.integers == std::vector{-1L};
      if (!name.starts_with('_') && !is_no_type && std::ranges::count(kBookkeeping, name) == 0) {
        node.arguments[name] = argument.value;
      }
    }
    const auto device = take<std::string>(node, "device");
    node.device = device == "gpu" || device == "mixed" ? Device::gpu : Device::cpu;
    node.preserve = take<int64_t>(node, "preserve").value_or(0) != 0;
    if (const int64_t seed = take<int64_t>(node, "seed").value_or(-1); seed >= 0) node.seed = seed;
    return node;
  }

  Graph graph_;
  std::map<std::string, ValueRef> tensors_;
  int64_t random_count_ = 0;
  std::map<int32_t, int64_t> group_starts_;  ///< `random_count_` before each group's first node.
};

}  // namespace

PipelineDefinition translate(const Message& message) {
  Translator translator;
  for (const Operation& operation : message.operations) {
    try {
      translator.add(operation);
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("cannot load DALI's operator {}: {}", operation.schema,
                                            error.what()));
    }
  }
  return {translator.finish(message.outputs), message.options};
}

}  // namespace feedline::dali
