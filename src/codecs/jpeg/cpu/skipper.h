// The engine of the first pass. It steps over several symbols a look-up, knowing only their
// lengths, and logs where each block ends.
//
// A look-up waits about a dozen cycles for the one before it, so several lanes take turns, each in
// its own stretch of the stream. A lane's whole state is one word, which changes only by adding
// table entries to it: no branch depends on an ordinary symbol or on the end of a block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/block.h"
#include "codecs/jpeg/cpu/huffman.h"

namespace feedline::jpeg::cpu {

/// From the lowest bit: the position in the stream (20 bits), the index of the next coefficient
/// (8 bits; 64 or more when a block has just ended), a flag for a symbol that the tables lack, the
/// block's slot in the MCU (3 bits), and its index in the log (32 bits).
using Cursor = uint64_t;

inline constexpr int kStateShift = 20;
inline constexpr int kSlotShift = 29;
inline constexpr int kLogShift = 32;
inline constexpr uint32_t kPositionMask = (1 << kStateShift) - 1;
inline constexpr int kStalledState = 256;
inline constexpr uint32_t kStalled = kStalledState << kStateShift;
inline constexpr int kStatesInSlot = 2 * kStalledState;

constexpr Cursor make_cursor(uint32_t position, int slot, uint32_t log_index) {
  return position | Cursor(slot) << kSlotShift | Cursor{log_index} << kLogShift;
}
constexpr uint32_t position_of(Cursor cursor) { return cursor & kPositionMask; }
constexpr uint32_t state_of(Cursor cursor) { return static_cast<uint32_t>(cursor) >> kStateShift; }
constexpr uint32_t coefficient_of(Cursor cursor) { return state_of(cursor) % kStalledState; }
constexpr int slot_of(Cursor cursor) { return state_of(cursor) / kStatesInSlot; }
constexpr size_t log_index_of(Cursor cursor) { return cursor >> kLogShift; }

/// Whether a block ended with a run that goes beyond its last coefficient.
constexpr bool overran(Cursor block_end) {
  return coefficient_of(block_end) - (kBlockSize + 1) < kEndOfBlock - (kBlockSize + 1);
}

/// Work for one lane, which stops a few steps after passing `end`.
struct Stretch {
  Cursor cursor = 0;
  uint32_t end = 0;
};

struct Skipper {
  static constexpr int kLanes = 4;
  static constexpr int kStepsPerRefill = 4;
  static constexpr int kWideBits = 11;   ///< The index of AC tables of several symbols,
  static constexpr int kNarrowBits = 9;  ///< of those of one,
  static constexpr int kDcBits = 9;      ///< and of tables that start with a DC symbol.
  /// A refill gives 57 bits, and the last step needs only its index from them.
  static constexpr int kMaxStepBits = (57 - kWideBits) / (kStepsPerRefill - 1);
  /// The coefficients that several symbols may cover together. Nearer than this to the end of a
  /// block, which needs no symbol to mark it, they are taken one at a time.
  static constexpr int kMaxJointAdvance = 12;

  /// Limits on one call of `run`.
  static constexpr uint32_t kMaxBits = 1 << 19;
  static constexpr int kMaxStretches = 64;

  /// The log entries that a stretch may write: a block takes at least two bits and one step.
  static constexpr uint32_t log_room(uint32_t bits) { return bits / 2 + kStepsPerRefill + 2; }

  /// Each table is placed so that the low 6 bits of its start are the shift that makes its index.
  static constexpr size_t kPlacementRoom = 64;

  void prepare(const ScanCodes& scan_codes);

  /// Takes each stretch, none of them empty, to its end, and leaves there a cursor whose log index
  /// follows its last entry. An entry is the low half of the cursor at the end of a block.
  void run(const uint8_t* bytes, std::span<Stretch> stretches);

  /// The cursor at the end of the block at `position`, counted from there.
  Cursor skip_block(const uint8_t* bytes, uint32_t position, int slot) const;

  /// What the next symbols add to a cursor. Shifts use only the low 6 bits of their count, so it
  /// also serves to shift the stream.
  [[gnu::always_inline]] Cursor next_move(size_t state, uint64_t stream) const {
    const size_t table = tables[state];
    return moves[table + (stream >> (table & 63))];
  }

  uint32_t moves[kMaxComponents *
                 ((1 << kWideBits) + (1 << kNarrowBits) + (1 << kDcBits) + 3 * kPlacementRoom)];
  /// For each state: where its table starts in `moves`, and what to add first so as to start the
  /// next block or clear the flag.
  uint32_t tables[kMaxSlots * kStatesInSlot];
  Cursor fixes[kMaxSlots * kStatesInSlot];
  const ScanCodes* codes;
  uint32_t log[kMaxBits / 2 + kMaxStretches * (kStepsPerRefill + 2)];
};

}  // namespace feedline::jpeg::cpu
