// Finds the chunks' states. A decoder that starts in a wrong state soon falls into the true one,
// so each thread warms up on the chunk before its own, and further rounds mend the rest.
#pragma once

#include "codecs/jpeg/gpu/walk.h"

namespace feedline::jpeg::gpu {

struct Synchronize {
  static constexpr Tiling kTiling = kSegments;
  static constexpr int kThreads = kSegmentChunks;
  static constexpr int kRounds = 64;  ///< Nearly all photos need fewer; `Repair` does the rest.
  static constexpr int kWarmUpWords = 24;
  struct Shared {
    StagedSegment staged;
    Chunk chunks[kThreads];
    uint8_t breaks[kThreads];
    uint32_t break_counts[2];  ///< For even and odd rounds.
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
      return shared.chunks[i].entry != shared.chunks[i - 1].exit;
    };

    team.each([&](int t) {
      shared.staged.fill(t, image, segment, count);
      if (t < 2) shared.break_counts[t] = 0;
      if (t == 0) shared.summary = {};
    });
    team.each([&](int t) {
      if (t >= count) return;
      const uint32_t index = first + t;
      const uint32_t* words = shared.staged.chunk(t, chunk_words);
      const uint32_t skipped = 32 * greater(chunk_words - kWarmUpWords, 0);
      Chunk chunk = walk(
          t, index == 0 ? State{} : walker.guess_exit(index - 1, words - chunk_words, skipped));
      chunk.repeats = index > 0 && index + 1 < image.chunk_count() && repeats(words, chunk_words) &&
                      !walker.has_restart(index - 1, index);
      shared.chunks[t] = chunk;
    });
    for (int round = 0; round < kRounds; ++round) {
      // Listing the breaks packs their walks into few warps. Blank areas are left to `Repair`.
      const bool any_break = team.any([&](int t) {
        if (t == 0 || t >= count || !is_break(t) || shared.chunks[t].repeats) return false;
        shared.breaks[atomic_add(shared.break_counts[round % 2], 1)] = t;
        shared.chunks[t].entry = shared.chunks[t - 1].exit;
        return true;
      });
      if (!any_break) break;
      team.each([&](uint32_t t) {
        if (t == 0) shared.break_counts[1 - round % 2] = 0;
        if (t >= shared.break_counts[round % 2]) return;
        const int i = shared.breaks[t];
        shared.chunks[i] = walk(i, shared.chunks[i].entry);
      });
    }
    const uint32_t blocks = team.sum([&](int t) -> uint32_t {
      if (t >= count) return 0;
      if (t > 0 && is_break(t)) atomic_or(shared.summary.breaks[t / 32], 1U << t % 32);
      image.chunks[first + t] = shared.chunks[t];
      return shared.chunks[t].blocks;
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
