// The arguments that exist only so that programs written for DALI run unchanged.
#pragma once

#include <string_view>
#include <vector>

namespace feedline {

/// Those that the operator accepts and that have no effect, since they tune DALI's internals.
std::vector<std::string_view> ignored_arguments(std::string_view op);

/// Today's name for a deprecated argument, or `argument` itself.
std::string_view current_argument_name(std::string_view op, std::string_view argument);

}  // namespace feedline
