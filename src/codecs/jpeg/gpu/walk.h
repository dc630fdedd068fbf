// Walking over a chunk's symbols by their lengths. Any state and any bits give some outcome.
#pragma once

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

/// A visitor for walks that only want the outcome.
struct Unobserved {
  /// Whether the walk must know each block's slot even when all slots have the same tables.
  static constexpr bool kNeedsSlots = false;
  FEEDLINE_HD void start_block(uint32_t /*blocks*/, uint32_t /*slot*/, uint32_t /*position*/,
                               uint32_t /*next_restart*/, Symbol /*dc*/, uint32_t /*window*/) {}
  FEEDLINE_HD void restart(uint32_t /*number*/, uint32_t /*blocks*/, bool /*on_time*/) {}
};

class Walker {
 public:
  FEEDLINE_HD Walker(const ImagePlan& image, const SkipTables& tables)
      : tables_(tables),
        restarts_(image.restarts),
        restart_count_(image.restart_count),
        chunk_bits_(image.chunk_bits()),
        stream_bits_(image.state->stream_bits),
        slot_sets_(image.slot_sets),
        mcu_blocks_(image.mcu_blocks) {}

  /// Covers the steps that start in a chunk. `words` is a copy of it and of the lookahead.
  template <class Visitor = Unobserved>
  FEEDLINE_HD Chunk walk(uint32_t chunk, const uint32_t* words, State entry,
                         Visitor&& visitor = {}) const {
    const uint32_t cursor = entry.offset() << kCursorShift | entry.coefficient();
    Chunk outcome = walk_from(chunk, words, {cursor, entry.slot(), 0}, visitor);
    outcome.entry = entry;
    return outcome;
  }

  /// The likely exit of a whole chunk, from all but its first `skipped` bits.
  FEEDLINE_HD State guess_exit(uint32_t chunk, const uint32_t* words, uint32_t skipped) const {
    Unobserved visitor;
    return walk_from(chunk, words, {skipped << kCursorShift, 0, 0}, visitor).exit;
  }

  /// Whether a marker lies after the start of chunk `first` and not after the end of `last`.
  FEEDLINE_HD bool has_restart(uint32_t first, uint32_t last) const {
    return restart_position(restarts_until(first * chunk_bits_)) <= (last + 1) * chunk_bits_;
  }

 private:
  static constexpr int kPlainSteps = 3;

  struct Progress {
    uint32_t cursor;  // Relative to the chunk.
    uint32_t slot;
    uint32_t blocks;
  };

  template <class Visitor>
  FEEDLINE_HD Chunk walk_from(uint32_t chunk, const uint32_t* words, Progress at,
                              Visitor& visitor) const {
    const uint32_t origin = chunk * chunk_bits_;
    const uint32_t end = lesser(origin + chunk_bits_, stream_bits_);
    uint32_t number = restarts_until(origin);
    uint32_t restart = restart_position(number);
    while (true) {
      advance(at, words, origin, lesser(restart, end), restart, visitor);
      if (restart > end) break;
      // Padding is all ones and no code is, so it reads as a DC symbol that crosses the marker.
      const uint32_t marker = (restart - origin) << kCursorShift;
      const bool on_time = at.cursor == marker || (at.cursor % 256 == 1 && at.cursor > marker + 1);
      const uint32_t next = restart_position(number + 1);
      visitor.restart(number++, at.blocks, on_time && next != restart);
      at.cursor = marker;
      at.slot = 0;
      restart = next != restart ? next : kNone;  // Bounds the work on a flood of markers.
    }
    const uint32_t overshoot = origin + (at.cursor >> kCursorShift) - end;
    return {{}, State::of(overshoot, at.cursor % 256, at.slot), static_cast<uint16_t>(at.blocks)};
  }

  FEEDLINE_HD uint32_t restart_position(uint32_t number) const {
    return number < restart_count_ ? restarts_[number] : kNone;
  }

