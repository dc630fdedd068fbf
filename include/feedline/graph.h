#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "feedline/types.h"
#include "feedline/value.h"

namespace feedline {

/// One output of one node.
struct ValueRef {
  int node = -1;
  int output = 0;

  friend auto operator<=>(const ValueRef&, const ValueRef&) = default;
};

/// One use of an operator.
struct Node {
  std::string op;
  std::vector<ValueRef> inputs{};
  std::map<std::string, Value> arguments{};
  /// Per-sample arguments that other nodes produce.
  std::map<std::string, ValueRef> argument_inputs{};
  /// By default the GPU, if the operator runs there and its data is already there.
  std::optional<Device> device{};
  /// Names an input for feeding, or a reader for its epoch size.
  std::string name{};
  /// Replaces the pipeline's seed and the node's number: nodes with equal seeds draw alike.
  std::optional<uint64_t> seed{};
  /// Runs the node even if no output needs it.
  bool preserve = false;
  /// The user's line, for errors.
  std::string origin{};
};

/// Operators and their connections, in order of creation.
class Graph {
 public:
  /// Checks the node, and returns its outputs.
  std::vector<ValueRef> add(Node node);
  /// For a node with one output.
  ValueRef operator()(Node node);

  ValueRef to_gpu(ValueRef value);
  ValueRef to_cpu(ValueRef value);
  void set_outputs(std::vector<ValueRef> outputs);

  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<ValueRef>& outputs() const { return outputs_; }
  Device device_of(ValueRef value) const;

 private:
  void check(ValueRef value) const;

  std::vector<Node> nodes_;
  std::vector<int> output_counts_;
  std::vector<ValueRef> outputs_;
};

}  // namespace feedline
