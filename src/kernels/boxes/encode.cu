#include "kernels/boxes/encode.h"
#include "kernels/copy/tiles.cuh"

namespace feedline {
namespace {

struct MatchJob {
  BoxEncodingJob job;
  int* best_anchors;  ///< For each box.
};

// A block for each box.
__global__ void __launch_bounds__(kTileThreads)
    best_anchor_kernel(BoxEncoding encoding, TiledJobs<MatchJob> jobs) {
  // An overlap's bits above an anchor's index: the largest is the last of the best anchors.
  __shared__ unsigned long long best;
  if (threadIdx.x == 0) best = 0;
  const auto tile = jobs.find();
  __syncthreads();
  const Corners box = tile.job.job.boxes[tile.index];
  unsigned long long own = 0;
  for (int anchor = threadIdx.x; anchor < encoding.anchor_count; anchor += kTileThreads) {
    const unsigned long long bits = __float_as_uint(overlap_of(encoding.anchor(anchor), box));
    own = max(own, bits << 32 | anchor);
  }
  for (int step = 16; step > 0; step /= 2) own = max(own, __shfl_xor_sync(~0U, own, step));
  if (threadIdx.x % 32 == 0) atomicMax(&best, own);
  __syncthreads();
  if (threadIdx.x == 0) tile.job.best_anchors[tile.index] = static_cast<int>(best);
}

// A thread for each anchor.
__global__ void __launch_bounds__(kTileThreads)
    encode_kernel(BoxEncoding encoding, TiledJobs<MatchJob> jobs) {
  const auto tile = jobs.find();
  const auto [job, best_anchors] = tile.job;
  const int anchor = tile.index * kTileThreads + threadIdx.x;
  if (anchor >= encoding.anchor_count) return;
  const Corners corners = encoding.anchor(anchor);
  float best = 0;
  int best_box = 0;
  for (int box = 0; box < job.box_count; ++box) {
    const float overlap =
        best_anchors[box] == anchor ? kForcedOverlap : overlap_of(corners, job.boxes[box]);
    if (overlap < best) continue;
    best = overlap;
    best_box = box;
  }
  encode_anchor(encoding, job, anchor, best_box, best);
}

}  // namespace

void encode_boxes(const BoxEncoding& encoding, std::span<const BoxEncodingJob> jobs,
                  GpuQueue& queue) {
  size_t box_count = 0;
  for (const BoxEncodingJob& job : jobs) box_count += job.box_count;
  int* next = queue.scratch<int>(box_count + 1);
  std::vector<MatchJob> matches;
  for (const BoxEncodingJob& job : jobs) {
    matches.push_back({job, next});
    next += job.box_count;
  }
  const std::span<const MatchJob> all(matches.data(), matches.size());
  const auto by_box =
      upload_tiled(all, queue, [](const MatchJob& match) { return match.job.box_count; });
  launch_tiles("best anchors", best_anchor_kernel, by_box.tile_count, queue, encoding, by_box);
  const auto by_anchor = upload_tiled(all, queue, [&](const MatchJob&) {
    return (encoding.anchor_count + kTileThreads - 1) / kTileThreads;
  });
  launch_tiles("encode_boxes", encode_kernel, by_anchor.tile_count, queue, encoding, by_anchor);
}

}  // namespace feedline
