// Which bytes of an object a response holds, by its headers.
#pragma once

#include <cstdint>
#include <string_view>

namespace feedline::remote {

/// A total of -1 is unknown.
struct Part {
  int64_t offset = 0, size = 0, total = -1;
};

Part whole_object(std::string_view content_length);
/// Throws unless it starts at `wanted_offset`, and states the total.
Part part_in_range(std::string_view content_range, int64_t wanted_offset);

}  // namespace feedline::remote
