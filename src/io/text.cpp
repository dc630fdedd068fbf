#include "io/text.h"

#include <iconv.h>

#include <algorithm>
#include <memory>

#include "core/fail.h"
#include "io/file.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

struct Encoding {
  std::string_view mark;
  const char* name;
};

// UTF-32's mark begins with UTF-16's.
constexpr Encoding kWideEncodings[] = {{"\xff\xfe\0\0"sv, "UTF-32LE"},
                                       {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                       {"\xff\xfe", "UTF-16LE"},
                                       {"\xfe\xff", "UTF-16BE"}};

std::string transcoded(std::string& bytes, const Encoding& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<intptr_t>(opened) == -1) {
    fail_data("cannot convert {} text on this system; save it as UTF-8", encoding.name);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data() + encoding.mark.size();
  char* to = text.data();
  size_t unread = bytes.size() - encoding.mark.size(), room = text.size();
  iconv(opened, &from, &unread, &to, &room);
  text.resize(text.size() - room);
  if (unread > 0) {
    fail_data("expected {} text, got a broken character on line {}", encoding.name,
              line_at(text, text.size()));
  }
  return text;
}

// The length of the character that `text` starts with, or 0 if it is malformed.
size_t character_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < length) return 0;
  uint32_t code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr uint32_t kLeast[] = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code < kLeast[length - 2] || code > 0x10ffff || is_surrogate ? 0 : length;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  for (const Encoding& encoding : kWideEncodings) {
    if (bytes.starts_with(encoding.mark)) return transcoded(bytes, encoding);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return bytes;
}

std::string read_text(const std::string& path, const StorageOptions& storage) {
  std::string text = read_whole(path, storage);
  try {
    text = to_utf8(std::move(text));
    if (const size_t zero = text.find('\0'); zero != std::string::npos) {
      fail_data("expected text, got a zero byte on line {}; save it as UTF-8", line_at(text, zero));
    }
  } catch (const Error& error) {
    fail(error.kind(), "in \"{}\": {}", without_secrets(path), error.what());
  }
  return text;
}

void check_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t length = character_length(text.substr(at));
    if (length == 0) {
      fail_data("expected UTF-8 text, got the byte 0x{:02x} on line {}; save it as UTF-8",
                static_cast<uint8_t>(text[at]), line_at(text, at));
    }
    at += length;
  }
}

int64_t line_at(std::string_view text, size_t offset) {
  int64_t line = 1;
  for (size_t at = 0; at < std::min(offset, text.size()); ++at) {
    line += text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
  }
  return line;
}

std::string_view take_line(std::string_view& text) {
  // Searching piece by piece keeps a text with only one kind of line end linear.
  constexpr size_t kPiece = 256;
  size_t length = 0;
  for (std::string_view piece; !(piece = text.substr(length, kPiece)).empty();) {
    piece = piece.substr(0, piece.find('\n'));
    piece = piece.substr(0, piece.find('\r'));
    length += piece.size();
    if (piece.size() < kPiece) break;
  }
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr size_t kMostShown = 160;
  return fmt::format("\"{}{}\"", text.substr(0, kMostShown), text.size() > kMostShown ? "..." : "");
}

}  // namespace feedline
