// Reading bits and Huffman symbols from one scan.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/bit_stream.h"
#include "codecs/jpeg/cpu/huffman.h"
#include "codecs/jpeg/header.h"

namespace feedline::jpeg::progressive {

/// A symbol together with the bits of its value.
struct Step {
  static constexpr int kEndOfBand = 64;  ///< Its value counts the blocks that end, this one too.
  static constexpr int kInvalid = 65;
  static constexpr int kLongCode = 66;

  uint8_t bits;
  uint8_t run;    ///< The zeros before the value, or one of the above.
  uint16_t bias;  ///< How far the value lies from the bits read as a number.
};

class StepTable {
 public:
  /// An index holds a code and the first bit of its value, which is the sign.
  static constexpr int kIndexBits = 11;

  /// `table` is one of the scan's.
  void build(const uint8_t* table, const Scan& scan);

  Step look_up(uint64_t stream) const { return steps_[stream >> (64 - kIndexBits)]; }
  [[gnu::cold]] Step decode_long(uint64_t stream) const;

 private:
  Step describe(int code, const cpu::Symbol& symbol, bool positive) const;

  Step steps_[1 << kIndexBits];
  cpu::HuffmanCode code_;
  int max_value_bits_ = 0;
  bool is_dc_ = false;
};

/// Between calls it holds at least the bits of an index, so a look-up need not wait for a refill.
class BitReader {
 public:
  /// What may be taken after a refill.
  static constexpr int kSpareBits = 56 - StepTable::kIndexBits;

  /// `bytes` come from an `Unstuffer`. Check `is_far_beyond_end` after each block.
  explicit BitReader(std::span<const uint8_t> bytes)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()) {
    refill();
  }

  [[gnu::always_inline]] void refill() {
    bits_ |= cpu::peek_bits(next_, 0) >> count_;
    next_ += (count_ ^ 63) / 8;
    count_ |= 56;
  }

  /// Takes 0 or more bits.
  [[gnu::always_inline]] uint64_t take(size_t count) {
    const uint64_t result = bits_ >> 1 >> (count ^ 63);
    drop(count);
    return result;
  }

  /// Refills, and says what comes next.
  [[gnu::always_inline]] Step peek(const StepTable& table) {
    const Step step = table.look_up(bits_);
    refill();
    if (step.run == Step::kLongCode) [[unlikely]]
      return table.decode_long(bits_);
    return step;
  }

  [[gnu::always_inline]] int16_t take_value(Step step) {
    const uint64_t raw = bits_ >> (-step.bits & 63);
    drop(step.bits);
    return static_cast<int16_t>(raw + step.bias);
  }

  bool is_far_beyond_end() const { return next_ > end_ + sizeof(bits_); }
  bool is_beyond_end() const { return 8 * (next_ - end_) > static_cast<ptrdiff_t>(count_); }

 private:
  [[gnu::always_inline]] void drop(size_t count) {
    bits_ <<= count;
    count_ -= count;
  }

  const uint8_t* next_;
  const uint8_t* end_;
  uint64_t bits_ = 0;
  size_t count_ = 0;
};

}  // namespace feedline::jpeg::progressive
