// DALI's operators that take other arguments here, or become several nodes.
#pragma once

#include <optional>

#include "graph/dali/message.h"

namespace feedline::dali {

/// Adds what stands for `node`, which has the inputs and arguments of `operation`.
using Rewrite = std::vector<ValueRef> (*)(Graph& graph, Node node, const Operation& operation);

/// Null for an operator that carries over as it is.
Rewrite find_rewrite(std::string_view schema);

std::vector<ValueRef> add_arithmetic(Graph& graph, Node node, const Operation& operation);

/// Removes an argument, and returns it if it was there.
template <class T>
std::optional<T> take(Node& node, const std::string& name) {
  const auto entry = node.arguments.extract(name);
  if (entry.empty()) return std::nullopt;
  if (const T* held = entry.mapped().template get_if<T>()) return *held;
  throw Error(ErrorKind::bad_data,
              "expected another type for `" + name + "`, got " + to_string(entry.mapped()));
}

}  // namespace feedline::dali
