// docs/formats.md describes the layout. A change to it needs a new version, and old versions must
// still be read.
#include "feedline/pipeline.h"
#include "graph/dali/message.h"
#include "graph/instantiate.h"
#include "graph/wire.h"

namespace feedline {
namespace {

constexpr Envelope kPipelineEnvelope{"FEEDLINE", 1, "serialized pipeline"};

template <class T>
void put_optional(WireWriter& out, const std::optional<T>& value) {
  out.put(value.has_value());
  out.put(value.value_or(T{}));
}

template <class T>
std::optional<T> get_optional(WireReader& in) {
  const bool is_present = in.get<bool>();
  const T value = in.get<T>();
  return is_present ? std::optional(value) : std::nullopt;
}

void put_ref(WireWriter& out, ValueRef ref) {
  out.put<int32_t>(ref.node);
  out.put<int32_t>(ref.output);
}

ValueRef get_ref(WireReader& in) { return {in.get<int32_t>(), in.get<int32_t>()}; }

void put_refs(WireWriter& out, const std::vector<ValueRef>& refs) {
  out.put_count(refs.size());
  for (const ValueRef ref : refs) put_ref(out, ref);
}

std::vector<ValueRef> get_refs(WireReader& in) {
  std::vector<ValueRef> refs(in.get_count());
  for (ValueRef& ref : refs) ref = get_ref(in);
  return refs;
}

// The tag is the alternative's place in `Value::Variant`.
Value get_value(WireReader& in) {
  switch (in.get<uint8_t>()) {
    case 0:
      return in.get<bool>();
    case 1:
      return in.get<int64_t>();
    case 2:
      return in.get<double>();
    case 3:
      return in.get<std::string>();
    case 4:
      return in.get<std::vector<int64_t>>();
    case 5:
      return in.get<std::vector<double>>();
    case 6:
      return in.get<std::vector<std::string>>();
    default:
      in.fail_damaged();
  }
}

void put_argument(WireWriter& out, const Node& node, const std::string& name, const Value& value) {
  out.put(name);
  out.put(static_cast<uint8_t>(value.variant().index()));
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, Value::Object>) {
          throw located({ErrorKind::invalid_argument,
                         fmt::format("cannot serialize `{}`, which is code and not data", name)},
                        node.op, node.origin);
        } else {
          out.put(held);
        }
      },
      value.variant());
}

void put_node(WireWriter& out, const Node& node) {
  out.put(node.op);
  out.put(node.name);
  out.put(node.origin);
  out.put(node.device == Device::gpu);
  out.put(node.preserve);
  put_optional(out, node.seed);
  put_refs(out, node.inputs);
  out.put_count(node.arguments.size());
  for (const auto& [name, value] : node.arguments) put_argument(out, node, name, value);
  out.put_count(node.argument_inputs.size());
  for (const auto& [name, ref] : node.argument_inputs) {
    out.put(name);
    put_ref(out, ref);
  }
}

Node get_node(WireReader& in) {
  Node node{in.get<std::string>()};
  node.name = in.get<std::string>();
  node.origin = in.get<std::string>();
  node.device = in.get<bool>() ? Device::gpu : Device::cpu;
  node.preserve = in.get<bool>();
  node.seed = get_optional<uint64_t>(in);
  node.inputs = get_refs(in);
  for (size_t left = in.get_count(); left > 0; --left) {
    const auto name = in.get<std::string>();
    node.arguments[name] = get_value(in);
  }
  for (size_t left = in.get_count(); left > 0; --left) {
    const auto name = in.get<std::string>();
    node.argument_inputs[name] = get_ref(in);
  }
  return node;
}

void put_options(WireWriter& out, const PipelineOptions& options) {
  out.put<int32_t>(options.batch_size);
  out.put<int32_t>(options.num_threads);
  put_optional<int32_t>(out, options.device_id);
  put_optional(out, options.seed);
  out.put<int32_t>(options.prefetch_depth);
  out.put(static_cast<uint8_t>(options.on_error));
  out.put(options.optimize);
  out.put(options.max_failure_share);
  out.put(options.output_names);
}

PipelineOptions get_options(WireReader& in) {
  PipelineOptions options{in.get<int32_t>(), in.get<int32_t>(), get_optional<int32_t>(in),
                          get_optional<uint64_t>(in), in.get<int32_t>()};
  const auto on_error = in.get<uint8_t>();
  if (on_error > static_cast<uint8_t>(OnError::replace)) in.fail_damaged();
  options.on_error = static_cast<OnError>(on_error);
  options.optimize = in.get<bool>();
  options.max_failure_share = in.get<double>();
  options.output_names = in.get<std::vector<std::string>>();
  return options;
}

}  // namespace

std::string serialize(const PipelineDefinition& definition) {
  WireWriter out = kPipelineEnvelope.begin();
  put_options(out, definition.options);
  out.put_count(definition.graph.nodes().size());
  for (const Node& node : definition.graph.nodes()) put_node(out, node);
  put_refs(out, definition.graph.outputs());
  return Envelope::seal(std::move(out));
}

PipelineDefinition deserialize(std::string_view bytes) {
  if (dali::looks_like_message(bytes)) return dali::translate(dali::parse_message(bytes));
  WireReader in = kPipelineEnvelope.open(bytes);
  PipelineDefinition definition{{}, get_options(in)};
  for (size_t left = in.get_count(); left > 0; --left) definition.graph.add(get_node(in));
  definition.graph.set_outputs(get_refs(in));
  if (!in.at_end()) in.fail_damaged();
  return definition;
}

}  // namespace feedline
