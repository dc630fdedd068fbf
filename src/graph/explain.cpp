#include <fmt/format.h>

#include "graph/program.h"

namespace feedline {
namespace {

void append(std::string& list, const std::string& item, const char* separator = ", ") {
  list += (list.empty() ? "" : separator) + item;
}

std::string name_of(const Program& program, ValueRef value) {
  return program.nodes[value.node].op->output_count() == 1
             ? fmt::format("%{}", value.node)
             : fmt::format("%{}.{}", value.node, value.output);
}

// The operator and its per-sample arguments, after whatever is already in `operands`.
std::string call_of(const Program& program, const ProgramNode& node, std::string operands) {
  for (size_t i = 0; i < node.argument_inputs.size(); ++i) {
    append(operands, node.argument_names[i] + "=" + name_of(program, node.argument_inputs[i]));
  }
  if (!node.name.empty()) append(operands, fmt::format("name={:?}", node.name));
  return fmt::format("{}({})", node.label.substr(node.label.starts_with('_') ? 1 : 0), operands);
}

std::string describe(const Program& program, const ProgramNode& node) {
  std::string operands, members;
  for (const ValueRef input : node.inputs) {
    const ProgramNode& producer = program.nodes[input.node];
    if (node.is_fused && producer.plan_only) {
      append(members, fmt::format("%{} {}", input.node, call_of(program, producer, "")), " -> ");
    } else {
      append(operands, name_of(program, input));
    }
  }
  return node.is_fused ? fmt::format("fused[{}]({})", members, operands)
                       : call_of(program, node, operands);
}

}  // namespace

std::string explain(const Program& program) {
  std::string text;
  for (size_t index = 0; index < program.nodes.size(); ++index) {
    const ProgramNode& node = program.nodes[index];
    if (node.plan_only) continue;
    text += fmt::format("%{} = {} on {}\n", index, describe(program, node), to_string(node.device));
  }
  std::string outputs;
  for (const ValueRef output : program.outputs) append(outputs, name_of(program, output));
  return text + "return " + outputs + "\n";
}

}  // namespace feedline
