// The machine of the first pass: it steps over several symbols a look-up, knowing only their
// lengths, and logs where each block ends.
#pragma once

#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/lanes.h"

namespace feedline::jpeg::cpu {

struct Skipper {
  static constexpr int kLanes = 4;
  static constexpr int kStepsPerRefill = 4;
  static constexpr int kWideBits = 11;   ///< The index of tables of several symbols,
  static constexpr int kNarrowBits = 9;  ///< and of those of one.
  /// A refill gives 57 bits, and the last step needs only its index from them.
  static constexpr int kMaxStepBits = (57 - kWideBits) / (kStepsPerRefill - 1);
  /// The coefficients that several symbols may cover together. Nearer than this to the end of a
  /// block, which needs no symbol to mark it, they are taken one at a time.
  static constexpr int kMaxJointAdvance = 12;

  /// Limits on one call of `run`.
  static constexpr uint32_t kMaxBits = 1 << 19;
  static constexpr int kMaxStretches = 64;

  /// The log entries that a stretch may write: a block takes at least two bits and two steps.
  static constexpr uint32_t log_room(uint32_t bits) { return bits / 2 + kStepsPerRefill + 1; }

  void prepare(const ScanCodes& scan_codes);

  /// A cursor's output is its index in `log`, which gets the low half of the cursor at the end of
  /// each block.
  void run(const uint8_t* bytes, std::span<Stretch> stretches);

  /// The length in bits of the block at `position`.
  uint32_t measure_block(const uint8_t* bytes, uint32_t position, int slot) const;

  [[gnu::always_inline]] void step(Cursor& cursor, uint64_t& stream) {
    const size_t state = state_of(cursor);
    const uint32_t move = moves[entry_index(transitions.tables[state], stream)];
    cursor += transitions.fixes[state];
    cursor += move;
    stream <<= move & 63;
    log[output_of(cursor)] = cursor;
  }

  [[gnu::always_inline]] void slow_step(Cursor& cursor, uint64_t stream) {
    cursor -= kStalled;
    cursor += move_of(codes->code(slot_of(cursor), coefficient_of(cursor)).decode(stream));
    log[output_of(cursor)] = cursor;
  }

  uint32_t moves[kMaxComponents * (table_room(kWideBits) + 2 * table_room(kNarrowBits))];
  Transitions transitions;
  const ScanCodes* codes;
  uint32_t log[kMaxBits / 2 + kMaxStretches * (kStepsPerRefill + 1)];
};

}  // namespace feedline::jpeg::cpu
