#include "io/containers/index_text.h"

#include <algorithm>
#include <charconv>

#include "core/fail.h"
#include "io/text.h"

namespace feedline {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

std::optional<int64_t> parse_count(std::string_view digits) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || number > uint64_t{1} << 60) {
    return std::nullopt;
  }
  return static_cast<int64_t>(number);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text = stripped(text.substr(word.size()));
  return word;
}

IndexText::IndexText(const std::string& path, std::string bytes)
    : path_(without_secrets(path)), text_(to_utf8(std::move(bytes))) {
  std::string_view rest = text_;
  for (int64_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = stripped(take_line(rest));
    if (!line.empty()) lines_.push_back({line, number});
  }
}

std::pair<int64_t, int64_t> IndexText::two_numbers(const IndexLine& line,
                                                   std::string_view expected) const {
  std::string_view text = line.text;
  const auto first = parse_count(take_word(text)), second = parse_count(take_word(text));
  if (!first || !second || !text.empty()) fail_line(line, expected);
  return {*first, *second};
}

void IndexText::fail_line(const IndexLine& line, std::string_view expected) const {
  fail_data(R"(expected {} on line {} of "{}", got {})", expected, line.number, path_,
            excerpt(line.text));
}

void IndexText::fail_mismatch(std::string_view how) const {
  fail_data(R"(the index "{}" does not match: {}. Make it anew, or leave it out)", path_, how);
}

void IndexText::check_within(Stretch listed, int64_t file_size) const {
  if (listed.end() <= file_size) return;
  fail_mismatch(fmt::format("it lists {} bytes at offset {}, but the file ends after {}",
                            listed.size, listed.offset, file_size));
}

void IndexText::spot_check(size_t count,
                           const std::function<std::optional<int64_t>(size_t)>& find_fault) const {
  const size_t tries = std::min<size_t>(count, 4);
  for (size_t i = 0, faults = 0; i < tries; ++i) {
    const auto offset = find_fault(tries == 1 ? 0 : i * (count - 1) / (tries - 1));
    if (offset && ++faults == std::min<size_t>(tries, 2)) {
      fail_mismatch(fmt::format("what it lists at offset {} is not there", *offset));
    }
  }
}

}  // namespace feedline
