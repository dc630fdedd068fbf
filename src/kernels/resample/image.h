// Crops, resizes, flips and normalizes 8-bit images in one step. Nearest, linear, cubic and Lanczos
// give Pillow's bytes, and every filter gives the same bytes on the CPU and the GPU.
#pragma once

#include <cstdint>
#include <span>

#include "core/window.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/normalize.h"
#include "kernels/resample/axis.h"

namespace feedline {

inline constexpr int kMaxImageChannels = 4;

/// Interleaved pixels, with any alignment. They may be just a part of the input that the axes
/// describe, as long as they cover `touched_window`.
struct ImageSource {
  const uint8_t* pixels = nullptr;  ///< The input's pixel (x, y).
  int64_t row_stride = 0;           ///< In bytes.
  int channels = 0;                 ///< 1 to `kMaxImageChannels`.
  int x = 0;
  int y = 0;
};

/// A dense array of `y.count` by `x.count` pixels, aligned to its element size.
struct ImageOutput {
  void* data = nullptr;
  /// `uint8` is interleaved, with no normalizing or padding. Floats of 16 or 32 bits hold the
  /// normalized 8-bit values.
  DType type = DType::uint8;
  bool planar = false;       ///< CHW instead of HWC.
  bool pad_to_four = false;  ///< Appends channels of zeros.
  ChannelNormalization normalization[kMaxImageChannels];
};

struct ImageResampleJob {
  ImageSource source;
  ResampleAxis x;
  ResampleAxis y;
  ImageOutput output;
};

FEEDLINE_HD int output_channels(const ImageResampleJob& job) {
  return job.output.pad_to_four ? kMaxImageChannels : job.source.channels;
}

/// The part of the input that the output depends on.
inline Window touched_window(const ResampleAxis& x, const ResampleAxis& y) {
  const IndexRange columns = touched_inputs(x);
  const IndexRange rows = touched_inputs(y);
  return {columns.begin, rows.begin, columns.size(), rows.size()};
}

/// Runs on the calling thread, and reads nothing outside the touched window.
void resample_image(const ImageResampleJob& job);

/// Queues a whole batch. Reads nothing outside the aligned 16-byte units of the touched windows.
FEEDLINE_CUDA_FUNCTION(void resample_images(std::span<const ImageResampleJob> jobs,
                                            GpuQueue& queue));

}  // namespace feedline
