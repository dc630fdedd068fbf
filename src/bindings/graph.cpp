#include "feedline/graph.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "core/fail.h"
#include "graph/dali_arguments.h"
#include "graph/instantiate.h"

namespace feedline::python {
namespace {

using Ref = std::pair<int, int>;

template <class T, class Convert>
Value list_of(nb::handle items, const Convert& convert) {
  std::vector<T> values;
  values.reserve(nb::len(items));
  for (const nb::handle item : items) values.push_back(convert(item));
  return values;
}

// The Python side has reduced the value to a scalar, text, or a list of one kind.
Value to_value(nb::handle object) {
  if (nb::isinstance<nb::bool_>(object)) return nb::cast<bool>(object);
  if (nb::isinstance<nb::int_>(object)) return nb::cast<int64_t>(object);
  if (nb::isinstance<nb::float_>(object)) return nb::cast<double>(object);
  if (nb::isinstance<nb::str>(object)) return encode_text(object);
  if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    return std::string(bytes.c_str(), bytes.size());
  }
  if (!nb::isinstance<nb::list>(object)) return Value(keep_alive(object));
  const nb::object first = nb::len(object) > 0 ? nb::object(object[0]) : nb::none();
  if (nb::isinstance<nb::str>(first)) return list_of<std::string>(object, encode_text);
  if (nb::isinstance<nb::float_>(first)) {
    return list_of<double>(object, [](nb::handle item) { return nb::cast<double>(item); });
  }
  return list_of<int64_t>(object, [](nb::handle item) { return nb::cast<int64_t>(item); });
}

nb::object to_python(const std::optional<Value>& value) {
  if (!value) return nb::none();
  return std::visit(
      []<class T>(const T& held) -> nb::object {
        if constexpr (std::is_same_v<T, Value::Object>) {
          return nb::none();
        } else {
          return nb::cast(held);
        }
      },
      value->variant());
}

void make_node(Node* node, const std::string& op, const nb::dict& arguments,
               const std::vector<std::string>& varying, std::optional<bool> on_gpu,
               std::optional<uint64_t> seed, bool preserve, nb::handle origin) {
  Node made{.op = op, .seed = seed, .preserve = preserve, .origin = encode_text(origin)};
  for (const auto [key, value] : arguments) made.arguments[encode_text(key)] = to_value(value);
  for (const std::string& argument : varying) made.argument_inputs[argument] = {};
  if (on_gpu) made.device = *on_gpu ? Device::gpu : Device::cpu;
  new (node) Node(std::move(made));
}

// Returns the number of outputs, and whether they are on the GPU.
std::pair<int, bool> check_node(const Node& node, const std::vector<bool>& inputs_on_gpu) {
  std::vector<Device> devices;
  devices.reserve(inputs_on_gpu.size());
  for (const bool on_gpu : inputs_on_gpu) devices.push_back(on_gpu ? Device::gpu : Device::cpu);
  const Instance instance = instantiate(node, devices);
  return {instance.op->output_count(), instance.output_device() == Device::gpu};
}

void add_node(Graph& graph, Node node, const std::vector<Ref>& inputs,
              const std::map<std::string, Ref>& argument_inputs, const std::string& name) {
  for (const auto& [producer, output] : inputs) node.inputs.push_back({producer, output});
  for (const auto& [key, ref] : argument_inputs)
    node.argument_inputs[key] = {ref.first, ref.second};
  node.name = name;
  graph.add(std::move(node));
}

void set_outputs(Graph& graph, const std::vector<Ref>& refs) {
  std::vector<ValueRef> outputs;
  outputs.reserve(refs.size());
  for (const auto& [producer, output] : refs) outputs.push_back({producer, output});
  graph.set_outputs(std::move(outputs));
}

// As `to_value` takes it. Text may be any bytes, and the Python side knows the objects.
nb::object to_plain(const Value& value) {
  if (const auto* text = value.get_if<std::string>()) return nb::bytes(text->data(), text->size());
  const auto* texts = value.get_if<std::vector<std::string>>();
  if (texts == nullptr) return to_python(value);
  nb::list items;
  for (const std::string& text : *texts) items.append(decode_text(text));
  return items;
}

nb::tuple describe_graph(const Graph& graph) {
  const auto to_refs = [](const std::vector<ValueRef>& values) {
    nb::list refs;
    for (const ValueRef value : values) refs.append(Ref(value.node, value.output));
    return refs;
  };
  nb::list nodes;
  for (const Node& node : graph.nodes()) {
    nb::dict arguments, argument_inputs;
    for (const auto& [key, value] : node.arguments) arguments[key.c_str()] = to_plain(value);
    for (const auto& [key, value] : node.argument_inputs)
      argument_inputs[key.c_str()] = Ref(value.node, value.output);
    nodes.append(nb::make_tuple(node.op, to_refs(node.inputs), arguments, argument_inputs,
                                node.device == Device::gpu, node.name, node.seed, node.preserve,
                                decode_text(node.origin)));
  }
  return nb::make_tuple(nodes, to_refs(graph.outputs()));
}

}  // namespace

void bind_graph(nb::module_& module) {
  nb::class_<ArgumentInfo>(module, "ArgumentInfo")
      .def_ro("name", &ArgumentInfo::name)
      .def_ro("doc", &ArgumentInfo::doc)
      .def_ro("type", &ArgumentInfo::type)
      .def_ro("required", &ArgumentInfo::required)
      .def_ro("per_sample", &ArgumentInfo::per_sample)
      .def_prop_ro("default", [](const ArgumentInfo& a) { return to_python(a.default_value); });

  nb::class_<Schema>(module, "Schema")
      .def_ro("name", &Schema::name)
      .def_ro("doc", &Schema::doc)
      .def_ro("on_cpu", &Schema::on_cpu)
      .def_ro("on_gpu", &Schema::on_gpu)
      .def_ro("is_mixed", &Schema::is_mixed)
      .def_ro("min_inputs", &Schema::min_inputs)
      .def_ro("max_inputs", &Schema::max_inputs)
      .def_ro("is_random", &Schema::is_random)
      .def_prop_ro("is_crossing", [](const Schema& s) { return s.is_crossing || s.has_survey; })
      .def_ro("gpu_bound", &Schema::gpu_bound)
      .def_ro("arguments", &Schema::arguments)
      .def_prop_ro("is_internal", &Schema::is_internal)
      .def_prop_ro("ignored_arguments", [](const Schema& s) { return ignored_arguments(s.name); });
  module.def("find_schema", find_schema, nb::rv_policy::reference);
  module.def("all_schemas", all_schemas, nb::rv_policy::reference);
  module.def("current_argument_name", [](std::string_view op, std::string_view argument) {
    return std::string(current_argument_name(op, argument));
  });

  using namespace nb::literals;
  nb::class_<Node>(module, "Node")
      .def("__init__", make_node, "op"_a, "arguments"_a, "varying"_a, "on_gpu"_a.none(),
           "seed"_a.none(), "preserve"_a, "origin"_a)
      .def("check", check_node);

  nb::class_<Graph>(module, "Graph")
      .def(nb::init<>())
      .def_prop_ro("output_count", [](const Graph& graph) { return graph.outputs().size(); })
      .def("describe", describe_graph)
      .def("add", add_node)
      .def("set_outputs", set_outputs);
}

}  // namespace feedline::python
