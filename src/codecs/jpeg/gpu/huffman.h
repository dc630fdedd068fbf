// Look-up tables for Huffman decoding, and how to build them.
#pragma once

#include <cstdint>

#include "codecs/jpeg/gpu/primitives.h"

namespace feedline::jpeg::gpu {

/// Components use at most this many different pairs of a DC and an AC table.
inline constexpr int kTableSets = 2;
inline constexpr int kAcBits = 10;
inline constexpr int kDcBits = 8;
inline constexpr int kAcEntries = 1 << kAcBits;
inline constexpr int kSetEntries = kAcEntries + (1 << kDcBits);
inline constexpr uint32_t kBlockSize = 64;

/// What one code and the value after it do to a decoder.
struct Symbol {
  uint32_t bits;        ///< Of both: at most 31.
  uint32_t value_bits;  ///< At most 15.
  uint32_t advance;     ///< Through the block's coefficients; `kBlockSize` for its end.

  FEEDLINE_HD uint32_t code_bits() const { return bits - value_bits; }

  /// `window` starts with the code.
  FEEDLINE_HD int value(uint32_t window) const {
    const uint32_t raw = window << code_bits();
    const int negative = static_cast<int>(~raw) >> 31;
    const int magnitude = static_cast<int>(bits_at(0, raw ^ negative, value_bits));
    return (magnitude ^ negative) - negative;
  }
};

/// A canonical Huffman code, searched by length.
struct alignas(16) Code {
  uint32_t limits[16];  ///< The first 16-bit window whose code is longer than index + 1.
  int32_t offsets[16];  ///< From a code of index + 1 bits to its place in `symbols`.
  uint8_t symbols[256];

  /// The code at the top of `window`, which is known to be longer than `kLongerThan` bits.
  template <int kLongerThan>
  FEEDLINE_HD Symbol find(uint32_t window, bool is_dc) const {
    uint32_t length = kLongerThan + 1;
    FEEDLINE_UNROLL
    for (int i = kLongerThan; i < 16; ++i) length += (window >> 16) >= limits[i];
    // As in libjpeg, 17 bits that match no code stand for symbol 0.
    const uint32_t symbol =
        length > 16 ? 0 : symbols[offsets[length - 1] + static_cast<int>(window >> (32 - length))];
    const uint32_t value_bits = symbol & 15;
    const bool ends_block = !is_dc && value_bits == 0 && symbol != 0xF0;
    return {length + value_bits, value_bits, ends_block ? kBlockSize : (symbol >> 4) + 1};
  }

  /// Fills in the codes of one length from a table as the file stores it.
  FEEDLINE_HD void define_length(int length, const uint8_t* counts) {
    int first_code = 0;
    int first_symbol = 0;
    for (int i = 0; i + 1 < length; ++i) {
      first_code = 2 * (first_code + counts[i]);
      first_symbol += counts[i];
    }
    limits[length - 1] = (first_code + counts[length - 1]) << (16 - length);
    offsets[length - 1] = first_symbol - first_code;
  }

  FEEDLINE_HD int symbol_count() const { return offsets[15] + static_cast<int>(limits[15]); }
};

/// A cursor is a bit position times 256 plus a coefficient index, so one addition moves both.
inline constexpr int kCursorShift = 8;
/// Set in a cursor that a step of several symbols would carry over a block's boundary.
inline constexpr uint32_t kOverrun = kBlockSize;
/// An end of block within a step of several symbols; distinct from `kOverrun`.
inline constexpr uint32_t kLateEnd = 2 * kBlockSize;

FEEDLINE_HD uint32_t step_of(Symbol symbol) { return symbol.bits << kCursorShift | symbol.advance; }

/// For finding where blocks start, without computing their coefficients.
struct alignas(16) SkipTables {
  /// For each set, AC entries and then DC entries. The low half is the cursor's step over one
  /// symbol. The high half is its step over all whose codes the index shows, or for a DC entry
  /// `kOverrun` and the value's size. 0 stands for a code longer than the index.
  uint32_t entries[kTableSets * kSetEntries];
  Code codes[kTableSets][2];  ///< AC, then DC.
};

FEEDLINE_HD uint32_t single_skip_entry(Symbol symbol) {
  return (symbol.value_bits << kCursorShift | kOverrun) << 16 | step_of(symbol);
}

FEEDLINE_HD Symbol symbol_of_single_skip_entry(uint32_t entry) {
  return {entry >> kCursorShift & 0xFF, entry >> (16 + kCursorShift), entry & 0xFF};
}

/// For computing a block's AC coefficients.
struct alignas(16) ValueTable {
  uint16_t entries[kAcEntries];  ///< Packed symbols; 0 for a code longer than the index.
  Code code;

  static FEEDLINE_HD uint16_t pack(Symbol symbol) {
    return symbol.advance << 9 | symbol.value_bits << 5 | symbol.bits;
  }
  static FEEDLINE_HD Symbol unpack(uint32_t entry) {
    return {entry & 31, entry >> 5 & 15, entry >> 9};
  }
};

/// `singles` are the entries of a `ValueTable`.
FEEDLINE_HD uint32_t ac_skip_entry(const uint16_t* singles, uint32_t index) {
  if (singles[index] == 0) return 0;
  uint32_t bits = 0;
  uint32_t advance = 0;
  while (bits < kAcBits) {
    const Symbol next = ValueTable::unpack(singles[(index << bits) % kAcEntries]);
    if (next.bits == 0 || bits + next.code_bits() > kAcBits) break;
    const bool ends_block = next.advance == kBlockSize;
    if (!ends_block && advance + next.advance >= kBlockSize) break;
    bits += next.bits;
    advance += ends_block ? kLateEnd : next.advance;
    if (ends_block) break;
  }
  return (bits << kCursorShift | advance) << 16 | step_of(ValueTable::unpack(singles[index]));
}

/// Reads a stream of big-endian words, one word ahead of need so that loads never delay it.
class BitReader {
 public:
  FEEDLINE_HD BitReader(const uint32_t* words, uint32_t position)
      : ahead_(words + position / 32 + 2), high_(ahead_[-2]), low_(ahead_[-1]), next_(*ahead_) {}

  FEEDLINE_HD uint32_t window(uint32_t position) const { return bits_at(high_, low_, position); }

  FEEDLINE_HD void enter_next_word() {
    high_ = low_;
    low_ = next_;
    next_ = *++ahead_;
  }

 private:
  const uint32_t* ahead_;
  uint32_t high_, low_, next_;
};

/// How many words a reader may touch after the last one in which a symbol starts.
inline constexpr uint32_t kLookaheadWords = 3;

}  // namespace feedline::jpeg::gpu
