#pragma once

#include <memory>
#include <span>

#include "feedline/graph.h"
#include "feedline/operator.h"

namespace feedline {

/// An argument of any random node, for one operator on several sets of inputs: it draws as the
/// random node that was created this many before it.
inline constexpr const char* kDrawsLike = "_draws_like";

struct Instance {
  const Schema* schema = nullptr;
  std::shared_ptr<Operator> op;
  Device device = Device::cpu;

  Device output_device() const { return schema->is_download ? Device::cpu : device; }
};

/// Creates a node's operator, binds its arguments and checks them. Of the node's connections it
/// uses only their number and names; per-sample arguments are numbered in order of name.
Instance instantiate(const Node& node, std::span<const Device> input_devices);

/// The one form of all errors: the operator, the cause, the sample's file and the user's line.
Error located(const Error& cause, std::string_view op, std::string_view origin,
              std::string_view source = {});

}  // namespace feedline
