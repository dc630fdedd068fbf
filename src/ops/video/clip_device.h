#pragma once

#include <optional>

#include "codecs/video/stream_cache.h"
#include "core/exhaustion.h"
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
    return call_codec([&] { return video::video_library().open(std::move(bytes), gpu_); });
  }

  /// With a stream that has not decoded yet.
  void decode_new(Clip& clip, std::unique_ptr<video::VideoStream> stream,
                  const SampleContext& sample) const {
    streams_.equip(clip.index(), *stream);
    finish(clip, std::move(stream), sample);
  }

  /// With an idle stream of the video, or else a new one on what `open_bytes()` gives.
  template <class OpenBytes>
  void decode(Clip& clip, const OpenBytes& open_bytes, const SampleContext& sample) const {
    if (auto stream = streams_.take(clip.index(), clip.earliest_frame())) {
      finish(clip, std::move(stream), sample);
    } else {
      decode_new(clip, open_stream(open_bytes()), sample);
    }
  }

 private:
  void finish(Clip& clip, std::unique_ptr<video::VideoStream> stream,
              const SampleContext& sample) const {
    if (gpu_) {
      clip.prepare(*stream, sample, *gpu_);
    } else {
      call_codec([&] { clip.run(*stream, sample); });
    }
    streams_.keep(clip.index(), std::move(stream));
  }

  bool is_gpu_ = false;
  std::optional<int> gpu_;
  mutable video::StreamCache streams_;
};

}  // namespace feedline
