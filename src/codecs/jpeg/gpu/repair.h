// Mends the breaks that are left in an image. A thread starts at each and walks on, in step with
// the others, until it meets a chunk that already enters where it does. The first chunk is true,
// so with no break left all are.
#pragma once

#include "codecs/jpeg/gpu/walk.h"

namespace feedline::jpeg::gpu {

struct Repair {
  static constexpr Tiling kTiling = kWholeImages;
  static constexpr int kThreads = 128;
  struct Shared {
    SkipTables tables;
    uint32_t words[kThreads][(kMaxChunkWords + kLookaheadWords) | 1];  ///< Odd, for the banks.
    uint32_t places[kThreads];  ///< The chunk that each thread walks next, or `kNone`.
    uint32_t run_begin, run_end;
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& image, uint32_t) {
    if (image.state->rejected) return;
    const uint32_t chunks = image.chunk_count();
    const uint32_t masks = divide_up(chunks, 32U);
    const uint32_t share = divide_up<uint32_t>(masks, kThreads);
    const auto each_mask = [&](uint32_t t, auto&& use) {
      for (uint32_t i = t * share; i < lesser((t + 1) * share, masks); ++i) {
        constexpr uint32_t kMasks = kSegmentChunks / 32;
        use(32 * i, image.segments[i / kMasks].breaks[i % kMasks]);
      }
    };

    typename Team::template Local<uint32_t> ranks;
    team.each([&](int t) {
      if (t == 0) shared.run_begin = shared.run_end = kNone;
      shared.places[t] = kNone;
      ranks[t] = 0;
      each_mask(t, [&](uint32_t first, uint32_t& mask) {
        if (first % kSegmentChunks == 0 && first > 0 &&
            image.chunks[first].entry != image.chunks[first - 1].exit) {
          mask |= 1;
        }
        ranks[t] += count_bits(mask);
      });
    });
    const uint32_t breaks = team.scan(ranks);
    if (breaks == 0) return;
    team.each([&](int t) { copy_share<kThreads>(t, shared.tables, image.state->skip_tables); });
    // Beyond this many rounds the CPU would be done sooner.
    int rounds_left = 512 + static_cast<int>(chunks / 32);
    for (uint32_t wave = 0; wave < breaks; wave += kThreads) {
      team.each([&](int t) {
        uint32_t lane = ranks[t] - wave;
        each_mask(t, [&](uint32_t first, uint32_t mask) {
          for (; mask != 0; mask &= mask - 1, ++lane) {
            if (lane < kThreads) shared.places[lane] = first + lowest_bit(mask);
          }
        });
      });
      if (!mend(team, shared, image, chunks, rounds_left)) {
        return team.once([&] { image.state->rejected = 1; });
      }
    }
  }

 private:
  // Walks from `places` until all are `kNone`. Returns false if the rounds run out first.
  template <class Team>
  static FEEDLINE_HD bool mend(Team& team, Shared& shared, const ImagePlan& image, uint32_t chunks,
                               int& rounds_left) {
    const Walker walker(image, shared.tables);
    const uint32_t chunk_words = image.chunk_words;
    typename Team::template Local<Chunk> stale;  // With the new entry.
    const auto find_break = [&](int t, bool may_copy) {
      uint32_t& place = shared.places[t];
      if (place >= chunks) {
        place = kNone;
        return false;
      }
      const Chunk left = image.chunks[place - 1];
      stale[t] = image.chunks[place];
      if (stale[t].entry == left.exit) {
        place = kNone;
        return false;
      }
      stale[t].entry = left.exit;
      if (may_copy && stale[t].repeats && left.entry == left.exit) {
        atomic_min(shared.run_begin, place);
      }
      return true;
    };
    while (team.any([&](int t) { return find_break(t, true); })) {
      if (--rounds_left < 0) return false;
      if (shared.run_begin != kNone) {
        copy_along_run(team, shared, image, chunks, rounds_left);
        team.each([&](int t) { find_break(t, false); });
      }
      team.each([&](int t) {
        const uint32_t place = shared.places[t];
        if (place == kNone) return;
        const uint32_t* words = image.stream + place * chunk_words;
        FEEDLINE_UNROLL
        for (uint32_t i = 0; i < kMaxChunkWords + kLookaheadWords; ++i) {
          if (i < chunk_words + kLookaheadWords) shared.words[t][i] = words[i];
        }
        replace(image, place, stale[t], walker.walk(place, shared.words[t], stale[t].entry));
        shared.places[t] = place + 1;
      });
    }
    return true;
  }

  // Blank areas may never fall into step. But a chunk that exits as it enters settles every
  // repeat of it, however many follow.
  template <class Team>
  static FEEDLINE_HD void copy_along_run(Team& team, Shared& shared, const ImagePlan& image,
                                         uint32_t chunks, int& rounds_left) {
    const uint32_t begin = shared.run_begin;
    const Chunk model = image.chunks[begin - 1];
    bool ended = false;
    for (uint32_t first = begin; !ended; first += kThreads, --rounds_left) {
      ended = team.any([&](int t) {
        if (first + t < chunks && image.chunks[first + t].repeats) return false;
        atomic_min(shared.run_end, first + t);
        return true;
      });
      team.each([&](int t) {
        if (first + t < shared.run_end) replace(image, first + t, image.chunks[first + t], model);
      });
    }
    team.each([&](int t) {
      uint32_t& place = shared.places[t];
      if (place >= begin && place <= shared.run_end)
        place = place == begin ? shared.run_end : kNone;
    });
    team.each([&](int t) {
      if (t == 0) shared.run_begin = shared.run_end = kNone;
    });
  }

  static FEEDLINE_HD void replace(const ImagePlan& image, uint32_t index, Chunk stale,
                                  Chunk fresh) {
    fresh.repeats = stale.repeats;
    image.chunks[index] = fresh;
    if (fresh.blocks != stale.blocks) {
      atomic_add(image.segments[index / kSegmentChunks].blocks, fresh.blocks - stale.blocks);
    }
  }
};

}  // namespace feedline::jpeg::gpu
