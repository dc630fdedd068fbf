#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace feedline {

/// "; did you mean `name`?" if one of `known` is a likely correction of `typed`, else nothing.
std::string suggest(std::string_view typed, const std::vector<std::string_view>& known);

}  // namespace feedline
