// 8-bit resampling on the CPU. The horizontal pass transposes a strip of rows, so that it becomes
// the same loop as the vertical pass for any ratio and channel count; transposing back also
// separates the channels, picks nearest neighbours and pads. The vertical pass follows close
// behind.
#include "kernels/resample/image.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "kernels/resample/image_passes.h"
#include "kernels/resample/line_kernels.h"
#include "kernels/resample/weights.h"

namespace feedline {
namespace resample {
namespace {

constexpr int kStripRows = kMaxVectorBytes;

ptrdiff_t round_up(ptrdiff_t value, int unit) { return (value + unit - 1) / unit * unit; }

/// Aligned bytes that keep their memory from one image to the next.
class Scratch {
 public:
  uint8_t* reserve(ptrdiff_t bytes) {
    const size_t count = (bytes + sizeof(Unit) - 1) / sizeof(Unit);
    if (units_.size() < count) units_.resize(count);
    return reinterpret_cast<uint8_t*>(units_.data());
  }

  size_t bytes() const { return units_.size() * sizeof(Unit); }

 private:
  struct alignas(kMaxVectorBytes) Unit {
    uint8_t bytes[kMaxVectorBytes];
  };

  std::vector<Unit> units_;
};

/// The filters of an axis's outputs. Lines are counted from the first touched input.
struct AxisFilters {
  std::vector<LineFilter> filters;
  std::vector<WeightPair> pairs;
  std::vector<double> filter_values;

  void compute(const ResampleAxis axis, IndexRange touched) {
    const size_t max_pairs = (max_taps(axis) + 1) / 2;
    filters.resize(axis.count);
    filter_values.resize(max_taps(axis) + 1);
    pairs.resize(axis.count * max_pairs);
    for (int index = 0; index < axis.count; ++index) {
      const Taps taps(axis, index, filter_values.data());
      const IndexRange inputs = taps.inputs();
      WeightPair* own = &pairs[index * max_pairs];
      const int pair_count = (inputs.size() + 1) / 2;
      filters[index] = {own, pair_count, inputs.begin - touched.begin};
      for (int tap = 0; tap < 2 * pair_count; ++tap) {
        own[tap / 2].set(tap % 2, taps.fixed_weight(inputs.begin + tap));
      }
    }
  }
};

struct Workspace {
  AxisFilters x, y;
  std::vector<ptrdiff_t> line_offsets;
  Scratch transposed, blended, rows, finished_row;

  size_t bytes() const {
    return transposed.bytes() + blended.bytes() + rows.bytes() +
           (x.pairs.capacity() + y.pairs.capacity()) * sizeof(WeightPair) +
           y.filters.capacity() * sizeof(LineFilter);
  }
};

/// Makes rows of the output's width, with their bytes in the output's order.
class HorizontalPass {
 public:
  HorizontalPass(const ImageResampleJob& job, const LineKernels& kernels, Workspace& workspace)
      : job_(job),
        kernels_(kernels),
        workspace_(workspace),
        columns_(touched_inputs(job.x)),
        source_bytes_(ptrdiff_t{columns_.size()} * job.source.channels),
        row_bytes_(round_up(ptrdiff_t{job.x.count} * output_channels(job), kernels.vector_bytes)),
        copies_(only_crops(job.x) && output_channels(job) == job.source.channels &&
                (!job.output.planar || job.source.channels == 1)) {
    if (!copies_) workspace.x.compute(job.x, columns_);
  }

  ptrdiff_t row_bytes() const { return row_bytes_; }

