// Text as editors and spreadsheets save it. Faults are `ErrorKind::bad_data`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/storage.h"

namespace feedline {

/// UTF-8 without a byte order mark. A mark selects UTF-16 or UTF-32; other bytes stay as they are,
/// since file names need not be valid text.
std::string to_utf8(std::string bytes);

/// `to_utf8` of a file or pipe, which must hold no zero bytes. Errors name the path.
std::string read_text(const std::string& path, const StorageOptions& storage = {});

/// Throws, naming the line, unless `text` is valid UTF-8.
void check_utf8(std::string_view text);

/// The line that `offset` lies on, from 1. Lines end with LF, CRLF or CR.
int64_t line_at(std::string_view text, size_t offset);

/// Takes one line off `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

/// Without ASCII white space at either end.
inline std::string_view stripped(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// With ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// The start of `text` in quotes, for an error.
std::string excerpt(std::string_view text);

}  // namespace feedline
