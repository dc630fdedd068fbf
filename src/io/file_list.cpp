#include <charconv>

#include "core/fail.h"
#include "io/file.h"
#include "io/file_index.h"

namespace feedline {
namespace {

constexpr std::string_view kBlanks = " \t";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// Takes one line off `text`, however the line ends.
std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

// The label is the last word, so a path may hold spaces.
bool add_line(std::string_view line, FileIndex& index) {
  const size_t gap = line.find_last_of(kBlanks);
  if (gap == std::string_view::npos) return false;
  int32_t label = 0;
  const auto [end, error] =
      std::from_chars(line.data() + gap + 1, line.data() + line.size(), label);
  if (error != std::errc{} || end != line.data() + line.size()) return false;
  index.add(trimmed(line.substr(0, gap)), label);
  return true;
}

}  // namespace

FileIndex index_file_list(const std::string& list_path, std::string root) {
  const std::string contents = read_whole(list_path);
  std::string_view text = contents;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.find('\0') != std::string_view::npos) {
    fail_data("expected \"{}\" to be UTF-8 text, got zero bytes; save it as UTF-8", list_path);
  }
  FileIndex index(std::move(root));
  for (int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_line(text));
    if (!line.empty() && !add_line(line, index)) {
      fail_data(R"(expected a path and a whole-number label on line {} of "{}", got "{}")", number,
                list_path, line.substr(0, 200));
    }
  }
  if (index.size() == 0) fail_data("expected \"{}\" to list files, got no entries", list_path);
  return index;
}

}  // namespace feedline
