#pragma once

#include <optional>
#include <vector>

#include "codecs/video/color.h"
#include "codecs/video/library.h"
#include "feedline/operator.h"
#include "kernels/resample/axis.h"

namespace feedline {

/// In place of a frame's number: a frame of the fill colour.
inline constexpr int kFillFrame = -1;

/// The frames of one video that make one sample, and the work of making it on either device.
class Clip {
 public:
  struct Resize {
    ResampleAxis y, x;
  };
  struct Plan {
    const video::VideoIndex* index = nullptr;
    std::vector<int> frames;  ///< In any order, and perhaps repeated.
    video::PixelFormat format{};
    std::array<uint8_t, 3> fill{};
    std::optional<Resize> resize{};

    /// Before any resizing.
    TensorDesc decoded() const;
  };

  /// Plans the sample's first output.
  void plan(Plan plan, const SampleContext& sample);
  const video::VideoIndex& index() const { return *plan_.index; }
  /// Where decoding starts.
  int earliest_frame() const { return distinct_.empty() ? 0 : distinct_[0]; }

  /// On the CPU: fills the output.
  void run(video::VideoStream& stream, const SampleContext& sample) const;
  /// On the GPU: decodes the frames, and keeps them as they are stored.
  void prepare(video::VideoStream& stream, const SampleContext& sample, int gpu);
  /// On the GPU: queues their conversion into the output.
  void launch(const SampleContext& sample, GpuQueue& queue);

 private:
  struct Kept {
    video::Picture picture;  // Its planes lie in one block.
    std::span<std::byte> block;
    Buffer on_gpu;
  };

  size_t decoded_frame_bytes() const;
  video::ColorJob job_for(const video::Picture* picture, std::byte* output) const;
  void resize_on_cpu(const std::byte* from, std::byte* to) const;
  void resize_on_gpu(const std::byte* from, const Tensor& output, GpuQueue& queue) const;

  Plan plan_;
  std::vector<int> distinct_;  // Ascending.
  std::vector<Kept> kept_;     // For each of those.
};

}  // namespace feedline
