#include "ops/decoders/decode_plan.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "codecs/recolor.h"
#include "kernels/copy/job.h"

namespace feedline {
namespace {

// What a finishing job refers to.
struct SampleRange {
  ChannelNormalization scale;
  double opaque = 0;
};

CopyJob finishing_job(const Finishing& image, SampleRange& range) {
  const DecodePlan& plan = *image.plan;
  const Window window = plan.decoded_window();
  const int channels = decoded_channels(plan.info, plan.options);
  CopyJob job{.from = reinterpret_cast<const std::byte*>(image.decoded),
              .to = reinterpret_cast<std::byte*>(image.result),
              .from_type = decoded_dtype(plan.info, plan.options),
              .to_type = plan.dtype,
              .rank = 3};
  const int64_t pixel_bytes = int64_t{channels} * size_of(job.from_type);
  const auto axis = [&](int64_t extent, int64_t stride, bool is_reversed) {
    if (is_reversed) job.from += (extent - 1) * stride;
    return CopyAxis{extent, is_reversed ? -stride : stride};
  };
  job.axes[0] = axis(window.height, window.width * pixel_bytes, plan.orientation.reverses_y);
  job.axes[1] = axis(window.width, pixel_bytes, plan.orientation.reverses_x);
  if (plan.orientation.transposes) std::swap(job.axes[0], job.axes[1]);
  job.axes[2] = {plan.channels(), size_of(job.from_type), 0, channels, true};

  range.opaque = full_scale(job.to_type);
  job.fill = {&range.opaque, 1};
  if (range.opaque != full_scale(job.from_type) && !plan.options.indices) {
    range.scale.factor = static_cast<float>(range.opaque / full_scale(job.from_type));
    job.normalization = {&range.scale, 1};
  }
  return job;
}

}  // namespace

void finish_image(const Finishing& image) {
  SampleRange range;
  const CopyJob whole = finishing_job(image, range);
  if (!image.plan->orientation.transposes) return run_copy(whole);
  // Each column of the result is a row of the source, and only so many rows stay in the cache.
  constexpr int64_t kStripWidth = 64;
  const CopyAxis& columns = whole.axes[1];
  const int64_t pixel_bytes = whole.axes[2].extent * size_of(whole.to_type);
  CopyJob strip = whole;
  strip.axes[0].to_stride = columns.extent * pixel_bytes;
  for (int64_t x = 0; x < columns.extent; x += kStripWidth) {
    strip.from = whole.from + x * columns.stride;
    strip.to = whole.to + x * pixel_bytes;
    strip.axes[1] = {std::min(kStripWidth, columns.extent - x), columns.stride};
    run_copy(strip);
  }
}

void finish_images(std::span<const Finishing> images, GpuQueue& queue) {
  if (images.empty()) return;
  std::vector<SampleRange> ranges(images.size());
  std::vector<CopyJob> jobs(images.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i] = finishing_job(images[i], ranges[i]);
  launch_copies(jobs, queue);
}

}  // namespace feedline
