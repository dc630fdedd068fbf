// Splits an image job into one job for each axis, for the images that one step cannot handle.
#pragma once

#include "kernels/resample/image.h"

namespace feedline::resample {

inline bool is_empty(const ImageResampleJob& job) { return job.x.count <= 0 || job.y.count <= 0; }

/// Each pass rounds to 8 bits, so the order shows. Pillow starts with the horizontal pass, except
/// when it shrinks a very thin, tall image.
inline bool goes_vertical_first(const ImageResampleJob& job) {
  return job.y.input_extent > int64_t{100} * job.x.input_extent &&
         job.y.output_extent < job.y.input_extent && !picks_samples(job.x) && !picks_samples(job.y);
}

enum class Pass : int8_t { horizontal, vertical };

/// Returns a job that does just one pass of `job`, and leaves the rest in `job`. The image between
/// them goes to `allocate(bytes)`.
template <class Allocate>
ImageResampleJob split_off(Pass pass, ImageResampleJob& job, const Allocate& allocate) {
  const bool vertical = pass == Pass::vertical;
  ImageResampleJob first{job.source, job.x, job.y};
  ResampleAxis& postponed = vertical ? first.x : first.y;
  const IndexRange kept = touched_inputs(postponed);
  postponed = ResampleAxis::identity(postponed.input_extent);
  postponed.crop_output(kept.begin, kept.size());

  const int64_t row_bytes = int64_t{first.x.count} * job.source.channels;
  uint8_t* between = allocate(static_cast<size_t>(row_bytes * first.y.count));
  first.output.data = between;
  job.source = {between, row_bytes, job.source.channels};
  (vertical ? job.source.x : job.source.y) = kept.begin;
  ResampleAxis& done = vertical ? job.y : job.x;
  done = ResampleAxis::identity(done.count);
  return first;
}

/// The address of the input's pixel (x, y).
FEEDLINE_HD const uint8_t* pixel_at(const ImageSource& source, int x, int y) {
  return source.pixels + (y - source.y) * source.row_stride +
         int64_t{x - source.x} * source.channels;
}

}  // namespace feedline::resample
