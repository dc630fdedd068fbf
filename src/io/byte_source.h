#pragma once

#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/file.h"

namespace feedline {

/// Bytes in a file, in memory or in an archive. What they are in must outlive this.
struct ByteSource {
  static ByteSource of(const File& file) {
    return {file.size(), file.is_remote() ? 1 << 20 : 4 << 10,
            [&file](int64_t offset, std::span<std::byte> to) { file.read(offset, to); }};
  }

  static ByteSource of(std::span<const std::byte> bytes) {
    return {std::ssize(bytes), 0, [bytes](int64_t offset, std::span<std::byte> to) {
              if (!to.empty()) std::memcpy(to.data(), bytes.data() + offset, to.size());
            }};
  }

  std::string text(int64_t offset, int64_t count) const {
    std::string bytes(count, '\0');
    read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
  }

  int64_t size = 0;
  /// Reading this many bytes that are not needed costs no more than another read.
  int64_t cheap_gap = 0;
  /// The range must lie inside.
  std::function<void(int64_t offset, std::span<std::byte> to)> read;
};

/// The number in `size` bytes at `offset`. Bytes past the end count as zeros.
inline int64_t little_endian(std::string_view bytes, size_t offset, size_t size) {
  uint64_t number = 0;
  for (size_t i = 0; i < size && offset + i < bytes.size(); ++i) {
    number |= uint64_t{static_cast<uint8_t>(bytes[offset + i])} << (8 * i);
  }
  return static_cast<int64_t>(number);
}

}  // namespace feedline
