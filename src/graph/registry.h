#pragma once

#include <string>
#include <vector>

namespace feedline {

/// The operators that were not registered since the last call, because their names were taken.
std::vector<std::string> take_refused_registrations();

}  // namespace feedline
