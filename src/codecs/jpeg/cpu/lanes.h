// Runs several Huffman decoders at once in one thread, with no branch that depends on a symbol.
//
// A look-up waits about a dozen cycles for the one before it, so one decoder leaves the core mostly
// idle. Each lane's whole state is one word, which changes only by adding table entries to it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/bit_stream.h"
#include "codecs/jpeg/cpu/huffman.h"

namespace feedline::jpeg::cpu {

/// From the lowest bit: the position in the stream (21 bits), the index of the next coefficient
/// (7 bits; 64 or more when a block has just ended), a flag for a symbol that the tables lack, the
/// block's slot in the MCU (3 bits), and where the block's output goes (32 bits).
using Cursor = uint64_t;

inline constexpr int kStateShift = 21;
inline constexpr int kSlotShift = 29;
inline constexpr int kOutputShift = 32;
inline constexpr uint32_t kPositionMask = (1 << kStateShift) - 1;
inline constexpr int kStalledState = 128;
inline constexpr uint32_t kStalled = kStalledState << kStateShift;
inline constexpr int kStatesInSlot = 256;
inline constexpr int kStateCount = kMaxSlots * kStatesInSlot;

constexpr Cursor make_cursor(uint32_t position, int slot, uint32_t output) {
  return position | Cursor(slot) << kSlotShift | Cursor{output} << kOutputShift;
}
constexpr uint32_t position_of(Cursor cursor) { return cursor & kPositionMask; }
constexpr uint32_t state_of(Cursor cursor) { return static_cast<uint32_t>(cursor) >> kStateShift; }
constexpr int coefficient_of(Cursor cursor) { return state_of(cursor) % kStalledState; }
constexpr int slot_of(Cursor cursor) { return state_of(cursor) / kStatesInSlot; }
constexpr size_t output_of(Cursor cursor) { return cursor >> kOutputShift; }

/// What a symbol adds to a cursor. Shifts use only the low 6 bits, so it is also a shift count.
constexpr uint32_t move_of(const Symbol& symbol) {
  return symbol.code_bits + symbol.value_bits + (symbol.advance << kStateShift);
}

/// Names a look-up table by where it starts in an array of them. That start is chosen so that its
/// low 6 bits are the shift that turns the stream into an index.
using TableId = uint32_t;

constexpr size_t table_room(int index_bits) { return (size_t{1} << index_bits) + 64; }
constexpr TableId table_at(size_t room_start, int index_bits) {
  return room_start + 64 - index_bits;
}
[[gnu::always_inline]] inline size_t entry_index(TableId table, uint64_t stream) {
  return table + (stream >> (table & 63));
}

/// For each state: the table for the next symbol, and what to add first so as to start the next
/// block or clear the flag.
struct Transitions {
  /// `table_for(slot, coefficient)` chooses tables. Each block adds `block_step` to the output.
  template <class TableFor>
  [[gnu::always_inline]] void build(int period, uint32_t block_step, TableFor table_for) {
    for (int slot = 0; slot < period; ++slot) {
      const int next_slot = (slot + 1) % period;
      const Cursor to_next = make_cursor(0, next_slot, block_step) - make_cursor(0, slot, 0);
      const int first = slot * kStatesInSlot;
      for (int k = 0; k < kEndOfBlock; ++k) {
        tables[first + k] = tables[first + kStalledState + k] = table_for(slot, k);
      }
      std::fill_n(tables + first + kEndOfBlock, kEndOfBlock, table_for(next_slot, 0));
      for (int k = 0; k < kEndOfBlock; ++k) {
        fixes[first + k] = 0;
        fixes[first + kEndOfBlock + k] = to_next - (Cursor(kEndOfBlock + k) << kStateShift);
        fixes[first + kStalledState + k] = -Cursor{kStalled};
      }
    }
  }

  Cursor fixed(Cursor cursor) const { return cursor + fixes[state_of(cursor)]; }

  TableId tables[kStateCount];
  Cursor fixes[kStateCount];
};

/// A stretch of the stream for one lane. The lane stops a few steps after passing `end`.
struct Stretch {
  Cursor cursor = 0;
  uint32_t end = 0;
};

// Runs until a lane stalls or passes its end.
template <class Machine, int kLanes>
[[gnu::always_inline]] inline void run_until_event(Machine& machine, const uint8_t* bytes,
                                                   Cursor (&saved)[kLanes],
                                                   const uint32_t (&ends)[kLanes]) {
  Cursor cursors[kLanes];
  uint64_t streams[kLanes];
#pragma GCC unroll 8
  for (int i = 0; i < kLanes; ++i) cursors[i] = saved[i];
  for (;;) {
#pragma GCC unroll 8
    for (int i = 0; i < kLanes; ++i) {
      const uint32_t position = cursors[i] & (kPositionMask | kStalled);
      if (position >= ends[i]) goto event;
      streams[i] = peek_bits(bytes, position);
    }
#pragma GCC unroll 8
    for (int step = 0; step < Machine::kStepsPerRefill; ++step) {
#pragma GCC unroll 8
      for (int i = 0; i < kLanes; ++i) machine.step(cursors[i], streams[i]);
    }
  }
event:
#pragma GCC unroll 8
  for (int i = 0; i < kLanes; ++i) saved[i] = cursors[i];
}

/// Takes each of `stretches`, which are not empty, to its end, and leaves its last cursor there.
/// A lane with no work left shadows a busy one, which writes the same values to the same places.
template <class Machine>
[[gnu::always_inline]] inline void run_lanes(Machine& machine, const uint8_t* bytes,
                                             std::span<Stretch> stretches) {
  constexpr int kLanes = Machine::kLanes;
  Cursor cursors[kLanes];
  uint32_t ends[kLanes];
  size_t owners[kLanes];
  const auto assign = [&](int lane, size_t owner, Cursor cursor) {
    owners[lane] = owner;
    cursors[lane] = cursor;
    ends[lane] = stretches[owner].end;
  };
  const auto is_busy = [&](int lane) { return position_of(cursors[lane]) < ends[lane]; };
  size_t started = std::min<size_t>(kLanes, stretches.size());
  for (int i = 0; i < kLanes; ++i) assign(i, i % started, stretches[i % started].cursor);
  for (;;) {
    run_until_event(machine, bytes, cursors, ends);
    for (int i = 0; i < kLanes; ++i) {
      if ((cursors[i] & kStalled) != 0 && is_busy(i)) {
        machine.slow_step(cursors[i], peek_bits(bytes, position_of(cursors[i])));
      }
    }
    for (int i = 0; i < kLanes; ++i) {
      if (is_busy(i)) continue;
      stretches[owners[i]].cursor = cursors[i];
      if (started < stretches.size()) {
        assign(i, started, stretches[started].cursor);
        ++started;
        continue;
      }
      int busy = 0;
      while (busy < kLanes && !is_busy(busy)) ++busy;
      if (busy < kLanes) {
        assign(i, owners[busy], cursors[busy]);
      } else if (i == kLanes - 1) {
        return;
      }
    }
  }
}

}  // namespace feedline::jpeg::cpu
