// Reading the fields of a file in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/fail.h"

namespace feedline {

using Bytes = std::span<const uint8_t>;

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// These two take up to four bytes.
inline uint32_t big_endian(Bytes bytes) {
  uint32_t value = 0;
  for (const uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

inline uint32_t little_endian(Bytes bytes) {
  uint32_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) value |= uint32_t{bytes[i]} << (8 * i);
  return value;
}

[[noreturn]] inline void fail_truncated(std::string_view format, Bytes file) {
  fail_data("expected a whole {} file, got one that is truncated at {} bytes", format, file.size());
}

/// Reads a file from its start, and throws if it ends too soon.
class ByteReader {
 public:
  ByteReader(std::string_view format, Bytes file) : format_(format), file_(file) {}

  size_t position() const { return position_; }
  Bytes rest() const { return file_.subspan(position_); }

  Bytes take(size_t count) {
    if (count > file_.size() - position_) fail_truncated(format_, file_);
    position_ += count;
    return file_.subspan(position_ - count, count);
  }
  uint8_t byte() { return take(1)[0]; }
  uint32_t big(size_t count) { return big_endian(take(count)); }
  uint32_t little(size_t count) { return little_endian(take(count)); }

 private:
  std::string_view format_;
  Bytes file_;
  size_t position_ = 0;
};

}  // namespace feedline
