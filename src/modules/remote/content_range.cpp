#include "modules/remote/content_range.h"

#include <algorithm>
#include <charconv>

#include "core/fail.h"

namespace feedline::remote {
namespace {

// -1 if `text` does not start with `lead` and a count.
int64_t take_count(std::string_view& text, std::string_view lead) {
  int64_t count = -1;
  if (text.starts_with(lead)) {
    const char* const end = text.data() + text.size();
    text = {std::from_chars(text.data() + lead.size(), end, count).ptr, end};
  }
  return std::max<int64_t>(count, -1);
}

}  // namespace

Part whole_object(std::string_view content_length) {
  const int64_t length = take_count(content_length, "");
  return {0, length, length};
}

Part part_in_range(std::string_view content_range, int64_t wanted_offset) {
  std::string_view rest = content_range;
  const int64_t first = take_count(rest, "bytes ");
  const int64_t last = take_count(rest, "-");
  const int64_t total = take_count(rest, "/");
  if (first != wanted_offset || last < first || total <= last) {
    fail_data("expected the server to send a range from byte {} of a known size, got \"{}\"",
              wanted_offset, content_range);
  }
  return {first, last - first + 1, total};
}

}  // namespace feedline::remote
