// FFmpeg's headers, owners for its objects, and its messages.
#pragma once

#include <memory>
#include <new>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace feedline::ffmpeg {

/// These standards define every bit of a frame. Older ones leave the inverse transform open.
inline bool is_exact_codec(AVCodecID codec) {
  return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP8 ||
         codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_AV1;
}

struct Free {
  void operator()(AVBufferRef* buffer) const { av_buffer_unref(&buffer); }
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVCodecParserContext* parser) const { av_parser_close(parser); }
  void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
  void operator()(AVIOContext* io) const {
    av_freep(static_cast<void*>(&io->buffer));
    avio_context_free(&io);
  }
};

template <class T>
using Owned = std::unique_ptr<T, Free>;

/// Takes what an allocating function returned.
template <class T>
Owned<T> owned(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return Owned<T>(object);
}

/// While one lives, what FFmpeg says on this thread is kept instead of printed. Other threads'
/// messages go to FFmpeg's default callback, which replaces any that the process had set.
class Quiet {
 public:
  Quiet();
  ~Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;

  static void forget();
  /// Whether this object of FFmpeg's reported the last error.
  static bool heard_from(const void* speaker);

 private:
  bool was_quiet_;
};

/// The last error that was reported since `forget`, or else the meaning of the status.
std::string explain(int status);

}  // namespace feedline::ffmpeg
