// The process's limits on what files and graphs may ask for. docs/limits.md lists them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace feedline {

/// Such as "max_pixels".
std::vector<std::string_view> limit_names();

/// The default, unless `set_limit` or a variable such as FEEDLINE_MAX_PIXELS gave another value.
int64_t get_limit(std::string_view name);

/// Any thread may call it. Samples that pipelines have already begun keep the old value.
void set_limit(std::string_view name, int64_t value);

}  // namespace feedline
