// A scan's entropy-coded data without its stuffed bytes and markers.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "codecs/jpeg/cpu/scratch.h"

namespace feedline::jpeg::cpu {

/// No block is longer: 64 symbols, each with 17 bits of code and 15 of value.
inline constexpr uint32_t kMaxBlockBits = 2048;

struct BitStream {
  /// Followed by enough zeros to read one block that starts at the very end.
  const uint8_t* bytes = nullptr;
  /// The bit at which each restart interval starts, then the end of the last.
  std::span<const uint32_t> intervals;
};

/// At least 57 bits from `position` on, the first of them highest.
[[gnu::always_inline]] inline uint64_t peek_bits(const uint8_t* bytes, uint32_t position) {
  uint64_t word;
  std::memcpy(&word, bytes + position / 8, sizeof(word));
  return __builtin_bswap64(word) << position % 8;
}

class Unstuffer {
 public:
  /// Gives nothing unless `scan` holds exactly `interval_count` intervals, rightly numbered, and
  /// then the end-of-image marker. The result is valid until the next call.
  std::optional<BitStream> unstuff(std::span<const uint8_t> scan, size_t interval_count);

  /// The data before the first marker, followed by zeros like a `BitStream`'s.
  std::span<const uint8_t> unstuff_until_marker(std::span<const uint8_t> scan);

 private:
  Scratch<uint8_t> bytes_;
  Scratch<uint32_t> intervals_;
};

}  // namespace feedline::jpeg::cpu
