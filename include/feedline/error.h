#pragma once

#include <stdexcept>
#include <string>

namespace feedline {

enum class ErrorKind {
  invalid_argument,  ///< The graph, an argument or a call is wrong.
  bad_data,          ///< A file or sample cannot be read, decoded or processed.
  nothing_fed,       ///< A pipeline was run while one of its inputs had no batch.
  out_of_memory,
  device,    ///< The GPU is missing or failed.
  internal,  ///< A fault in feedline or in a plugin.
};

/// The one exception type that feedline throws.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace feedline
