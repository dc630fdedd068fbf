// Huffman codes as the file states them. The look-up tables are made from these, and come back here
// for the rare symbols that they do not hold.
#pragma once

#include <cstdint>
#include <span>

#include "codecs/jpeg/header.h"

namespace feedline::jpeg::cpu {

inline constexpr int kMaxComponents = 3;
inline constexpr int kMaxSlots = 6;  ///< Blocks in an MCU.
inline constexpr int kEndOfBlock = 128;

struct Symbol {
  int code_bits = 0;
  int value_bits = 0;
  int advance = 0;  ///< Coefficients covered, or `kEndOfBlock`.

  constexpr int bits() const { return code_bits + value_bits; }

  /// The coefficient, given the stream from the start of the code.
  int value(uint64_t stream) const {
    const int raw = (stream >> (64 - bits())) & ((1 << value_bits) - 1);
    return 2 * raw >= 1 << value_bits ? raw : raw - (1 << value_bits) + 1;
  }
};

class HuffmanCode {
 public:
  static constexpr int kMaxCodeBits = 16;

  HuffmanCode() = default;
  /// `table` is one that a plain `Header` points at.
  HuffmanCode(const uint8_t* table, bool is_dc);

  /// Like libjpeg, takes a code that is not in the table for symbol 0 in 17 bits.
  Symbol decode(uint64_t stream) const {
    const uint16_t start = stream >> (64 - kMaxCodeBits);
    int length = 1;
    for (int half = kMaxCodeBits / 2; half > 0; half /= 2) {
      length += start >= limits_[length + half - 2] ? half : 0;
    }
    length += start >= limits_[kMaxCodeBits - 1];
    if (length > kMaxCodeBits) return describe(length, 0);
    return describe(length, symbols_[(start >> (kMaxCodeBits - length)) + offsets_[length - 1]]);
  }

  /// Calls `visit(code, symbol)` for the codes of at most `max_bits`, in rising order.
  template <class Visit>
  [[gnu::always_inline]] void for_each_code(int max_bits, Visit visit) const {
    const uint8_t* symbol = symbols_;
    for (int length = 1, code = 0; length <= max_bits; ++length, code *= 2) {
      for (int i = 0; i < counts_[length - 1]; ++i) visit(code++, describe(length, *symbol++));
    }
  }

 private:
  Symbol describe(int code_bits, int byte) const {
    const int run = byte >> 4;
    const int value_bits = byte & 15;
    const bool ends = !is_dc_ && value_bits == 0 && run != 15;
    return {code_bits, value_bits, ends ? kEndOfBlock : run + 1};
  }

  uint16_t limits_[kMaxCodeBits] = {};  // The first code beyond each length, padded to 16 bits.
  int offsets_[kMaxCodeBits] = {};      // From a code of each length to its symbol's index.
  const uint8_t* counts_ = nullptr;
  const uint8_t* symbols_ = nullptr;
  bool is_dc_ = false;
};

struct CodePair {
  HuffmanCode dc;
  HuffmanCode ac;
};

/// The distinct pairs of codes in a scan, and which of them each block of an MCU uses.
struct ScanCodes {
  ScanCodes(std::span<const uint8_t> file, const Header& header);

  const HuffmanCode& code(int slot, int coefficient) const {
    const CodePair& pair = pairs[pair_of_slot[slot]];
    return coefficient == 0 ? pair.dc : pair.ac;
  }

  CodePair pairs[kMaxComponents];
  int pair_count = 0;
  int pair_of_slot[kMaxSlots] = {};
  /// The blocks after which the choice of codes repeats. It is 1 if all components share their
  /// codes, since nothing would then correct a wrong guess of the slot.
  int period = 0;
};

}  // namespace feedline::jpeg::cpu
