// A graph with its operators created, in the form that passes rewrite and the executor runs.
#pragma once

#include "graph/instantiate.h"

namespace feedline {

inline constexpr const char* kUploadOp = "_to_gpu";
inline constexpr const char* kDownloadOp = "_to_cpu";

struct ProgramNode : Instance {
  std::vector<ValueRef> inputs;
  std::vector<ValueRef> argument_inputs;
  std::vector<std::string> argument_names;
  std::string name;
  std::string label;  ///< The operator that errors name.
  std::string origin;
  uint64_t random_key = 0;
  uint64_t random_number =
      0;  ///< With the pipeline's seed it makes the key; 0 for a seed of its own.
  bool preserve = false;
  /// It only plans: a fused node does its work. Its outputs have shapes and no data.
  bool plan_only = false;
  /// It does the work of those of its inputs that only plan.
  bool is_fused = false;

  Error blame(const Error& cause, std::string_view source = {}) const {
    return located(cause, label, origin, source);
  }

  /// Calls `visit(value, use)` for each input and each per-sample argument.
  template <class Self, class Visit>
  static void for_each_use(Self& node, const Visit& visit) {
    for (size_t i = 0; i < node.inputs.size(); ++i) visit(node.inputs[i], node.schema->use_of(i));
    for (auto& value : node.argument_inputs) visit(value, InputUse::parameter);
  }
};

struct Program {
  /// Producers come before their consumers, except while a pass is at work.
  std::vector<ProgramNode> nodes;
  std::vector<ValueRef> outputs;

  Device device_of(ValueRef value) const { return nodes[value.node].output_device(); }
  void set_seed(uint64_t seed);
  /// Appends a node, whose connections refer to this program.
  int add(const Node& node);
  /// Drops the nodes that nothing needs, and puts producers before their consumers.
  void tidy();
};

/// Creates the operators, inserts copies between devices and, if asked, runs the passes.
Program compile(const Graph& graph, uint64_t seed, bool optimize);

/// A rewrite that changes no byte of any output.
using Pass = void (*)(Program&);
bool register_pass(Pass pass);

/// One line for each node that does work.
std::string explain(const Program& program);

}  // namespace feedline