  /// Resamples up to `kStripRows` rows. May write as many, whatever `count` is.
  void run(int first_row, int count, uint8_t* to) {
    const uint8_t* from = pixel_at(job_.source, columns_.begin, first_row);
    if (copies_) {
      for (int row = 0; row < count; ++row) {
        std::memcpy(to + row * row_bytes_, from + row * job_.source.row_stride, source_bytes_);
      }
      return;
    }
    const int height = static_cast<int>(round_up(count, kernels_.vector_bytes));
    const uint8_t* strip = transpose_source(from, count, height);
    if (!picks_samples(job_.x)) {
      const int pixel_bytes = job_.source.channels * height;
      uint8_t* blended = workspace_.blended.reserve(ptrdiff_t{job_.x.count} * pixel_bytes);
      kernels_.blend(strip, workspace_.x.filters.data(), job_.x.count, pixel_bytes, blended);
      strip = blended;
    }
    if (height != offsets_height_) find_line_offsets(height);
    kernels_.transpose(strip, workspace_.line_offsets.data(), row_bytes_,
                       round_up(count, kMinTransposeLength), to, row_bytes_);
  }

 private:
  const uint8_t* transpose_source(const uint8_t* from, int count, int height) {
    ptrdiff_t stride = job_.source.row_stride;
    uint8_t widened[kStripRows][kMinTransposeLength];
    if (source_bytes_ < kMinTransposeLength) {
      std::memset(widened, 0, sizeof widened);
      for (int row = 0; row < count; ++row) {
        std::memcpy(widened[row], from + row * stride, source_bytes_);
      }
      from = reinterpret_cast<const uint8_t*>(widened);
      stride = kMinTransposeLength;
    }
    ptrdiff_t offsets[kStripRows];
    for (int row = 0; row < height; ++row) offsets[row] = std::min(row, count - 1) * stride;
    const ptrdiff_t length = std::max<ptrdiff_t>(source_bytes_, kMinTransposeLength);
    // One more pixel is there for the weightless tap that completes a pair.
    uint8_t* strip = workspace_.transposed.reserve((length + kMaxImageChannels) * height);
    kernels_.transpose(from, offsets, height, length, strip, height);
    return strip;
  }

  /// Where each byte of a row is in the transposed strip. Padding takes any byte.
  void find_line_offsets(int height) {
    std::vector<ptrdiff_t>& offsets = workspace_.line_offsets;
    offsets.assign(row_bytes_, 0);
    const int channels = job_.source.channels;
    const ptrdiff_t pixel_step = job_.output.planar ? 1 : output_channels(job_);
    const ptrdiff_t channel_step = job_.output.planar ? job_.x.count : 1;
    const bool picks = picks_samples(job_.x);
    for (int x = 0; x < job_.x.count; ++x) {
      const ptrdiff_t pixel = picks ? workspace_.x.filters[x].first_line : x;
      for (int channel = 0; channel < channels; ++channel) {
        offsets[x * pixel_step + channel * channel_step] = (pixel * channels + channel) * height;
      }
    }
    offsets_height_ = height;
  }

  const ImageResampleJob& job_;
  const LineKernels& kernels_;
  Workspace& workspace_;
  IndexRange columns_;
  ptrdiff_t source_bytes_;
  ptrdiff_t row_bytes_;
  bool copies_;
  int offsets_height_ = 0;
};

/// A large float image would only push the working set out of the cache, and writing around the
/// cache saves reading each line first.
bool bypasses_cache(const ImageResampleJob& job) {
  constexpr int kCacheLine = 64;
  constexpr int64_t kLeastBytes = 256 << 10;
  const int64_t row_bytes = int64_t{job.x.count} * size_of(job.output.type);
  return job.output.type == DType::float32 && job.output.planar && row_bytes % kCacheLine == 0 &&
         reinterpret_cast<uintptr_t>(job.output.data) % kCacheLine == 0 &&
         row_bytes * job.y.count * output_channels(job) >= kLeastBytes;
}

/// Converts finished rows to the output's type.
class RowWriter {
 public:
  RowWriter(const ImageResampleJob& job, const LineKernels& kernels)
      : output_(job.output),
        kernels_(kernels),
        planes_(job.output.planar ? output_channels(job) : 1),
        length_(ptrdiff_t{job.x.count} * output_channels(job) / planes_),
        height_(job.y.count) {
    const int period = output_channels(job) / planes_;
    for (int plane = 0; plane < planes_; ++plane) {
      NormalizationPattern& pattern = patterns_[plane];
      pattern.period = period;
      pattern.bypass_cache = bypasses_cache(job);
      for (int i = 0; i < NormalizationPattern::kLength; ++i) {
        const int channel = plane + i % period;
        const auto [mean, factor, shift] = channel < job.source.channels
                                               ? output_.normalization[channel]
                                               : ChannelNormalization{0, 0, 0};
        pattern.mean[i] = mean;
        pattern.factor[i] = factor;
        pattern.shift[i] = shift;
      }
    }
  }

