#pragma once

#include "feedline/memory.h"
#include "modules/ffmpeg/av.h"

namespace feedline::ffmpeg {

/// A GPU as FFmpeg sees it: feedline's own CUDA context, with a stream for one decoder.
class Nvdec {
 public:
  /// The decoder that can hand this codec to NVDEC; null if there is none, or if its frames might
  /// differ from the CPU's.
  static const AVCodec* find_decoder(AVCodecID codec);
  /// Null if FFmpeg or the driver cannot use the GPU.
  static std::unique_ptr<Nvdec> open(int gpu);

  Nvdec();
  ~Nvdec();
  Nvdec(const Nvdec&) = delete;
  Nvdec& operator=(const Nvdec&) = delete;

  /// Before the decoder is opened. It must be closed before this is.
  void attach(AVCodecContext& decoder) const;
  StreamHandle stream() const { return stream_; }

 private:
  StreamHandle stream_;
  Owned<AVBufferRef> device_;
};

}  // namespace feedline::ffmpeg
