#pragma once

#include <optional>

#include "modules/ffmpeg/nvdec.h"

namespace feedline::ffmpeg {

/// Turns numbered packets into frames, on the calling thread. Statuses are FFmpeg's.
class Decoder {
 public:
  Decoder(const AVCodecParameters& parameters, int reorder_depth, std::optional<int> gpu = {});

  /// Whether it tries NVDEC. Frames that NVDEC refuses come from the CPU, or fail.
  bool tries_gpu() const { return nvdec_ != nullptr; }
  StreamHandle gpu_stream() const { return nvdec_ ? nvdec_->stream() : nullptr; }
  /// Leaves out work that changes neither which frames there are, nor their sizes.
  void spoil_pixels();

  /// With `may_skip`, a frame that no other refers to is not decoded.
  int send(AVPacket& packet, int number, bool may_skip = false);
  int send_end();
  int receive();
  /// Forgets all packets, for a seek.
  void reset() { avcodec_flush_buffers(context_.get()); }

  const AVFrame& frame() const { return *frame_; }
  /// The packet that the frame came from; in odd files, any number.
  int64_t frame_packet() const { return frame_->pts; }
  bool is_frame_damaged() const;

 private:
  std::unique_ptr<Nvdec> nvdec_;
  Owned<AVCodecContext> context_;
  Owned<AVFrame> frame_ = owned(av_frame_alloc());
};

}  // namespace feedline::ffmpeg
