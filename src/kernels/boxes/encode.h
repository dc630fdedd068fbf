// Matches boxes to anchors, as SSD does, and gives each anchor its box and label.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "core/convert.h"
#include "core/dispatch.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/copy/unit.h"

namespace feedline {

struct Corners {
  float left, top, right, bottom;
};

/// A box's centre and size: x, y, width, height.
struct EncodedBox {
  float values[4];
};

/// What all samples share.
struct BoxEncoding {
  /// On the device that runs the job: all lefts, then all tops, rights and bottoms.
  const float* anchors;
  int anchor_count;
  float threshold;
  bool gives_offsets;
  float scale;
  EncodedBox means, deviations;

  FEEDLINE_HD Corners anchor(int index) const {
    return {anchors[index], anchors[anchor_count + index], anchors[2 * anchor_count + index],
            anchors[3 * anchor_count + index]};
  }
};

struct BoxEncodingJob {
  const Corners* boxes;
  const std::byte* labels;
  DType label_type;
  int box_count;
  EncodedBox* encoded_boxes;
  int32_t* encoded_labels;
};

/// The overlap that a box is taken to have with its best anchor, which wins over any real one.
inline constexpr float kForcedOverlap = 2;

/// Intersection over union; 0 for a box with a NaN.
FEEDLINE_HD float overlap_of(const Corners& anchor, const Corners& box) {
  const auto larger = [](float a, float b) { return a > b ? a : b; };
  const auto smaller = [](float a, float b) { return a < b ? a : b; };
  const float width = smaller(anchor.right, box.right) - larger(anchor.left, box.left);
  const float height = smaller(anchor.bottom, box.bottom) - larger(anchor.top, box.top);
  const float shared = larger(width, 0) * larger(height, 0);
  const float either = (box.right - box.left) * (box.bottom - box.top) +
                       (anchor.right - anchor.left) * (anchor.bottom - anchor.top) - shared;
  return shared / larger(either, std::numeric_limits<float>::min());
}

FEEDLINE_HD EncodedBox centre_and_size(const Corners& box) {
  return {{(box.left + box.right) / 2, (box.top + box.bottom) / 2, box.right - box.left,
           box.bottom - box.top}};
}

FEEDLINE_HD EncodedBox offsets_from(const EncodedBox& anchor, const EncodedBox& box,
                                    const BoxEncoding& encoding) {
  const float scale = encoding.scale;
  EncodedBox offsets{};
  for (int i = 0; i < 2; ++i) {
    const float size = anchor.values[i + 2] * scale;
    offsets.values[i] = (box.values[i] * scale - anchor.values[i] * scale) / size;
    offsets.values[i + 2] = std::log(box.values[i + 2] * scale / size);
  }
  for (int i = 0; i < 4; ++i) {
    offsets.values[i] =
        (offsets.values[i] - encoding.means.values[i]) / encoding.deviations.values[i];
  }
  return offsets;
}

/// Writes an anchor's outputs, given the box that overlaps it most.
FEEDLINE_HD void encode_anchor(const BoxEncoding& encoding, const BoxEncodingJob& job, int anchor,
                               int box, float overlap) {
  if (!(overlap > encoding.threshold)) {
    job.encoded_boxes[anchor] =
        encoding.gives_offsets ? EncodedBox{} : centre_and_size(encoding.anchor(anchor));
    job.encoded_labels[anchor] = 0;
    return;
  }
  const EncodedBox matched = centre_and_size(job.boxes[box]);
  job.encoded_boxes[anchor] =
      encoding.gives_offsets
          ? offsets_from(centre_and_size(encoding.anchor(anchor)), matched, encoding)
          : matched;
  job.encoded_labels[anchor] = dispatch(job.label_type, [&](auto type) {
    using T = typename decltype(type)::type;
    return convert<int32_t>(copy::load<T>(job.labels + box * sizeof(T)));
  });
}

/// Runs on the calling thread. Of equal overlaps, the later box or anchor wins.
void encode_boxes(const BoxEncoding& encoding, const BoxEncodingJob& job);

/// Two launches. The jobs may be dropped at once.
FEEDLINE_CUDA_FUNCTION(void encode_boxes(const BoxEncoding& encoding,
                                         std::span<const BoxEncodingJob> jobs, GpuQueue& queue));

}  // namespace feedline
