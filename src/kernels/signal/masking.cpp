#include "kernels/signal/masking.h"

#include <algorithm>

namespace feedline::dsp {
namespace {

void fill_box(const MaskingJob& job, float* plane, Masks::Range bins, Masks::Range frames) {
  const Masks::Range rows = job.is_time_major ? frames : bins;
  const Masks::Range columns = job.is_time_major ? bins : frames;
  const int64_t width = job.is_time_major ? job.bins : job.frames;
  for (int row = rows.begin; row < rows.end; ++row) {
    std::fill(plane + row * width + columns.begin, plane + row * width + columns.end, job.fill);
  }
}

void warp_plane(const MaskingJob& job, const float* from, float* to) {
  const int64_t bin_stride = job.is_time_major ? 1 : job.frames;
  for (int frame = 0; frame < job.length; ++frame) {
    for (int bin = 0; bin < job.bins; ++bin) {
      to[bin * bin_stride + frame * job.frame_stride()] =
          job.warped(from + bin * bin_stride, frame);
    }
  }
}

}  // namespace

void run_job(const MaskingJob& job) {
  std::copy_n(job.from, job.count, job.to);
  for (int64_t start = 0; start < job.count; start += int64_t{job.bins} * job.frames) {
    float* plane = job.to + start;
    if (job.warp_from != job.warp_to) warp_plane(job, job.from + start, plane);
    for (int i = 0; i < job.bin_masks.count; ++i) {
      fill_box(job, plane, job.bin_masks.ranges[i], {0, job.length});
    }
    for (int i = 0; i < job.frame_masks.count; ++i) {
      fill_box(job, plane, {0, job.bins}, job.frame_masks.ranges[i]);
    }
  }
}

}  // namespace feedline::dsp
