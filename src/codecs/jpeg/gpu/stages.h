// The decoder's stages, in order. Each is written once, for a `Team` of `kThreads` threads with a
// `Shared` block of memory: a CUDA thread block in kernels.cu, and plain loops in the tests.
//
//   team.each(f)   runs f(thread) on every thread, then a barrier
//   team.any(f)    the same, and returns whether any f returned true
//   team.sum(f)    the same, and returns the sum of the results
//   team.scan(v)   replaces each thread's value by the sum of those before it; returns the total
//   team.once(f)   runs f() on one thread, with no barrier
//   Team::Local<T> a T for each thread that lasts across barriers, indexed by the thread
//
// Code outside these calls runs on every thread, and must take the same path on all of them.
#pragma once

#include <type_traits>

#include "codecs/jpeg/gpu/blocks.h"
#include "codecs/jpeg/gpu/locate.h"
#include "codecs/jpeg/gpu/pixels.h"
#include "codecs/jpeg/gpu/prepare.h"
#include "codecs/jpeg/gpu/repair.h"
#include "codecs/jpeg/gpu/synchronize.h"
#include "codecs/jpeg/gpu/unstuff.h"

namespace feedline::jpeg::gpu {

/// Calls `launch(Stage{}, teams)` for each stage.
template <class Launch>
void for_each_stage(const BatchPlan& batch, Launch&& launch) {
  launch(Prepare{}, batch.tile_count[kWholeImages]);
  [&]<class... Stage>(Stage... stage) {
    (launch(stage, batch.tile_count[Stage::kTiling]), ...);
  }(CountBytes{}, Unstuff{}, Synchronize{}, Repair{}, LocateBlocks{}, SumSegments{}, DecodeBlocks{},
    WritePixels{});
}

/// The work of team number `index` in a stage.
template <class Stage, class Team>
FEEDLINE_HD void run_stage(Team& team, typename Stage::Shared& shared, const BatchPlan& batch,
                           uint32_t index) {
  if constexpr (std::is_same_v<Stage, Prepare>) {
    Stage::run(team, shared, batch, index);
  } else if constexpr (Stage::kTiling == kWholeImages) {
    Stage::run(team, shared, batch.images[index], 0);
  } else {
    const Tile tile = batch.tiles[Stage::kTiling][index];
    const ImagePlan& image = batch.images[tile.image];
    Stage::run(team, shared, image, tile.index);
    if (std::is_same_v<Stage, WritePixels> && tile.index == 0) {
      team.once([&] {
        batch.verdicts[tile.image] =
            image.state->rejected ? GpuVerdict::decode_on_cpu : GpuVerdict::ok;
      });
    }
  }
}

}  // namespace feedline::jpeg::gpu
