#pragma once

#include <span>
#include <string>
#include <vector>

namespace feedline {

/// Expands "{000..123}" and "{a,b}", also when nested, as a shell does. Other braces stay, as
/// do those of a path that exists.
std::vector<std::string> expand_braces(std::span<const std::string> patterns);

}  // namespace feedline
