// Finds most chunks' states. A decoder that starts in a wrong state soon falls into the true one,
// so each thread warms up on the chunk before its own, and a few rounds mend most of the rest.
#pragma once

#include "codecs/jpeg/gpu/walk.h"

namespace feedline::jpeg::gpu {

struct Synchronize {
  static constexpr Tiling kTiling = kSegments;
  static constexpr int kThreads = kSegmentChunks;
  /// Later rounds would hold a segment's shared memory for one or two threads' work.
  static constexpr int kRounds = 3;
  struct Shared {
    StagedSegment staged;
    Chunk chunks[kThreads];
    uint8_t breaks[kThreads];
    uint32_t break_counts[kRounds];
    Segment summary;
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& image,
                              uint32_t segment) {
    const uint32_t first = segment * kSegmentChunks;
    if (image.state->rejected || first >= image.chunk_count()) return;
    const int count = lesser(image.chunk_count() - first, kSegmentChunks);
    const int chunk_words = image.chunk_words;
    const Walker walker(image, shared.staged.tables);
    const auto walk = [&](int i, State entry) {
      return walker.walk(first + i, shared.staged.chunk(i, chunk_words), entry);
    };
    const auto is_break = [&](int i) {
      return !(shared.chunks[i].entry == shared.chunks[i - 1].exit);
    };

    team.each([&](int t) {
      shared.staged.fill(t, image, segment, count);
      if (t < kRounds) shared.break_counts[t] = 0;
      if (t == 0) shared.summary = {0, {1}};  // The first chunk's neighbour is in another segment.
    });
    team.each([&](int t) {
      if (t < count) shared.chunks[t] = walk(t, first + t == 0 ? State{} : walk(t - 1, {}).exit);
    });
    for (int round = 0; round < kRounds; ++round) {
      // Listing the breaks packs their walks into few warps.
      const bool any_break = team.any([&](int t) {
        if (t == 0 || t >= count || !is_break(t)) return false;
        shared.breaks[atomic_add(shared.break_counts[round], 1)] = t;
        shared.chunks[t].entry = shared.chunks[t - 1].exit;
        return true;
      });
      if (!any_break) break;
      team.each([&](uint32_t t) {
        if (t >= shared.break_counts[round]) return;
        const int i = shared.breaks[t];
        shared.chunks[i] = walk(i, shared.chunks[i].entry);
      });
    }
    const uint32_t blocks = team.sum([&](int t) -> uint32_t {
      if (t >= count) return 0;
      if (t > 0 && is_break(t)) atomic_or(shared.summary.breaks[t / 32], 1U << t % 32);
      const uint32_t index = first + t;
      Chunk chunk = shared.chunks[t];
      chunk.repeats = index > 0 && index + 1 < image.chunk_count() &&
                      repeats(shared.staged.chunk(t, chunk_words), chunk_words) &&
                      !walker.has_restart(index - 1, index);
      image.chunks[index] = chunk;
      return chunk.blocks;
    });
    team.once([&] {
      shared.summary.blocks = blocks;
      image.segments[segment] = shared.summary;
    });
  }

 private:
  // A chunk's last symbol can reach into the word after it.
  static FEEDLINE_HD bool repeats(const uint32_t* words, int chunk_words) {
    for (int i = 0; i <= chunk_words; ++i) {
      if (words[i] != words[i - chunk_words]) return false;
    }
    return true;
  }
};

}  // namespace feedline::jpeg::gpu