  void write(const uint8_t* row, int y) const {
    for (int plane = 0; plane < planes_; ++plane, row += length_) {
      const ptrdiff_t offset = (plane * height_ + y) * length_;
      if (output_.type == DType::float32) {
        kernels_.normalize_to_float(row, length_, patterns_[plane],
                                    static_cast<float*>(output_.data) + offset);
      } else if (output_.type == DType::float16) {
        kernels_.normalize_to_half(row, length_, patterns_[plane],
                                   static_cast<Half*>(output_.data) + offset);
      } else if (output_.type == DType::bfloat16) {
        kernels_.normalize_to_bfloat16(row, length_, patterns_[plane],
                                       static_cast<BFloat16*>(output_.data) + offset);
      } else {
        std::memcpy(static_cast<uint8_t*>(output_.data) + offset, row, length_);
      }
    }
  }

 private:
  const ImageOutput& output_;
  const LineKernels& kernels_;
  int planes_;
  ptrdiff_t length_;
  ptrdiff_t height_;
  NormalizationPattern patterns_[kMaxImageChannels];
};

void resample_horizontal_first(const ImageResampleJob& job, Workspace& workspace) {
  const LineKernels kernels = line_kernels();
  HorizontalPass horizontal(job, kernels, workspace);
  const RowWriter writer(job, kernels);
  const IndexRange touched = touched_inputs(job.y);
  workspace.y.compute(job.y, touched);

  const ptrdiff_t row_bytes = horizontal.row_bytes();
  const ptrdiff_t capacity = ptrdiff_t{2} * max_taps(job.y) + kStripRows + 1;
  uint8_t* rows = workspace.rows.reserve(capacity * row_bytes);
  uint8_t* finished = workspace.finished_row.reserve(row_bytes);
  const bool backwards = runs_backwards(job.y);
  const bool picks = picks_samples(job.y);

  IndexRange held;  // The rows that are in `rows`, counted from the first touched one.
  for (int step = 0; step < job.y.count; ++step) {
    const int y = backwards ? job.y.count - 1 - step : step;
    LineFilter filter = workspace.y.filters[y];
    const int begin = filter.first_line;
    const int end = std::min(begin + (picks ? 1 : 2 * filter.pair_count), touched.size());
    if (begin >= held.end) held = {begin, begin};
    while (held.end < end) {
      if (held.size() + kStripRows >= capacity) {
        std::memmove(rows, rows + (begin - held.begin) * row_bytes, (held.end - begin) * row_bytes);
        held.begin = begin;
      }
      const int count = std::min(kStripRows, touched.size() - held.end);
      horizontal.run(touched.begin + held.end, count, rows + held.size() * row_bytes);
      held.end += count;
    }
    filter.first_line -= held.begin;
    if (!picks) kernels.blend(rows, &filter, 1, row_bytes, finished);
    writer.write(picks ? rows + filter.first_line * row_bytes : finished, y);
  }
  if (bypasses_cache(job)) hwy::FlushStream();
}

}  // namespace
}  // namespace resample

void resample_image(const ImageResampleJob& job) {
  using namespace resample;
  constexpr size_t kMostBytesKept = size_t{16} << 20;
  thread_local Workspace workspace;

  if (is_empty(job)) return;
  ImageResampleJob rest = job;
  Scratch between;
  if (goes_vertical_first(job)) {
    const auto allocate = [&](size_t bytes) { return between.reserve(bytes); };
    resample_horizontal_first(split_off(Pass::vertical, rest, allocate), workspace);
  }
  resample_horizontal_first(rest, workspace);
  if (workspace.bytes() > kMostBytesKept) workspace = {};
}

}  // namespace feedline
