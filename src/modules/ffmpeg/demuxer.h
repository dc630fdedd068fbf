#pragma once

#include <exception>

#include "codecs/video/library.h"
#include "modules/ffmpeg/av.h"

namespace feedline::ffmpeg {

/// The packets of a file's video stream. It reads the given bytes, and can open nothing else.
class Demuxer {
 public:
  explicit Demuxer(video::VideoBytes bytes);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  const AVStream& stream() const { return *stream_; }
  AVRational frame_rate() const;
  Orientation orientation() const;
  /// Throws if the container speaks of more bytes than there are.
  void check_whole() const;

  /// The number of the packet that `next` will give.
  int next_number() const { return next_number_; }
  /// Null at the end. The packet lasts until the next call, and may be changed.
  AVPacket* next();
  /// Makes this packet the next.
  void seek(const video::VideoIndex& index, int key);

 private:
  static int read_bytes(void* self, uint8_t* to, int size);
  static int64_t seek_bytes(void* self, int64_t offset, int whence);
  void open();
  void choose_stream();
  int read_packet();
  bool find(const video::PacketMark& mark, int64_t time);
  void begin_call();
  void rethrow_read_error() const;

  video::VideoBytes bytes_;
  int64_t offset_ = 0;
  int64_t reads_left_ = 0;  // In this call. It ends any loop in a damaged file.
  std::exception_ptr read_error_;
  Owned<AVIOContext> io_;
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;
  Owned<AVPacket> packet_ = owned(av_packet_alloc());
  bool is_held_ = false;  // `packet_` is the next one already.
  int next_number_ = 0;
};

video::PacketMark mark_of(const AVPacket& packet);

}  // namespace feedline::ffmpeg
