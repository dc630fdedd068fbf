#include "c_api/handles.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

ValueRef to_ref(feedline_value value) { return {value.node, value.output}; }

void set_argument(feedline_node* node, const char* name, Value value) {
  const std::string key(text(name, "name"));
  deref(node, "node").arguments[key] = std::move(value);
  node->argument_inputs.erase(key);
}

template <class T>
Value list_of(const T* values, int32_t count) {
  const auto given = items(values, count, "values");
  return std::vector<T>(given.begin(), given.end());
}

}  // namespace

feedline_status feedline_node_create(const char* op, feedline_node** node) {
  return guarded([&] {
    auto& result = cleared(node, "node");
    result = new feedline_node{{std::string(text(op, "op"))}};
  });
}

void feedline_node_destroy(feedline_node* node) { delete node; }

feedline_status feedline_node_add_input(feedline_node* node, feedline_value input) {
  return guarded([&] { deref(node, "node").inputs.push_back(to_ref(input)); });
}

feedline_status feedline_node_set_device(feedline_node* node, feedline_device device) {
  return guarded([&] { deref(node, "node").device = to_device(device); });
}

feedline_status feedline_node_set_name(feedline_node* node, const char* name) {
  return guarded([&] { deref(node, "node").name = text(name, "name"); });
}

feedline_status feedline_node_set_seed(feedline_node* node, uint64_t seed) {
  return guarded([&] { deref(node, "node").seed = seed; });
}

feedline_status feedline_node_set_preserve(feedline_node* node, int32_t preserve) {
  return guarded([&] { deref(node, "node").preserve = preserve != 0; });
}

feedline_status feedline_node_set_int(feedline_node* node, const char* name, int64_t value) {
  return guarded([&] { set_argument(node, name, value); });
}

feedline_status feedline_node_set_float(feedline_node* node, const char* name, double value) {
  return guarded([&] { set_argument(node, name, value); });
}

feedline_status feedline_node_set_string(feedline_node* node, const char* name, const char* value) {
  return guarded([&] { set_argument(node, name, std::string(text(value, "value"))); });
}

feedline_status feedline_node_set_bytes(feedline_node* node, const char* name, const void* bytes,
                                        size_t size) {
  return guarded([&] { set_argument(node, name, std::string(byte_string(bytes, size, "bytes"))); });
}

feedline_status feedline_node_set_ints(feedline_node* node, const char* name, const int64_t* values,
                                       int32_t count) {
  return guarded([&] { set_argument(node, name, list_of(values, count)); });
}

feedline_status feedline_node_set_floats(feedline_node* node, const char* name,
                                         const double* values, int32_t count) {
  return guarded([&] { set_argument(node, name, list_of(values, count)); });
}

feedline_status feedline_node_set_strings(feedline_node* node, const char* name,
                                          const char* const* values, int32_t count) {
  return guarded([&] {
    std::vector<std::string> strings;
    for (const char* value : items(values, count, "values")) {
      strings.emplace_back(text(value, "values[i]"));
    }
    set_argument(node, name, std::move(strings));
  });
}

feedline_status feedline_node_set_per_sample(feedline_node* node, const char* name,
                                             feedline_value value) {
  return guarded([&] {
    const std::string key(text(name, "name"));
    deref(node, "node").argument_inputs[key] = to_ref(value);
    node->arguments.erase(key);
  });
}

feedline_status feedline_graph_create(feedline_graph** graph) {
  return guarded([&] {
    auto& result = cleared(graph, "graph");
    result = new feedline_graph{};
  });
}

void feedline_graph_destroy(feedline_graph* graph) { delete graph; }

feedline_status feedline_graph_add(feedline_graph* graph, const feedline_node* node,
                                   feedline_value* first, int32_t* output_count) {
  return guarded([&] {
    Graph& nodes = deref(graph, "graph").graph;
    const auto index = static_cast<int32_t>(nodes.nodes().size());
    const auto count = static_cast<int32_t>(nodes.add(deref(node, "node")).size());
    if (first != nullptr) *first = {index, 0};
    if (output_count != nullptr) *output_count = count;
  });
}

feedline_status feedline_graph_to_device(feedline_graph* graph, feedline_value value,
                                         feedline_device device, feedline_value* result) {
  return guarded([&] {
    Graph& nodes = deref(graph, "graph").graph;
    feedline_value& moved = deref(result, "result");
    const ValueRef ref = to_device(device) == Device::gpu ? nodes.to_gpu(to_ref(value))
                                                          : nodes.to_cpu(to_ref(value));
    moved = {ref.node, ref.output};
  });
}

feedline_status feedline_graph_set_outputs(feedline_graph* graph, const feedline_value* outputs,
                                           int32_t count) {
  return guarded([&] {
    std::vector<ValueRef> refs;
    for (const feedline_value value : items(outputs, count, "outputs")) {
      refs.push_back(to_ref(value));
    }
    deref(graph, "graph").graph.set_outputs(std::move(refs));
  });
}

feedline_status feedline_graph_serialize(const feedline_graph* graph, void** bytes, size_t* size) {
  return guarded([&] {
    void*& result = cleared(bytes, "bytes");
    deref(size, "size") = 0;
    const std::string serialized = serialize(deref(graph, "graph"));
    result = hand_over(serialized);
    *size = serialized.size();
  });
}

feedline_status feedline_graph_deserialize(const void* bytes, size_t size, feedline_graph** graph) {
  return guarded([&] {
    auto& result = cleared(graph, "graph");
    result = new feedline_graph{deserialize(byte_string(bytes, size, "bytes"))};
  });
}
