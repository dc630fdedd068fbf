// Throwing errors with formatted messages. A message says what was expected and what was found;
// the executor adds the operator, the file and the user's line.
#pragma once

#include <fmt/core.h>

#include "feedline/error.h"

namespace feedline {

[[noreturn]] void throw_formatted(ErrorKind kind, fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw_formatted(kind, format, fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void fail_argument(fmt::format_string<Args...> format, Args&&... args) {
  throw_formatted(ErrorKind::invalid_argument, format, fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void fail_data(fmt::format_string<Args...> format, Args&&... args) {
  throw_formatted(ErrorKind::bad_data, format, fmt::make_format_args(args...));
}

}  // namespace feedline
