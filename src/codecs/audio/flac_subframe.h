#pragma once

#include <bit>
#include <cstring>

#include "codecs/bytes.h"

namespace feedline::audio {

/// Reads bits, the highest first. It gives zeros just past the end, and throws further on.
class FlacBits {
 public:
  static constexpr int kPeekedBits = 57;

  FlacBits(Bytes file, size_t byte) : file_(file), position_(8 * byte) {}

  size_t byte() const { return position_ / 8; }
  void skip(uint64_t bits) { position_ += bits; }
  void align() { position_ = (position_ + 7) / 8 * 8; }

  /// The next bits, at the top.
  uint64_t peek() const {
    static_assert(std::endian::native == std::endian::little);
    uint64_t word = 0;
    if (byte() + sizeof(word) > file_.size()) [[unlikely]] {
      word = last_word(file_, byte());
    } else {
      std::memcpy(&word, file_.data() + byte(), sizeof(word));
    }
    return __builtin_bswap64(word) << position_ % 8;
  }

  uint64_t take(int bits) { return bits == 0 ? 0 : top(bits) >> (64 - bits); }
  int64_t take_signed(int bits) {
    return bits == 0 ? 0 : static_cast<int64_t>(top(bits)) >> (64 - bits);
  }

  /// The number of zeros before a one.
  uint64_t take_unary() {
    for (uint64_t zeros = 0;; zeros += kPeekedBits, skip(kPeekedBits)) {
      if (const int more = std::countl_zero(peek()); more < kPeekedBits) {
        skip(more + 1);
        return zeros + more;
      }
    }
  }

  [[noreturn]] void fail_damaged() const {
    if (byte() >= file_.size()) fail_truncated("FLAC", file_);
    fail_data("expected an intact FLAC frame, got one that is damaged before byte {}", byte());
  }

 private:
  [[gnu::noinline]] static uint64_t last_word(Bytes file, size_t byte) {
    if (byte > file.size()) fail_truncated("FLAC", file);
    uint64_t word = 0;
    std::memcpy(&word, file.data() + byte, file.size() - byte);
    return word;
  }

  uint64_t top(int bits) {
    const uint64_t word = peek();
    skip(bits);
    return word;
  }

  Bytes file_;
  uint64_t position_;
};

/// One channel of one frame. Damaged data gives any values, which the frame's checksum then
/// catches.
void decode_subframe(FlacBits& bits, int depth, std::span<int64_t> samples);

}  // namespace feedline::audio
