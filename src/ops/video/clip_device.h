#pragma once

#include <optional>

#include "codecs/video/stream_cache.h"
#include "ops/video/clip.h"

namespace feedline {

/// Where a video operator decodes. On the GPU, `prepare` does what `run` does on the CPU.
class ClipDevice {
 public:
  void configure(const NodeSetup& setup) { is_gpu_ = setup.device == Device::gpu; }
  /// Loads FFmpeg, so that a pipeline that lacks it fails as it is built.
  void open(const PipelineSetup& setup) {
    video::video_library();
    if (is_gpu_) gpu_ = setup.device_id;
  }

  std::unique_ptr<video::VideoStream> open_stream(video::VideoBytes bytes) const {
    return video::video_library().open(std::move(bytes), gpu_);
  }

  void decode(Clip& clip, video::VideoStream& stream, const SampleContext& sample) const {
    if (gpu_) {
      clip.prepare(stream, sample, *gpu_);
    } else {
      clip.run(stream, sample);
    }
  }

  /// With an idle stream of the video, or else a new one on what `open_bytes()` gives.
  template <class OpenBytes>
  void decode(Clip& clip, video::StreamCache& cache, const video::VideoIndex& index,
              const OpenBytes& open_bytes, const SampleContext& sample) const {
    std::unique_ptr<video::VideoStream> stream = cache.take(index, clip.earliest_frame());
    if (!stream) stream = open_stream(open_bytes());
    decode(clip, *stream, sample);
    cache.keep(index, std::move(stream));
  }

 private:
  bool is_gpu_ = false;
  std::optional<int> gpu_;
};

}  // namespace feedline
