// Look-up tables for Huffman decoding, and how to build them.
#pragma once

#include <cstdint>

#include "codecs/jpeg/gpu/primitives.h"

namespace feedline::jpeg::gpu {

/// Components use at most this many different pairs of a DC and an AC table.
inline constexpr int kTableSets = 2;
inline constexpr int kAcBits = 10;
inline constexpr int kDcBits = 8;
inline constexpr int kMaxValueBits = 15;
inline constexpr int kAcEntries = 1 << kAcBits;
inline constexpr int kSetEntries = kAcEntries + (1 << kDcBits);
inline constexpr uint32_t kBlockSize = 64;

/// What one code and the value after it do to a decoder.
struct Symbol {
  uint32_t bits;  ///< Of both: at most 31.
  uint32_t value_bits;
  uint32_t advance;  ///< Through the block's coefficients; `kBlockSize` for its end.

  FEEDLINE_HD uint32_t code_bits() const { return bits - value_bits; }

  /// `window` starts with the code.
  FEEDLINE_HD int value(uint32_t window) const {
    const uint32_t raw = window << code_bits();
    const int negative = static_cast<int>(~raw) >> 31;
    return static_cast<int>(bits_at(negative, raw, value_bits)) - negative;
  }
};

/// A canonical Huffman code, searched by length.
struct alignas(16) Code {
  uint32_t last_windows[16];  ///< The last 16 bits that start with a code of up to index + 1 bits.
  int32_t offsets[16];        ///< From a code of index + 1 bits to its place in `symbols`.
  uint8_t symbols[256];

  /// The code at the top of `window`, which is known to be longer than `kLongerThan` bits.
  template <int kLongerThan>
  FEEDLINE_HD Symbol find(uint32_t window, bool is_dc) const {
    uint32_t length = kLongerThan + 1;
    FEEDLINE_UNROLL
    for (int i = kLongerThan; i < 16; ++i) length += (last_windows[i] - (window >> 16)) >> 31;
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
    last_windows[length - 1] = ((first_code + counts[length - 1]) << (16 - length)) - 1;
    offsets[length - 1] = first_symbol - first_code;
  }

  FEEDLINE_HD int symbol_count() const {
    return offsets[15] + static_cast<int>(last_windows[15] + 1);
  }
};

/// A cursor is a bit position times 256 plus a coefficient index, so one addition moves both.
inline constexpr int kCursorShift = 8;
/// Set in a cursor that a step of several symbols would carry over a block's boundary.
inline constexpr uint32_t kOverrun = kBlockSize;
/// An end of block within a step of several symbols; distinct from `kOverrun`.
inline constexpr uint32_t kLateEnd = 2 * kBlockSize;
inline constexpr uint32_t kBlockEnded = kOverrun | kLateEnd;

/// A table entry's low half is the cursor's step over one symbol. Its high half is a step over
/// several, or as here `kOverrun` and the value's size. Entry 0 stands for a code that is longer
/// than the table's index, and steps nowhere.
FEEDLINE_HD uint32_t entry_of(Symbol symbol) {
  return symbol.value_bits << 24 | kOverrun << 16 | symbol.bits << kCursorShift | symbol.advance;
}

FEEDLINE_HD Symbol symbol_of(uint32_t entry) {
  return {byte_of(entry, 1), entry >> 24, entry & 0xFF};
}

/// For finding where blocks start, without computing their coefficients.
struct alignas(16) SkipTables {
  /// For each set, AC entries that step over all the codes that the index shows, then DC entries.
  uint32_t entries[kTableSets * kSetEntries];
  Code codes[kTableSets][2];  ///< AC, then DC.
};

/// For computing a block's AC coefficients, one symbol at a time.
struct alignas(16) ValueTable {
  uint32_t entries[kAcEntries];
  Code code;
};

/// `singles` are the entries of a `ValueTable`.
FEEDLINE_HD uint32_t ac_skip_entry(const uint32_t* singles, uint32_t index) {
  uint32_t bits = 0;
  uint32_t advance = 0;
  while (bits < kAcBits) {
    const Symbol next = symbol_of(singles[(index << bits) % kAcEntries]);
    if (next.bits == 0 || bits + next.code_bits() > kAcBits) break;
    const bool ends_block = next.advance == kBlockSize;
    if (!ends_block && advance + next.advance >= kBlockSize) break;
    bits += next.bits;
    advance += ends_block ? kLateEnd : next.advance;
    if (ends_block) break;
  }
  return (bits << kCursorShift | advance) << 16 | (singles[index] & 0xFFFF);
}

/// The 64 bits from a position in a stream of big-endian words. A warp pays for a branch that any
/// of its threads takes, so decoding loops go in passes: one load of these bits, one step that may
/// be of a rare kind, and then several plain steps.
FEEDLINE_HD uint64_t peek(const uint32_t* words, uint32_t position) {
  words += position / 32;
  return uint64_t{bits_at(words[0], words[1], position)} << 32 |
         bits_at(words[1], words[2], position);
}

/// How many words `peek` touches after the one that holds its position.
inline constexpr uint32_t kLookaheadWords = 2;

}  // namespace feedline::jpeg::gpu
