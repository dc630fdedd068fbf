// What the text indexes of all containers share.
#pragma once

#include <functional>
#include <optional>

#include "io/containers/record_table.h"

namespace feedline {

/// A whole number from 0 to 2^60, so that two can be added.
std::optional<int64_t> parse_count(std::string_view digits);
/// Takes a word, and the blanks after it, off `text`.
std::string_view take_word(std::string_view& text);

struct IndexLine {
  std::string_view text;
  int64_t number = 0;
};

class IndexText {
 public:
  IndexText(const std::string& path, std::string bytes);
  IndexText(const IndexText&) = delete;
  IndexText& operator=(const IndexText&) = delete;

  /// Those that are not blank, trimmed.
  std::span<const IndexLine> lines() const { return lines_; }
  /// A line's two whole numbers. `expected` says what they mean.
  std::pair<int64_t, int64_t> two_numbers(const IndexLine& line, std::string_view expected) const;

  [[noreturn]] void fail_line(const IndexLine& line, std::string_view expected) const;
  [[noreturn]] void fail_mismatch(std::string_view how) const;
  void check_within(Stretch listed, int64_t file_size) const;
  /// Tries a few of `count` entries; `find_fault` gives the offset of one that is not there. A
  /// single fault is taken for a damaged record, which fails when it is read.
  void spot_check(size_t count,
                  const std::function<std::optional<int64_t>(size_t)>& find_fault) const;

 private:
  std::string path_, text_;
  std::vector<IndexLine> lines_;
};

}  // namespace feedline
