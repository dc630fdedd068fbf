#include "graph/program.h"

#include "core/fail.h"

namespace feedline {
namespace {

std::vector<Pass>& passes() {
  static std::vector<Pass> all;
  return all;
}

class TransferInserter {
 public:
  explicit TransferInserter(Program& program) : program_(program) {}

  void run() {
    move_computed_to_host();
    const size_t count = program_.nodes.size();
    for (size_t index = 0; index < count; ++index) {
      // A copy, since adding a transfer moves the nodes.
      ProgramNode node = program_.nodes[index];
      ProgramNode::for_each_use(node, [&](ValueRef& value, InputUse use) {
        if (use == InputUse::shape) return;
        value = on(use == InputUse::data ? node.device : Device::cpu, value, node.origin);
      });
      program_.nodes[index] = std::move(node);
    }
  }

 private:
  // A `computed` operator works on the host. Asked for on the GPU, it has its outputs uploaded.
  void move_computed_to_host() {
    std::vector<Device> wanted;
    wanted.reserve(program_.outputs.size());
    for (const ValueRef output : program_.outputs) wanted.push_back(program_.device_of(output));
    for (ProgramNode& node : program_.nodes) {
      if (node.schema->execution == Execution::computed) node.device = Device::cpu;
    }
    for (size_t i = 0; i < wanted.size(); ++i) {
      ValueRef& output = program_.outputs[i];
      const std::string origin = program_.nodes[output.node].origin;
      output = on(wanted[i], output, origin);
    }
  }

  ValueRef on(Device device, ValueRef value, const std::string& origin) {
    if (program_.device_of(value) == device) return value;
    const ProgramNode& producer = program_.nodes[value.node];
    if (producer.schema->name == kUploadOp || producer.schema->name == kDownloadOp) {
      return producer.inputs[0];
    }
    const auto [it, is_new] = copies_.try_emplace(value);
    if (is_new) {
      const char* op = device == Device::gpu ? kUploadOp : kDownloadOp;
      it->second = {program_.add({.op = op, .inputs = {value}, .origin = origin}), 0};
    }
    return it->second;
  }

  Program& program_;
  std::map<ValueRef, ValueRef> copies_;
};

uint64_t next_random_number(const Node& node, const std::vector<uint64_t>& earlier) {
  const auto like = node.arguments.find(kDrawsLike);
  if (like == node.arguments.end()) return earlier.size() + 1;
  const auto* distance = like->second.get_if<int64_t>();
  if (distance == nullptr || *distance < 1 || *distance > std::ssize(earlier)) {
    fail_argument("[{}] expected `{}` to count back to a random operator, got {}", node.op,
                  kDrawsLike, to_string(like->second));
  }
  return earlier[earlier.size() - *distance];
}

}  // namespace

int Program::add(const Node& node) {
  std::vector<Device> input_devices;
  input_devices.reserve(node.inputs.size());
  for (const ValueRef input : node.inputs) input_devices.push_back(device_of(input));
  ProgramNode added{instantiate(node, input_devices)};
  added.inputs = node.inputs;
  for (const auto& [name, value] : node.argument_inputs) {
    added.argument_names.push_back(name);
    added.argument_inputs.push_back(value);
  }
  added.name = node.name;
  added.label = node.op;
  added.origin = node.origin;
  added.preserve = node.preserve || added.op->output_count() == 0;
  nodes.push_back(std::move(added));
  return static_cast<int>(nodes.size()) - 1;
}

void Program::set_seed(uint64_t seed) {
  for (ProgramNode& node : nodes) {
    if (node.random_number > 0) node.random_key = mix_key(seed, node.random_number);
  }
}

void Program::tidy() {
  // Explicit stacks, since a generated graph can be deeper than the call stack.
  const int count = static_cast<int>(nodes.size());
  std::vector<bool> needed(count);
  std::vector<int> stack;
  stack.reserve(count);
  for (const ValueRef output : outputs) stack.push_back(output.node);
  for (int index = 0; index < count; ++index) {
    if (nodes[index].preserve) stack.push_back(index);
  }
  while (!stack.empty()) {
    const int index = stack.back();
    stack.pop_back();
    if (needed[index]) continue;
    needed[index] = true;
    ProgramNode::for_each_use(nodes[index], [&](ValueRef v, InputUse) { stack.push_back(v.node); });
  }

  std::vector<int> moved_to(count, -1);
  std::vector<ProgramNode> sorted;
  for (int first = 0; first < count; ++first) {
    if (needed[first]) stack.push_back(first);
    while (!stack.empty()) {
      const int index = stack.back();
      if (moved_to[index] >= 0) {
        stack.pop_back();
        continue;
      }
      ProgramNode::for_each_use(nodes[index], [&](ValueRef value, InputUse) {
        if (moved_to[value.node] < 0) stack.push_back(value.node);
      });
      if (stack.back() != index) continue;
      moved_to[index] = static_cast<int>(sorted.size());
      sorted.push_back(std::move(nodes[index]));
    }
  }

  nodes = std::move(sorted);
  for (ProgramNode& node : nodes) {
    ProgramNode::for_each_use(node, [&](ValueRef& v, InputUse) { v.node = moved_to[v.node]; });
  }
  for (ValueRef& output : outputs) output.node = moved_to[output.node];
}

bool register_pass(Pass pass) {
  passes().push_back(pass);
  return true;
}

Program compile(const Graph& graph, uint64_t seed, bool optimize) {
  if (graph.outputs().empty()) fail_argument("expected a pipeline with outputs, got none");
  Program program;
  // Only random operators are numbered, so that moving data between devices changes no draw.
  std::vector<uint64_t> numbers;
  for (const Node& node : graph.nodes()) {
    ProgramNode& added = program.nodes[program.add(node)];
    if (!added.schema->is_random) continue;
    const uint64_t number = numbers.emplace_back(next_random_number(node, numbers));
    added.random_key = mix_key(node.seed.value_or(0), 0);
    added.random_number = node.seed ? 0 : number;
  }
  program.set_seed(seed);
  program.outputs = graph.outputs();
  program.tidy();
  TransferInserter(program).run();
  program.tidy();
  if (!optimize) return program;
  for (const Pass pass : passes()) {
    pass(program);
    program.tidy();
  }
  return program;
}

}  // namespace feedline
