#include "kernels/pixel/levels.h"

#include <algorithm>
#include <numeric>

namespace feedline::pixel {
namespace {

int64_t sum_of_luma(const LevelsJob& job) {
  constexpr int64_t kPiece = 4096;
  uint8_t luma[kPiece];
  int64_t sum = 0;
  for (int64_t done = 0; done < job.run.count; done += kPiece) {
    const Run piece{job.run.from + done * job.run.from_strides.pixel,
                    reinterpret_cast<std::byte*>(luma), std::min(kPiece, job.run.count - done),
                    job.run.from_strides};
    run_job({piece, job.channels == 3 ? Map(Luma<1>{}) : Map(EditBits{})});
    sum += std::accumulate(luma, luma + piece.count, 0);
  }
  return sum;
}

// Neighbours often have one level, and increments of one counter would wait for each other.
constexpr int kWays = 4;
using Histogram = uint32_t[kWays][kLevels + 16];  // Padded out of step with the cache's sets.

template <int kChannels>
void count_levels(const uint8_t* from, int64_t count, int64_t step, Histogram* histograms) {
  for (; count >= kWays; count -= kWays) {
    for (int way = 0; way < kWays; ++way, from += step) {
      for (int c = 0; c < kChannels; ++c) ++histograms[c][way][from[c]];
    }
  }
  for (; count > 0; --count, from += step) {
    for (int c = 0; c < kChannels; ++c) ++histograms[c][0][from[c]];
  }
}

void make_table(const LevelsJob& job, const Histogram& ways, uint8_t* table) {
  uint32_t counts[kLevels] = {};
  LevelSummary all{.lowest = kLevels, .count = job.run.count};
  for (int level = 0; level < kLevels; ++level) {
    for (const auto& way : ways) counts[level] += way[level];
    if (counts[level] == 0) continue;
    all.lowest = std::min(all.lowest, level);
    all.highest = level;
  }
  all.at_lowest = counts[all.lowest];
  all.at_highest = counts[all.highest];
  int64_t below = 0;
  for (int level = 0; level < kLevels; below += counts[level++]) {
    table[level] = new_level(job, all, level, below, counts[level]);
  }
}

}  // namespace

void run_levels(const LevelsJob& job) {
  if (job.run.count == 0) return;
  if (job.rule == LevelRule::contrast) {
    const BlendWithLevel blend{mean_level(sum_of_luma(job), job.run.count), job.factor};
    return run_on_each_channel({job.run, blend}, job.channels);
  }
  Histogram histograms[3] = {};
  const auto* from = reinterpret_cast<const uint8_t*>(job.run.from);
  const Strides strides = job.run.from_strides;
  if (job.channels == 3 && strides.is_packed(3)) {
    count_levels<3>(from, job.run.count, 3, histograms);
  } else {
    for (int c = 0; c < job.channels; ++c) {
      count_levels<1>(from + c * strides.channel, job.run.count, strides.pixel, histograms + c);
    }
  }
  uint8_t tables[3 * kLevels];
  for (int c = 0; c < job.channels; ++c) make_table(job, histograms[c], tables + c * kLevels);
  run_job({job.run, job.channels == 3 ? Map(Lookup<3>{tables}) : Map(Lookup<1>{tables})});
}

}  // namespace feedline::pixel