  FEEDLINE_HD uint32_t restarts_until(uint32_t position) const {
    uint32_t low = 0;
    for (uint32_t high = restart_count_; low < high;) {
      const uint32_t middle = (low + high) / 2;
      if (restarts_[middle] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  template <class Visitor>
  FEEDLINE_HD void advance(Progress& at, const uint32_t* words, uint32_t origin, uint32_t end,
                           uint32_t next_restart, Visitor& visitor) const {
    const uint32_t limit = (end - origin) << kCursorShift;
    // With one set of tables nothing would ever correct a wrong slot, so it is not tracked.
    const uint32_t slots = Visitor::kNeedsSlots || slot_sets_ != 0 ? mcu_blocks_ : 1;
    while (at.cursor < limit) {
      const uint32_t position = at.cursor >> kCursorShift;
      const uint64_t bits = peek(words, position);
      const uint32_t window = window_of(bits, 0);
      const uint32_t set = slot_sets_ >> at.slot & 1;
      const uint32_t* entries = tables_.entries + set * kSetEntries;
      uint32_t cursor = at.cursor % 256;  // Relative to `bits`.
      const bool is_dc = cursor == 0;
      uint32_t entry =
          entries[is_dc ? kAcEntries + (window >> (32 - kDcBits)) : window >> (32 - kAcBits)];
      if (entry == 0) entry = entry_of(tables_.codes[set][is_dc].find<kDcBits>(window, is_dc));
      if (is_dc) {
        visitor.start_block(at.blocks, at.slot, origin + position, next_restart, symbol_of(entry),
                            window);
      }
      const uint32_t base = at.cursor - cursor;
      const uint32_t pass_limit = lesser<uint32_t>(limit - base, (65 - kAcBits) << kCursorShift);
      cursor = step(cursor, entry);
      FEEDLINE_UNROLL
      for (int i = 0; i < kPlainSteps; ++i) {
        // Selecting the result takes less time than branching around the step.
        const bool is_idle = (cursor & kBlockEnded) != 0 || cursor >= pass_limit;
        const uint32_t plain = entries[window_of(bits, cursor >> kCursorShift) >> (32 - kAcBits)];
        cursor = step(cursor, is_idle ? 0 : plain);
      }
      at.cursor = base + cursor;
      if ((at.cursor & kBlockEnded) != 0) {
        at.cursor &= ~0xFFU;
        ++at.blocks;
        at.slot = at.slot + 1 == slots ? 0 : at.slot + 1;
      }
    }
  }

  static FEEDLINE_HD uint32_t step(uint32_t cursor, uint32_t entry) {
    const uint32_t far = cursor + (entry >> 16);
    return (far & kOverrun) == 0 ? far : cursor + (entry & 0xFFFF);
  }

  const SkipTables& tables_;
  const uint32_t* restarts_;
  uint32_t restart_count_;
  uint32_t chunk_bits_;
  uint32_t stream_bits_;
  uint32_t slot_sets_;
  uint32_t mcu_blocks_;
};

/// A segment of the stream with the chunk before it, and the tables, in shared memory.
struct StagedSegment {
  static constexpr int kLeadWords = divide_up(kMaxChunkWords, 4U) * 4;

  SkipTables tables;
  alignas(16) uint32_t words[kLeadWords + kSegmentChunks * kMaxChunkWords + 4];

  FEEDLINE_HD void fill(int thread, const ImagePlan& image, uint32_t segment, uint32_t chunks) {
    copy_share<kSegmentChunks>(thread, tables, image.state->skip_tables);
    const uint32_t* from = image.stream + segment * kSegmentChunks * image.chunk_words;
    const int first = (segment == 0 ? 0 : -kLeadWords) + 4 * thread;
    const int end = static_cast<int>(chunks * image.chunk_words + kLookaheadWords);
    FEEDLINE_UNROLL
    for (int done = 0; done < static_cast<int>(sizeof(words) / 4); done += 4 * kSegmentChunks) {
      const int at = first + done;
      if (at < end) store(words + kLeadWords + at, load<Quad>(from + at));
    }
  }

  FEEDLINE_HD const uint32_t* chunk(int index, int chunk_words) const {
    return words + kLeadWords + index * chunk_words;
  }
};

}  // namespace feedline::jpeg::gpu
