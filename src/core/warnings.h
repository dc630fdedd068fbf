// What users should hear of, though nothing failed.
#pragma once

#include <string>
#include <vector>

namespace feedline {

/// Prints a line on the standard error, unless warnings are held. Any thread may call it.
void report_warning(std::string text);

/// From now on warnings wait for `take_warnings`, for a host language that has its own log.
void hold_warnings();
/// Oldest first.
std::vector<std::string> take_warnings();

}  // namespace feedline
