// Axes as users choose them: by number or by letter.
#pragma once

#include <vector>

#include "feedline/shape.h"

namespace feedline {

/// Counts negative axes from the last. Throws if one is out of range or repeated.
std::vector<int> checked_axes(std::vector<int> axes, int rank, std::string_view argument = "axes");

/// Throws if a letter is missing from the layout, or repeated.
std::vector<int> named_axes(const Layout& names, const Layout& layout);

}  // namespace feedline
