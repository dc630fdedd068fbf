#pragma once

#include <optional>
#include <vector>

#include "codecs/video/index.h"
#include "modules/ffmpeg/nvdec.h"

namespace feedline::ffmpeg {

/// Turns numbered packets into frames, on the calling thread. Statuses are FFmpeg's.
class Decoder {
 public:
  Decoder(const AVCodecParameters& parameters, int reorder_depth, std::optional<int> gpu = {});

  /// See `VideoIndex::decoder_kind`.
  static uint64_t kind(const AVCodecParameters& parameters, const video::VideoIndex& index);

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
  void reset();
  /// For another file: the last one's packets may have replaced the headers that both start with.
  void restore_headers() { needs_headers_ = !headers_.empty(); }

  const AVFrame& frame() const { return *frame_; }
  /// The packet that the frame came from; -1 for one before the last reset, or for none.
  int64_t frame_packet() const { return frame_->pts < first_tag_ ? -1 : frame_->pts - first_tag_; }
  bool is_frame_damaged() const;

 private:
  int64_t first_tag_ = 0;
  std::vector<uint8_t> headers_;
  bool needs_headers_ = false;
  std::unique_ptr<Nvdec> nvdec_;
  Owned<AVCodecContext> context_;
  Owned<AVFrame> frame_ = owned(av_frame_alloc());
};

}  // namespace feedline::ffmpeg
