#include "feedline/graph.h"

#include "core/fail.h"
#include "graph/instantiate.h"
#include "graph/program.h"

namespace feedline {

std::vector<ValueRef> Graph::add(Node node) {
  std::vector<Device> input_devices;
  input_devices.reserve(node.inputs.size());
  for (const ValueRef input : node.inputs) input_devices.push_back(device_of(input));
  for (const auto& entry : node.argument_inputs) check(entry.second);
  if (!node.name.empty() &&
      std::ranges::any_of(nodes_, [&](const Node& other) { return other.name == node.name; })) {
    throw located({ErrorKind::invalid_argument,
                   fmt::format(R"(expected a unique name, got "{}" a second time)", node.name)},
                  node.op, node.origin);
  }

  const Instance instance = instantiate(node, input_devices);
  node.device = instance.device;
  std::vector<ValueRef> outputs(instance.op->output_count());
  for (int i = 0; i < std::ssize(outputs); ++i) outputs[i] = {static_cast<int>(nodes_.size()), i};
  nodes_.push_back(std::move(node));
  output_counts_.push_back(static_cast<int>(outputs.size()));
  return outputs;
}

ValueRef Graph::operator()(Node node) {
  const std::vector<ValueRef> outputs = add(std::move(node));
  if (outputs.size() != 1) {
    fail_argument("[{}] expected one output, got {}; use `add`", nodes_.back().op, outputs.size());
  }
  return outputs[0];
}

ValueRef Graph::to_gpu(ValueRef value) {
  return device_of(value) == Device::gpu ? value : (*this)({kUploadOp, {value}});
}

ValueRef Graph::to_cpu(ValueRef value) {
  return device_of(value) == Device::cpu ? value : (*this)({kDownloadOp, {value}});
}

void Graph::set_outputs(std::vector<ValueRef> outputs) {
  for (const ValueRef output : outputs) check(output);
  outputs_ = std::move(outputs);
}

Device Graph::device_of(ValueRef value) const {
  check(value);
  const Node& node = nodes_[value.node];
  return find_schema(node.op).is_download ? Device::cpu : *node.device;
}

void Graph::check(ValueRef value) const {
  if (value.node < 0 || value.node >= std::ssize(nodes_) || value.output < 0 ||
      value.output >= output_counts_[value.node]) {
    fail_argument("expected an output of an earlier node, got output {} of node {}", value.output,
                  value.node);
  }
}

}  // namespace feedline
