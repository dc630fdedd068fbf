// The protocol buffer that DALI's `Pipeline.serialize` writes, as plain structs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feedline/pipeline.h"

namespace feedline::dali {

/// A use of a tensor, which is found by its name.
struct Edge {
  std::string name;
  Device device = Device::cpu;
  std::string argument;  ///< If it is a per-sample argument: its name.
  int dtype = -1;        ///< As declared for an output of the pipeline, or -1.
  int ndim = -1;
};

struct Argument {
  std::string name;
  Value value;                    ///< An empty list, for what has only `parts`.
  std::vector<int64_t> integers;  ///< All that it holds itself; only a feature's shape has several.
  std::vector<Argument> parts;    ///< The items of a list, or the fields of a TFRecord feature.
};

struct Operation {
  std::string schema;  ///< Such as "decoders__Image".
  std::string name;
  std::vector<Edge> inputs;
  std::vector<Edge> outputs;
  std::vector<Argument> arguments;
  int32_t group = -1;  ///< Shared by the uses of one operator on several sets of inputs.
};

struct Message {
  std::vector<Operation> operations;
  std::vector<Edge> outputs;
  PipelineOptions options;
};

/// Whether the bytes begin as DALI's pipelines do.
bool looks_like_message(std::string_view bytes);
Message parse_message(std::string_view bytes);

/// The same pipeline, made of our operators.
PipelineDefinition translate(const Message& message);

}  // namespace feedline::dali
