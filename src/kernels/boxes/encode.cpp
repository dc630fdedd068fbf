#include "kernels/boxes/encode.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace feedline {
namespace {

// Overlaps are held as their bits, which are in the same order, and let the loops be vectorized.
using OverlapBits = int32_t;

// Returns the largest.
OverlapBits overlap_all(const BoxEncoding encoding, const Corners box,
                        OverlapBits* __restrict overlaps) {
  OverlapBits largest = 0;
  for (int anchor = 0; anchor < encoding.anchor_count; ++anchor) {
    overlaps[anchor] = std::bit_cast<OverlapBits>(overlap_of(encoding.anchor(anchor), box));
    largest = std::max(largest, overlaps[anchor]);
  }
  return largest;
}

void keep_better(const OverlapBits* __restrict overlaps, int box, int count,
                 OverlapBits* __restrict best, int32_t* __restrict best_boxes) {
  for (int anchor = 0; anchor < count; ++anchor) {
    const OverlapBits overlap = overlaps[anchor], before = best[anchor];
    const int32_t earlier = best_boxes[anchor];
    best_boxes[anchor] = overlap >= before ? box : earlier;
    best[anchor] = std::max(overlap, before);
  }
}

}  // namespace

void encode_boxes(const BoxEncoding& encoding, const BoxEncodingJob& job) {
  const int count = encoding.anchor_count;
  thread_local std::vector<OverlapBits> scratch;
  scratch.assign(2 * count, 0);
  OverlapBits *overlaps = scratch.data(), *best = overlaps + count;
  int32_t* best_boxes = job.encoded_labels;
  std::fill_n(best_boxes, count, 0);
  for (int box = 0; box < job.box_count; ++box) {
    const OverlapBits largest = overlap_all(encoding, job.boxes[box], overlaps);
    int best_anchor = count - 1;
    while (best_anchor > 0 && overlaps[best_anchor] != largest) --best_anchor;
    overlaps[best_anchor] = std::bit_cast<OverlapBits>(kForcedOverlap);
    keep_better(overlaps, box, count, best, best_boxes);
  }
  for (int anchor = 0; anchor < count; ++anchor) {
    encode_anchor(encoding, job, anchor, best_boxes[anchor], std::bit_cast<float>(best[anchor]));
  }
}

}  // namespace feedline
