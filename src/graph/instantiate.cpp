#include "graph/instantiate.h"

#include "core/fail.h"
#include "core/suggest.h"
#include "graph/dali_arguments.h"

namespace feedline {
namespace {

void check_input_count(const Schema& schema, int count) {
  if (count >= schema.min_inputs && count <= schema.max_inputs) return;
  if (schema.min_inputs == schema.max_inputs) {
    fail_argument("expected {} input{}, got {}", schema.min_inputs,
                  schema.min_inputs == 1 ? "" : "s", count);
  }
  fail_argument("expected {} to {} inputs, got {}", schema.min_inputs, schema.max_inputs, count);
}

Device choose_device(const Schema& schema, const Node& node, std::span<const Device> inputs) {
  if (node.device) {
    if (*node.device == Device::gpu ? schema.on_gpu : schema.on_cpu) return *node.device;
    fail_argument(R"(expected device="{}", got "{}")", schema.on_cpu ? "cpu" : "gpu",
                  to_string(*node.device));
  }
  if (!schema.on_gpu || !schema.on_cpu) return schema.on_gpu ? Device::gpu : Device::cpu;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const InputUse use = schema.use_of(i);
    if (inputs[i] == Device::gpu && (use == InputUse::data || use == InputUse::shape)) {
      return Device::gpu;
    }
  }
  return Device::cpu;
}

// Null for an argument that has no effect.
Argument* find_argument(const Schema& schema, const Operator& op, std::string_view typed) {
  const std::string_view name = current_argument_name(schema.name, typed);
  std::vector<std::string_view> known = ignored_arguments(schema.name);
  for (Argument* argument : op.arguments()) {
    if (argument->name() != name) continue;
    if (argument->given()) fail_argument("expected `{}` once, got it twice", name);
    return argument;
  }
  if (std::ranges::find(known, name) != known.end()) return nullptr;
  for (const Argument* argument : op.arguments()) known.push_back(argument->name());
  fail_argument("there is no argument `{}`{}", typed, suggest(typed, known));
}

void bind_arguments(const Schema& schema, const Node& node, const Operator& op) {
  for (const auto& [name, value] : node.arguments) {
    if (name == kDrawsLike) continue;
    if (Argument* argument = find_argument(schema, op, name)) argument->bind_constant(value);
  }
  int input = 0;
  for (const auto& entry : node.argument_inputs) {
    if (Argument* argument = find_argument(schema, op, entry.first)) argument->bind_input(input);
    ++input;
  }
  for (const Argument* argument : op.arguments()) {
    if (argument->info().required && !argument->given()) {
      fail_argument("expected the argument `{}`, which has no default", argument->name());
    }
  }
}

}  // namespace

Instance instantiate(const Node& node, std::span<const Device> input_devices) {
  try {
    const Schema& schema = find_schema(node.op);
    const int input_count = static_cast<int>(input_devices.size());
    check_input_count(schema, input_count);
    Instance instance{&schema, schema.create(), choose_device(schema, node, input_devices)};
    bind_arguments(schema, node, *instance.op);
    instance.op->configure({instance.device, input_count});
    return instance;
  } catch (const Error& error) {
    throw located(error, node.op, node.origin);
  }
}

Error located(const Error& cause, std::string_view op, std::string_view origin,
              std::string_view source) {
  if (op.starts_with('_')) op.remove_prefix(1);
  std::string message = fmt::format("[{}] {}", op, cause.what());
  if (!source.empty()) message += fmt::format("\n  sample: {}", source);
  if (!origin.empty()) message += fmt::format("\n  written at: {}", origin);
  return {cause.kind(), message};
}

}  // namespace feedline
