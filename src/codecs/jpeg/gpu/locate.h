// With every chunk's state known, notes where each needed block starts, and sums the DC values.
#pragma once

#include "codecs/jpeg/gpu/walk.h"

namespace feedline::jpeg::gpu {

/// Visits the true walk over one chunk.
class BlockRecorder {
 public:
  static constexpr bool kNeedsSlots = true;

  FEEDLINE_HD BlockRecorder(const ImagePlan& image, uint32_t blocks_before)
      : starts_(image.block_starts),
        first_index_(blocks_before - image.first_block),
        needed_(image.end_block - image.first_block),
        blocks_before_(blocks_before),
        interval_blocks_(image.interval_blocks),
        slot_components_(image.slot_components) {}

  FEEDLINE_HD void start_block(uint32_t blocks, uint32_t slot, uint32_t position,
                               uint32_t next_restart, Symbol dc, uint32_t window) {
    const uint32_t component = slot_components_ >> 2 * slot & 3;
    const uint32_t sum = dc.value(window) + (component == 0   ? first_
                                             : component == 1 ? second_
                                                              : third_);
    first_ = component == 0 ? sum : first_;
    second_ = component == 1 ? sum : second_;
    third_ = component == 2 ? sum : third_;
    const uint32_t index = first_index_ + blocks;
    const bool is_padding = position + dc.bits > next_restart;
    if (index < needed_ && !is_padding) {
      starts_[index] = {position, static_cast<uint16_t>(sum), static_cast<uint8_t>(dc.bits),
                        restarted_};
    }
  }

  FEEDLINE_HD void restart(uint32_t number, uint32_t blocks, bool on_time) {
    damaged_ |= !on_time || blocks_before_ + blocks != (number + 1) * interval_blocks_;
    first_ = second_ = third_ = 0;
    restarted_ = 1;
  }

  FEEDLINE_HD bool damaged() const { return damaged_; }
  FEEDLINE_HD DcSums sums() const {
    return {{static_cast<uint16_t>(first_), static_cast<uint16_t>(second_),
             static_cast<uint16_t>(third_)},
            restarted_};
  }

 private:
  BlockStart* starts_;
  uint32_t first_index_;  // Wraps around for blocks before the window.
  uint32_t needed_;
  uint32_t blocks_before_;
  uint32_t interval_blocks_;
  uint32_t slot_components_;
  uint32_t first_ = 0, second_ = 0, third_ = 0;  // An array would not stay in registers.
  uint8_t restarted_ = 0;
  bool damaged_ = false;
};

struct LocateBlocks {
  static constexpr Tiling kTiling = kSegments;
  static constexpr int kThreads = kSegmentChunks;
  using Shared = StagedSegment;

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& staged, const ImagePlan& image,
                              uint32_t segment) {
    const uint32_t first = segment * kSegmentChunks;
    // The vote gives all threads one answer, even while other teams reject the image.
    const bool rejected = team.any([&](int) { return image.state->rejected != 0; });
    if (rejected || first >= image.chunk_count()) return;
    const int count = lesser(image.chunk_count() - first, kSegmentChunks);
    // Restart intervals are all checked, since a long one would shift the blocks after it.
    const uint32_t last_useful = image.restart_count > 0 ? kNone : image.end_block;

    typename Team::template Local<uint32_t> blocks_before;
    const uint32_t earlier_blocks = team.sum([&](int t) {
      blocks_before[t] = t < count ? image.chunks[first + t].blocks : 0;
      uint32_t sum = 0;
      for (uint32_t i = t; i < segment; i += kThreads) sum += image.segments[i].blocks;
      return sum;
    });
    if (earlier_blocks > last_useful) return;
    team.each([&](int t) { staged.fill(t, image, segment, count); });
    team.scan(blocks_before);

    typename Team::template Local<DcSums> dc;
    team.each([&](int t) {
      const uint32_t before = earlier_blocks + blocks_before[t];
      dc[t] =
          t < count && before <= last_useful ? record(image, staged, first, t, before) : DcSums{};
    });
    const DcSums total = team.scan(dc);
    team.each([&](int t) {
      if (t < count) image.chunk_dc[first + t] = dc[t];
      if (t == 0) image.segment_dc[segment] = total;
    });
  }

 private:
  static FEEDLINE_HD DcSums record(const ImagePlan& image, const StagedSegment& staged,
                                   uint32_t first, int t, uint32_t blocks_before) {
    const State known = image.chunks[first + t].entry;
    const State entry =
        State::of(known.offset(), known.coefficient(), blocks_before % image.mcu_blocks);
    BlockRecorder recorder(image, blocks_before);
    const Chunk chunk = Walker(image, staged.tables)
                            .walk(first + t, staged.chunk(t, image.chunk_words), entry, recorder);
    if (recorder.damaged() ||
        (first + t + 1 == image.chunk_count() && ends_early(image, chunk, blocks_before))) {
      image.state->rejected = 1;
    }
    return recorder.sums();
  }

  static FEEDLINE_HD bool ends_early(const ImagePlan& image, Chunk last, uint32_t blocks_before) {
    const bool last_block_is_cut = last.exit.coefficient() == 0 && last.exit.offset() > 0;
    return blocks_before + last.blocks < image.end_block + last_block_is_cut;
  }
};

/// Turns the segments' DC sums into the sums before each.
struct SumSegments {
  static constexpr Tiling kTiling = kWholeImages;
  static constexpr int kThreads = 64;
  struct Shared {};

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared&, const ImagePlan& image, uint32_t) {
    const uint32_t segments = image.tile_count[kSegments];
    DcSums before;
    for (uint32_t first = 0; first < segments; first += kThreads) {
      typename Team::template Local<DcSums> sums;
      team.each(
          [&](int t) { sums[t] = first + t < segments ? image.segment_dc[first + t] : DcSums{}; });
      const DcSums total = team.scan(sums);
      team.each([&](int t) {
        if (first + t < segments) image.segment_dc[first + t] = before + sums[t];
      });
      before = before + total;
    }
  }
};

}  // namespace feedline::jpeg::gpu
