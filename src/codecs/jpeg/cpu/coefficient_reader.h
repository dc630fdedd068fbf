// The machine of the second pass: it reads the coefficients of blocks whose bounds are known.
#pragma once

#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/block_index.h"
#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/lanes.h"

namespace feedline::jpeg::cpu {

struct CoefficientReader {
  static constexpr int kLanes = 4;
  static constexpr int kStepsPerRefill = 4;
  static constexpr int kMaxStepBits = 57 / kStepsPerRefill;
  static constexpr int kDcBits = 8;
  static constexpr int kAcBits = 11;
  static constexpr int kEntryCount = kMaxComponents * (table_room(kDcBits) + table_room(kAcBits));
  /// The most for one call of `read`: few enough to stay in the first-level cache.
  static constexpr int kMaxBlocks = 144;
  /// The blocks that a lane may spoil after its stretch ends.
  static constexpr int kSpareBlocks = kStepsPerRefill / 2;

  void prepare(const ScanCodes& scan_codes);

  /// Points each of `blocks` at the coefficients of one block, from number `first` on, in the order
  /// of `idct_position` and with the DC difference first. The caller must zero them after use.
  void read(const uint8_t* bytes, const BlockIndex& index, uint32_t first,
            std::span<int16_t*> blocks);

  /// Adds the DC differences of `count` MCUs of one interval to a sum for each slot.
  void sum_dc(const uint8_t* bytes, const uint32_t* bounds, uint32_t count,
              std::span<uint32_t> sums) const;

  /// An index holds a code and its value's first bit, which fix how far the value lies from the
  /// symbol's bits read as a number. A stalled step leaves junk in the next coefficient.
  [[gnu::always_inline]] void step(Cursor& cursor, uint64_t& stream) {
    const size_t state = state_of(cursor);
    const size_t entry = entry_index(transitions.tables[state], stream);
    const uint32_t move = moves[entry];
    const int16_t value = (stream >> (-move & 63)) + biases[entry];
    cursor += transitions.fixes[state];
    cursor += move;
    stream <<= move & 63;
    target(cursor) = value;
  }

  [[gnu::always_inline]] void slow_step(Cursor& cursor, uint64_t stream) {
    target(cursor) = 0;
    cursor -= kStalled;
    const Symbol symbol = codes->code(slot_of(cursor), coefficient_of(cursor)).decode(stream);
    cursor += move_of(symbol);
    target(cursor) = symbol.value(stream);
  }

  [[gnu::always_inline]] int16_t& target(Cursor cursor) {
    return coefficients[output_of(cursor) + positions[state_of(cursor)]];
  }

  /// Zero between uses. At worst every block is a stretch of its own.
  alignas(64) int16_t coefficients[kMaxBlocks * (1 + kSpareBlocks) * kBlockSize] = {};
  uint32_t moves[kEntryCount];
  uint16_t biases[kEntryCount];
  uint8_t positions[kStateCount];
  Transitions transitions;
  const ScanCodes* codes;
};

}  // namespace feedline::jpeg::cpu
