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

void make_table(const LevelsJob& job, int channel, uint8_t* table) {
  // Neighbours often have one level, and increments of one counter would wait for each other.
  constexpr int kWays = 4;
  uint32_t ways[kWays][kLevels] = {};
  const auto [step, channel_step] = job.run.from_strides;
  const auto* from = reinterpret_cast<const uint8_t*>(job.run.from) + channel * channel_step;
  int64_t i = 0;
  for (; i + kWays <= job.run.count; i += kWays) {
    for (int way = 0; way < kWays; ++way) ++ways[way][from[(i + way) * step]];
  }
  for (; i < job.run.count; ++i) ++ways[0][from[i * step]];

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
    Run run = job.run;
    if (run.from_strides.is_packed(job.channels)) {
      return run_job({{run.from, run.to, run.count * job.channels}, blend});
    }
    for (int c = 0; c < job.channels; ++c) {
      run_job({run, blend});
      run.from += run.from_strides.channel;
      run.to += run.to_strides.channel;
    }
    return;
  }
  uint8_t tables[3 * kLevels];
  for (int c = 0; c < job.channels; ++c) make_table(job, c, tables + c * kLevels);
  run_job({job.run, job.channels == 3 ? Map(Lookup<3>{tables}) : Map(Lookup<1>{tables})});
}

}  // namespace feedline::pixel
